/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/adjust.h"

#include <math.h>

#define MIDDLE (DAPPLE_FULL / 2.0f)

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
    .active = dapple_settings_adjust_tones (settings) || lift != 0,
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

static inline gfloat
bend (const DappleAdjustment *adjustment, gfloat value)
{
  gfloat        place = value * DAPPLE_CURVE_STEPS / DAPPLE_FULL;
  gint          step = (gint) place;
  const gfloat *curve = adjustment->curve + step;

  return curve[0] + (curve[1] - curve[0]) * (place - (gfloat) step);
}

/* Goes round the hexagon of HSV, as GIMP's Hue-Saturation does. */
static void
turn_hue (gfloat turn, gfloat rgb[3])
{
  gfloat low = MIN (rgb[0], MIN (rgb[1], rgb[2]));
  gfloat high = MAX (rgb[0], MAX (rgb[1], rgb[2]));
  gint   top = high == rgb[0] ? 0 : high == rgb[1] ? 1 : 2;
  gfloat hue;

  if (high == low)
    return;

  hue = (gfloat) (2 * top) + turn +
        (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / (high - low);

  for (gint channel = 0; channel < 3; channel++)
    {
      gfloat away = hue - (gfloat) (2 * channel);

      away = fabsf (away - 6 * floorf (away / 6 + 0.5f));
      rgb[channel] = low + (high - low) * CLAMP (2 - away, 0, 1);
    }
}

static inline guint16
finish_channel (const DappleAdjustment *adjustment, gfloat value, gfloat luma)
{
  value = clip (luma + (value - luma) * adjustment->saturation);
  value = clip (MIDDLE + (value - MIDDLE) * adjustment->contrast);

  return (guint16) clip (value * adjustment->gain + adjustment->lift + 0.5f);
}

static inline DapplePixel
finish (const DappleAdjustment *adjustment,
        gfloat                  r,
        gfloat                  g,
        gfloat                  b,
        guint16                 alpha)
{
  gfloat luma = g + 0.299f * (r - g) + 0.114f * (b - g);

  return (DapplePixel) { finish_channel (adjustment, r, luma),
                         finish_channel (adjustment, g, luma),
                         finish_channel (adjustment, b, luma), alpha };
}

static DapplePixel
adjust_with_curve_or_turn (const DappleAdjustment *adjustment,
                           DapplePixel             pixel)
{
  gfloat rgb[] = { level (adjustment, pixel.r), level (adjustment, pixel.g),
                   level (adjustment, pixel.b) };

  for (gint channel = 0; adjustment->has_curve && channel < 3; channel++)
    rgb[channel] = bend (adjustment, rgb[channel]);
  if (adjustment->turn > 0)
    turn_hue (adjustment->turn, rgb);

  return finish (adjustment, rgb[0], rgb[1], rgb[2], pixel.a);
}

void
dapple_adjustment_apply (const DappleAdjustment *adjustment,
                         const DapplePixel      *pixels,
                         gint                    count,
                         DapplePixel            *adjusted)
{
  /* The compiler can make vector code of the second loop only. */
  if (adjustment->has_curve || adjustment->turn > 0)
    for (gint i = 0; i < count; i++)
      adjusted[i] = adjust_with_curve_or_turn (adjustment, pixels[i]);
  else
    for (gint i = 0; i < count; i++)
      adjusted[i] = finish (adjustment, level (adjustment, pixels[i].r),
                            level (adjustment, pixels[i].g),
                            level (adjustment, pixels[i].b), pixels[i].a);
}
