/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/adjust.h"

#include <math.h>

#include "core/simd/adjust-loops.h"
#include "core/simd/kernels.h"

/* pow() differs between C libraries. This multiplies the square roots that the
 * @exponent's binary digits name, and sqrt() is exact everywhere.
 */
static gdouble
raise_to (gdouble base, gdouble exponent)
{
  guint64 digits = (guint64) (exponent * (1 << 24));
  gdouble power = 1;

  for (guint64 i = 0; i < digits >> 24; i++)
    power *= base;

  for (guint64 digit = 1 << 23; digit > 0; digit /= 2)
    {
      base = sqrt (base);
      if (digits & digit)
        power *= base;
    }

  return power;
}

void
dapple_adjustment_init (DappleAdjustment     *adjustment,
                        const DappleSettings *settings,
                        gdouble               lift)
{
  *adjustment = (DappleAdjustment) {
    .apply = dapple_kernels_choose ()->adjust,
    .active = dapple_settings_use (settings, DAPPLE_ADJUSTS_TONE) || lift != 0,
    .low = 0,
    .high = DAPPLE_FULL,
    .black = (gfloat) (settings->black_point * DAPPLE_FULL),
    .level_gain =
        (gfloat) (1 /
                  MAX (settings->white_point - settings->black_point, 1e-6)),
    .has_curve = settings->gamma != 1,
    .turn =
        (gfloat) ((settings->hue < 0 ? settings->hue + 360 : settings->hue) /
                  60),
    .saturation = (gfloat) (1 + settings->saturation),
    .contrast = (gfloat) ((1 + settings->contrast) /
                          MAX (1 - settings->contrast, 1e-6)),
    .gain = (gfloat) (1 - fabs (settings->brightness)),
    .lift = (gfloat) ((MAX (settings->brightness, 0) + lift) * DAPPLE_FULL),
  };

  for (gint i = 0; adjustment->has_curve && i <= DAPPLE_CURVE_STEPS; i++)
    adjustment->curve[i] = (gfloat) (raise_to ((gdouble) i / DAPPLE_CURVE_STEPS,
                                               1 / settings->gamma) *
                                     DAPPLE_FULL);

  for (gint i = 0; adjustment->has_curve && i <= G_MAXUINT8; i++)
    {
      adjustment->bent_levels[i] = level (adjustment, i * DAPPLE_LEVEL);
      bend (adjustment, &adjustment->bent_levels[i], 1);
    }
}

void
dapple_adjustment_apply (const DappleAdjustment *adjustment,
                         const DapplePixel      *pixels,
                         gint                    count,
                         DapplePixel            *adjusted)
{
  adjustment->apply (adjustment, pixels, count, adjusted);
}
