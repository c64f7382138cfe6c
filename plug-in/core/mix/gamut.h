/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A palette's distinct colours, measured for `color` mapping. */

#pragma once

#include "core/palette.h"

/* The small cubes that nearest.c cuts the RGB cube into. */
#define DAPPLE_CUBE_BITS 3
#define DAPPLE_CUBE_SIDE (1 << DAPPLE_CUBE_BITS)
#define DAPPLE_N_CUBES   (1 << 3 * (8 - DAPPLE_CUBE_BITS))

/* No colour of a cube is farther in CIELAB than this from the hull of its
 * corners. The tests measure it. */
#define DAPPLE_CUBE_BULGE 0.5f

/* Four colours side by side. */
typedef struct
{
  DappleVector red, green, blue; /* linear */
  DappleVector lightness, a, b, chroma;
  DappleVector luma; /* in 8-bit levels */
} DappleQuad;

typedef struct
{
  gint    n_colors;
  gint    n_quads;
  gint    ends[2]; /* the colours that stand for black and for white */
  gfloat  luma[DAPPLE_MAX_COLORS];
  guint16 entries[DAPPLE_MAX_COLORS]; /* each colour's place in the palette */
  DappleVector linear[DAPPLE_MAX_COLORS];
  DappleVector lab[DAPPLE_MAX_COLORS];
  DappleQuad
      quads[DAPPLE_MAX_COLORS / 4]; /* the last colour fills up the last */
} DappleGamut;

static inline gfloat
dapple_pixel_get_level (DapplePixel pixel)
{
  return (gfloat) dapple_pixel_get_luma (pixel) / (1000 * DAPPLE_LEVEL);
}

void dapple_gamut_init (DappleGamut *gamut, const DapplePalette *palette);

/* Puts the gamut's colour number @color in one @lane of @quad. */
void dapple_gamut_fill_lane (const DappleGamut *gamut,
                             gint               color,
                             DappleQuad        *quad,
                             gint               lane);

/* The number of the colour nearest in CIELAB, and the first of equals. */
gint dapple_gamut_find_nearest (const DappleGamut *gamut, DappleVector lab);

static inline DappleVector
dapple_quad_distance2 (const DappleQuad *quad, DappleVector lab)
{
  DappleVector lightness = quad->lightness - lab[0];
  DappleVector a = quad->a - lab[1];
  DappleVector b = quad->b - lab[2];

  return lightness * lightness + a * a + b * b;
}

/* A search for the least of a value that each colour has, a quad at a time. */
typedef struct
{
  DappleVector least;
  DappleLanes  quads;
} DappleSearch;

#define DAPPLE_SEARCH_INIT                                                     \
  { { G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT }, { 0 } }

static inline void
dapple_search_add (DappleSearch *search, gint quad, DappleVector values)
{
  DappleLanes is_less = values < search->least;

  search->least = dapple_vector_choose (is_less, values, search->least);
  search->quads = (is_less & quad) | (~is_less & search->quads);
}

/* Returns the first colour that has the least value. */
static inline gint
dapple_search_finish (const DappleSearch *search, gfloat *least)
{
  gint best = G_MAXINT;

  *least = dapple_vector_min (search->least);

  for (gint lane = 0; lane < 4; lane++)
    {
      gint color = (search->quads[lane] * 4 + lane) |
                   (search->least[lane] > *least) << 16;

      best = MIN (best, color);
    }

  return best;
}
