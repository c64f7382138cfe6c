/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The loops of core/sprite/planes.h, without branches. Each table of kernels
 * includes them, and the compiler makes vector code of them for that
 * instruction set.
 */

#pragma once

#include "core/sprite/planes.h"
#include "core/sprite/shade.h"

/* Neighbours that differ by this much do not smooth each other. */
#define NOISE 8.0f

/* One lane of the cube root in core/color.c. */
static inline gfloat
get_cube_root (gfloat value)
{
  union
  {
    gfloat number;
    gint32 bits;
  } root = { value };

  root.bits = (gint32) ((gfloat) root.bits * (1.0f / 3) + 709921077.0f);

  for (gint i = 0; i < 2; i++)
    {
      gfloat cube = root.number * root.number * root.number;

      root.number *= (cube + value + value) / (cube + cube + value);
    }

  return root.number;
}

static inline void
linear_to_shades (const DapplePixel *restrict pixels,
                  gint count,
                  gfloat *restrict first,
                  gfloat *restrict second,
                  gfloat *restrict third)
{
  for (gint i = 0; i < count; i++)
    {
      gfloat red = first[i], green = second[i], blue = third[i];
      gfloat l = get_cube_root (0.4122215f * red + 0.5363325f * green +
                                0.0514460f * blue + 1e-9f);
      gfloat m = get_cube_root (0.2119035f * red + 0.6806995f * green +
                                0.1073970f * blue + 1e-9f);
      gfloat s = get_cube_root (0.0883025f * red + 0.2817188f * green +
                                0.6299787f * blue + 1e-9f);
      gfloat lightness = dapple_shade_lightness (21.04543f * l + 79.36178f * m +
                                                 -0.40720f * s);
      gfloat a = 197.79985f * l + -242.85922f * m + 45.05937f * s;
      gfloat b = 2.59040f * l + 78.27718f * m + -80.86758f * s;
      gfloat gain = sqrtf (27 / (sqrtf (a * a + b * b) + 4));
      gboolean shows = dapple_pixels_get_channel (pixels, i, 3) > 0;

      first[i] = shows ? lightness : DAPPLE_NO_LIGHTNESS;
      second[i] = shows ? a * gain : 0;
      third[i] = shows ? b * gain : 0;
    }
}

/* Most pictures have 8 bits, and so need nothing between two levels. */
static inline void
sprite_to_shades (const DapplePixel *pixels, gint count, DapplePlanes shades)
{
  const guint16 *channels = &pixels->r;
  guint16        odd = 0;

  for (gint i = 0; i < 4 * count; i++)
    odd |= (guint16) ((channels[i] ^ channels[i] >> 8) & 0xff);

  for (gint i = 0; odd && i < count; i++)
    dapple_planes_set (shades, i, dapple_pixel_to_linear (pixels[i]));

  for (gint i = 0; ! odd && i < count; i++)
    {
      shades.lightness[i] = dapple_srgb_levels[pixels[i].r >> 8];
      shades.a[i] = dapple_srgb_levels[pixels[i].g >> 8];
      shades.b[i] = dapple_srgb_levels[pixels[i].b >> 8];
    }

  linear_to_shades (pixels, count, shades.lightness, shades.a, shades.b);
}

typedef struct
{
  gfloat lightness, a, b, weight;
} Pull;

static inline Pull
get_pull (DapplePlanes shades, gssize place, gssize offset, gfloat most)
{
  gfloat lightness = shades.lightness[place + offset] - shades.lightness[place];
  gfloat a = shades.a[place + offset] - shades.a[place];
  gfloat b = shades.b[place + offset] - shades.b[place];
  gfloat share = 1 - (lightness * lightness + a * a + b * b) / (NOISE * NOISE);
  gfloat weight = share > 0 ? share * share * most : 0;

  return (Pull) { lightness * weight, a * weight, b * weight, weight };
}

static inline Pull
add_pulls (Pull         sum,
           DapplePlanes shades,
           gssize       place,
           gssize       side,
           gssize       corner)
{
  Pull near = get_pull (shades, place, side, 1);
  Pull far = get_pull (shades, place, corner, 0.5f);

  return (Pull) { sum.lightness + (near.lightness + far.lightness),
                  sum.a + (near.a + far.a), sum.b + (near.b + far.b),
                  sum.weight + (near.weight + far.weight) };
}

static inline void
sprite_smooth (DapplePlanes shades,
               gssize       width,
               gsize        count,
               DapplePlanes smooth)
{
#pragma GCC ivdep
  for (gssize i = 0; i < (gssize) count; i++)
    {
      Pull sum = { .weight = 1.5f };

      sum = add_pulls (sum, shades, i, -1, -width - 1);
      sum = add_pulls (sum, shades, i, 1, width + 1);
      sum = add_pulls (sum, shades, i, -width, -width + 1);
      sum = add_pulls (sum, shades, i, width, width - 1);

      smooth.lightness[i] = shades.lightness[i] + sum.lightness / sum.weight;
      smooth.a[i] = shades.a[i] + sum.a / sum.weight;
      smooth.b[i] = shades.b[i] + sum.b / sum.weight;
    }
}

static inline void
sprite_contrast (DapplePlanes shades,
                 gssize       offset,
                 gsize        count,
                 guint8 *restrict contrasts)
{
  for (gssize i = 0; i < (gssize) count; i++)
    {
      gfloat here = shades.lightness[i], there = shades.lightness[i + offset];
      gfloat contrast =
          2 * sqrtf (dapple_contrast2 (there - here,
                                       shades.a[i + offset] - shades.a[i],
                                       shades.b[i + offset] - shades.b[i]));

      contrast = MIN (contrast, G_MAXUINT8);
      contrasts[i] = (guint8) (gint32) (MIN (here, there) > 0 ? contrast : 0);
    }
}

#define SPRITE_KERNELS { sprite_to_shades, sprite_smooth, sprite_contrast }
