/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/adjust.h"

#include <math.h>

#define MIDDLE (DAPPLE_FULL / 2.0f)

void
dapple_adjustment_init (DappleAdjustment     *adjustment,
                        const DappleSettings *settings,
                        gdouble               lift)
{
  *adjustment = (DappleAdjustment) {
    .active = dapple_settings_adjust_tones (settings) || lift != 0,
    .black = (gfloat) (settings->black_point * DAPPLE_FULL),
    .level_gain =
        (gfloat) (1 /
                  MAX (settings->white_point - settings->black_point, 1e-6)),
    .saturation = (gfloat) (1 + settings->saturation),
    .contrast = (gfloat) ((1 + settings->contrast) /
                          MAX (1 - settings->contrast, 1e-6)),
    .gain = (gfloat) (1 - fabs (settings->brightness)),
    .lift = (gfloat) ((MAX (settings->brightness, 0) + lift) * DAPPLE_FULL),
  };
}

static inline gfloat
clip (gfloat value)
{
  value = MAX (value, 0);

  return MIN (value, DAPPLE_FULL);
}

static inline gfloat
level (const DappleAdjustment *adjustment, guint16 value)
{
  return clip (((gfloat) value - adjustment->black) * adjustment->level_gain);
}

static inline guint16
finish (const DappleAdjustment *adjustment, gfloat value, gfloat luma)
{
  value = clip (luma + (value - luma) * adjustment->saturation);
  value = clip (MIDDLE + (value - MIDDLE) * adjustment->contrast);

  return (guint16) clip (value * adjustment->gain + adjustment->lift + 0.5f);
}

void
dapple_adjustment_apply (const DappleAdjustment *adjustment,
                         const DapplePixel      *pixels,
                         gint                    count,
                         DapplePixel            *adjusted)
{
  for (gint i = 0; i < count; i++)
    {
      gfloat r = level (adjustment, pixels[i].r);
      gfloat g = level (adjustment, pixels[i].g);
      gfloat b = level (adjustment, pixels[i].b);
      gfloat luma = g + 0.299f * (r - g) + 0.114f * (b - g);

      adjusted[i] = (DapplePixel) { finish (adjustment, r, luma),
                                    finish (adjustment, g, luma),
                                    finish (adjustment, b, luma), pixels[i].a };
    }
}
