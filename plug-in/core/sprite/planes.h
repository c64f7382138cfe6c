/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Shades with an array for each lane, and the loops that run over every pixel.
 * core/simd/sprite-loops.h has the loops.
 */

#pragma once

#include "core/color.h"

/* The lightness of a clear pixel, which is like no other. */
#define DAPPLE_NO_LIGHTNESS (-100)

typedef struct
{
  gfloat *lightness, *a, *b;
} DapplePlanes;

typedef struct
{
  /* dapple_pixel_to_shade(), for the pixels that show. */
  void (*to_shades) (const DapplePixel *pixels,
                     gint               count,
                     DapplePlanes       shades);

  /* A bilateral filter, for rows that are @width apart. */
  void (*smooth) (DapplePlanes shades,
                  gssize       width,
                  gsize        count,
                  DapplePlanes smooth);

  /* Twice the contrast of each shade with the one that is @offset on, or 0
   * if one of them is clear.
   */
  void (*contrast) (DapplePlanes shades,
                    gssize       offset,
                    gsize        count,
                    guint8      *contrasts);
} DappleSpriteKernels;

static inline DapplePlanes
dapple_planes_from (DapplePlanes planes, gsize place)
{
  return (DapplePlanes) { planes.lightness + place, planes.a + place,
                          planes.b + place };
}

static inline DappleVector
dapple_planes_get (DapplePlanes planes, gsize place)
{
  return (DappleVector) { planes.lightness[place], planes.a[place],
                          planes.b[place], 0 };
}

static inline void
dapple_planes_set (DapplePlanes planes, gsize place, DappleVector shade)
{
  planes.lightness[place] = shade[0];
  planes.a[place] = shade[1];
  planes.b[place] = shade[2];
}

/* The square of how strong an edge looks that has these differences. */
static inline gfloat
dapple_contrast2 (gfloat lightness, gfloat a, gfloat b)
{
  return lightness * lightness + 2 * (a * a + b * b);
}
