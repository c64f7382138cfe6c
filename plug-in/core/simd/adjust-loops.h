/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The tone adjustments, as loops without branches over a plane for each
 * channel. Each table of kernels includes them, and the compiler makes vector
 * code of them for that instruction set.
 */

#pragma once

#include <math.h>

#include "core/simd/adjustment.h"

#define ADJUST_BATCH 128
#define MIDDLE       (DAPPLE_FULL / 2.0f)

static inline gfloat
clip (const DappleAdjustment *adjustment, gfloat value)
{
  value = MAX (value, adjustment->low);

  return MIN (value, adjustment->high);
}

static inline gfloat
level (const DappleAdjustment *adjustment, guint32 value)
{
  return clip (adjustment, ((gfloat) (gint32) value - adjustment->black) *
                               adjustment->level_gain);
}

/* The look-up is a loop of its own, so that the other two are vector code. */
static inline void
bend (const DappleAdjustment *adjustment, gfloat *values, gint count)
{
  guint32 steps[ADJUST_BATCH];
  gfloat  ends[ADJUST_BATCH][2];

  for (gint i = 0; i < count; i++)
    {
      gfloat place = values[i] * DAPPLE_CURVE_STEPS / DAPPLE_FULL;

      steps[i] = (gint) place;
      values[i] = place - (gfloat) (gint) place;
    }

#pragma GCC unroll 8
  for (gint i = 0; i < count; i++)
    memcpy (ends[i], &adjustment->curve[steps[i]], sizeof ends[i]);

  for (gint i = 0; i < count; i++)
    values[i] = ends[i][0] + (ends[i][1] - ends[i][0]) * values[i];
}

/* Nearly every picture has 8 bits, and then the curve is one look-up. Returns
 * FALSE for other pixels.
 */
static inline gboolean
look_up_curve (const DappleAdjustment *adjustment,
               const DapplePixel      *pixels,
               gint                    count,
               gfloat                 *r,
               gfloat                 *g,
               gfloat                 *b)
{
  const DappleWord *pairs = (const DappleWord *) pixels;
  const guint8     *bytes = (const guint8 *) pixels;
  guint32           between = 0;

  /* The two bytes of a channel are equal on a level. */
  for (gint i = 0; i < 2 * count; i++)
    between |= pairs[i] ^ pairs[i] >> 8;

  if (between & 0x00ff00ff)
    return FALSE;

#pragma GCC unroll 8
  for (gint i = 0; i < count; i++, bytes += sizeof (DapplePixel))
    {
      r[i] = adjustment->bent_levels[bytes[offsetof (DapplePixel, r)]];
      g[i] = adjustment->bent_levels[bytes[offsetof (DapplePixel, g)]];
      b[i] = adjustment->bent_levels[bytes[offsetof (DapplePixel, b)]];
    }

  return TRUE;
}

static inline gfloat
get_hue_share (gfloat away)
{
  away = 2 - fabsf (away - 6 * floorf (away * (1.0f / 6) + 0.5f));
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
  gfloat corner = high == r ? 0.0f : high == g ? 2.0f : 4.0f;
  gfloat lean = high == r ? g - b : high == g ? b - r : r - g;
  gfloat hue = corner + turn + lean / MAX (high - low, G_MINFLOAT);

  *red = low + (high - low) * get_hue_share (hue);
  *green = low + (high - low) * get_hue_share (hue - 2);
  *blue = low + (high - low) * get_hue_share (hue - 4);
}

static inline gfloat
saturate (const DappleAdjustment *adjustment, gfloat value, gfloat luma)
{
  return clip (adjustment, luma + (value - luma) * adjustment->saturation);
}

static inline guint32
finish (const DappleAdjustment *adjustment, gfloat value)
{
  value = clip (adjustment, MIDDLE + (value - MIDDLE) * adjustment->contrast);

  return (gint32) clip (adjustment,
                        value * adjustment->gain + adjustment->lift + 0.5f);
}

static inline void
adjust_batch (const DappleAdjustment *restrict adjustment,
              const DapplePixel *pixels,
              gint               count,
              DapplePixel       *adjusted)
{
  gfloat   r[ADJUST_BATCH], g[ADJUST_BATCH], b[ADJUST_BATCH];
  guint32  alphas[ADJUST_BATCH];
  gboolean is_bent = adjustment->has_curve &&
                     look_up_curve (adjustment, pixels, count, r, g, b);

  for (gint i = 0; i < count; i++)
    alphas[i] = dapple_pixels_get_channel (pixels, i, 3) << DAPPLE_SECOND_HALF;

  if (! is_bent)
    for (gint i = 0; i < count; i++)
      {
        r[i] = level (adjustment, dapple_pixels_get_channel (pixels, i, 0));
        g[i] = level (adjustment, dapple_pixels_get_channel (pixels, i, 1));
        b[i] = level (adjustment, dapple_pixels_get_channel (pixels, i, 2));
      }

  if (adjustment->has_curve && ! is_bent)
    {
      bend (adjustment, r, count);
      bend (adjustment, g, count);
      bend (adjustment, b, count);
    }

  if (adjustment->turn > 0)
    for (gint i = 0; i < count; i++)
      turn_hue (adjustment->turn, &r[i], &g[i], &b[i]);

  for (gint i = 0; i < count; i++)
    {
      gfloat luma = g[i] + DAPPLE_LUMA_RED / 1000.0f * (r[i] - g[i]) +
                    DAPPLE_LUMA_BLUE / 1000.0f * (b[i] - g[i]);

      r[i] = saturate (adjustment, r[i], luma);
      g[i] = saturate (adjustment, g[i], luma);
      b[i] = saturate (adjustment, b[i], luma);
    }

  for (gssize i = 0; i < count; i++)
    {
      DappleWord *pairs = (DappleWord *) adjusted;

      pairs[2 * i] = finish (adjustment, r[i]) << DAPPLE_FIRST_HALF |
                     finish (adjustment, g[i]) << DAPPLE_SECOND_HALF;
      pairs[2 * i + 1] = finish (adjustment, b[i]) << DAPPLE_FIRST_HALF |
                         alphas[i];
    }
}

static inline void
adjust (const DappleAdjustment *adjustment,
        const DapplePixel      *pixels,
        gint                    count,
        DapplePixel            *adjusted)
{
  for (gint done = 0; done < count; done += ADJUST_BATCH)
    adjust_batch (adjustment, pixels + done, MIN (ADJUST_BATCH, count - done),
                  adjusted + done);
}
