/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The tone adjustments, as loops without branches over a plane for each
 * channel. Each table of kernels includes them, and the compiler makes vector
 * code of them for that instruction set.
 */

#pragma once

#include <math.h>

#include "core/adjust.h"

#define ADJUST_BATCH 128
#define MIDDLE       (DAPPLE_FULL / 2.0f)

/* Two channels of a pixel, and where each lies. They take fewer shuffles than
 * single ones. */
typedef guint32 Pair __attribute__ ((may_alias, aligned (2)));
#define FIRST  (G_BYTE_ORDER == G_LITTLE_ENDIAN ? 0 : 16)
#define SECOND (16 - FIRST)

static inline gfloat
clip (gfloat value)
{
  value = MAX (value, 0);

  return MIN (value, DAPPLE_FULL);
}

static inline gfloat
level (const DappleAdjustment *adjustment, guint32 value)
{
  return clip (((gfloat) (gint32) value - adjustment->black) *
               adjustment->level_gain);
}

static inline gfloat
bend (const DappleAdjustment *adjustment, gfloat value)
{
  gfloat place = value * DAPPLE_CURVE_STEPS / DAPPLE_FULL;
  gint   step = (gint) place;
  gfloat start = adjustment->curve[step];

  return start +
         (adjustment->curve[step + 1] - start) * (place - (gfloat) step);
}

static inline gfloat
get_hue_share (gfloat away)
{
  away = 2 - fabsf (away - 6 * floorf (away / 6 + 0.5f));
  away = MAX (away, 0);

  return MIN (away, 1);
}

/* Goes round the hexagon of HSV, as GIMP's Hue-Saturation does. */
static inline void
turn_hue (gfloat turn, gfloat *red, gfloat *green, gfloat *blue)
{
  gfloat r = *red, g = *green, b = *blue;
  gfloat low = MIN (r, MIN (g, b));
  gfloat high = MAX (r, MAX (g, b));
  gfloat corner = high == r ? 0 : high == g ? 2 : 4;
  gfloat lean = high == r ? g - b : high == g ? b - r : r - g;
  gfloat hue = corner + turn + lean / MAX (high - low, G_MINFLOAT);

  *red = low + (high - low) * get_hue_share (hue);
  *green = low + (high - low) * get_hue_share (hue - 2);
  *blue = low + (high - low) * get_hue_share (hue - 4);
}

static inline guint32
finish_channel (const DappleAdjustment *adjustment, gfloat value, gfloat luma)
{
  value = clip (luma + (value - luma) * adjustment->saturation);
  value = clip (MIDDLE + (value - MIDDLE) * adjustment->contrast);

  return (gint32) clip (value * adjustment->gain + adjustment->lift + 0.5f);
}

static inline void
adjust_batch (const DappleAdjustment *restrict adjustment,
              const DapplePixel *pixels,
              gint               count,
              DapplePixel       *adjusted)
{
  gfloat  r[ADJUST_BATCH], g[ADJUST_BATCH], b[ADJUST_BATCH];
  guint32 alphas[ADJUST_BATCH];

  for (gint i = 0; i < count; i++)
    {
      const Pair *pairs = (const Pair *) pixels;

      r[i] = level (adjustment, pairs[2 * i] >> FIRST & G_MAXUINT16);
      g[i] = level (adjustment, pairs[2 * i] >> SECOND & G_MAXUINT16);
      b[i] = level (adjustment, pairs[2 * i + 1] >> FIRST & G_MAXUINT16);
      alphas[i] = pairs[2 * i + 1] & (guint32) G_MAXUINT16 << SECOND;
    }

  if (adjustment->has_curve)
    for (gint i = 0; i < count; i++)
      {
        r[i] = bend (adjustment, r[i]);
        g[i] = bend (adjustment, g[i]);
        b[i] = bend (adjustment, b[i]);
      }

  if (adjustment->turn > 0)
    for (gint i = 0; i < count; i++)
      turn_hue (adjustment->turn, &r[i], &g[i], &b[i]);

  for (gint i = 0; i < count; i++)
    {
      gfloat luma = g[i] + DAPPLE_LUMA_RED / 1000.0f * (r[i] - g[i]) +
                    DAPPLE_LUMA_BLUE / 1000.0f * (b[i] - g[i]);
      Pair *pairs = (Pair *) adjusted;

      pairs[2 * i] = finish_channel (adjustment, r[i], luma) << FIRST |
                     finish_channel (adjustment, g[i], luma) << SECOND;
      pairs[2 * i + 1] = finish_channel (adjustment, b[i], luma) << FIRST |
                         alphas[i];
    }
}

static void
adjust (const DappleAdjustment *adjustment,
        const DapplePixel      *pixels,
        gint                    count,
        DapplePixel            *adjusted)
{
  for (gint done = 0; done < count; done += ADJUST_BATCH)
    adjust_batch (adjustment, pixels + done, MIN (ADJUST_BATCH, count - done),
                  adjusted + done);
}
