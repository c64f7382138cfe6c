/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A fast search for the nearest colour in CIELAB, with the result of a full
 * one.
 *
 * The RGB cube is cut into small ones, each filled when first needed. A cube
 * lists the colours whose Voronoi region may reach into it, and remembers the
 * answer for each 8-bit colour that it has been asked. All of it is safe from
 * any thread.
 */

#pragma once

#include "core/mix/gamut.h"

#define DAPPLE_CUBE_BITS 3
#define DAPPLE_CUBE_SIDE (1 << DAPPLE_CUBE_BITS)
#define DAPPLE_N_CUBES   (1 << 3 * (8 - DAPPLE_CUBE_BITS))

/* No colour of a cube is farther in CIELAB than this from the hull of its
 * corners. The tests measure it. */
#define DAPPLE_CUBE_BULGE 0.4f

#define DAPPLE_NOT_ASKED G_MAXUINT16

typedef struct
{
  guint16 answers[DAPPLE_CUBE_SIDE * DAPPLE_CUBE_SIDE * DAPPLE_CUBE_SIDE];
  gint    n_colors;
  guint16 colors[]; /* numbers in the gamut, lowest first */
} DappleCube;

/* Start it as all zeros, with a gamut. */
typedef struct
{
  DappleGamut gamut;

  /* If so, the cubes with just one colour are one cube for each such colour,
   * with its palette entry as every answer. That keeps them in the cache.
   */
  gboolean shares;

  DappleCube *cubes[DAPPLE_N_CUBES];
  DappleCube *shared[DAPPLE_MAX_COLORS];
} DappleCubes;

void dapple_cubes_clear (DappleCubes *cubes);

DappleCube *dapple_cubes_fill (DappleCubes *cubes, DappleColor color);

/* As dapple_gamut_find_nearest(), for a colour in @cube. */
gint dapple_cube_find_nearest (const DappleCube  *cube,
                               const DappleGamut *gamut,
                               DappleVector       lab);

static inline gint
dapple_cubes_get_number (DappleColor color)
{
  const gint bits = 8 - DAPPLE_CUBE_BITS;

  return color.r >> DAPPLE_CUBE_BITS << 2 * bits |
         color.g >> DAPPLE_CUBE_BITS << bits | color.b >> DAPPLE_CUBE_BITS;
}

/* The cube of @color, and of anything less than a level above it. */
static inline DappleCube *
dapple_cubes_get (DappleCubes *cubes, DappleColor color)
{
  DappleCube *cube = __atomic_load_n (
      &cubes->cubes[dapple_cubes_get_number (color)], __ATOMIC_ACQUIRE);

  return G_LIKELY (cube) ? cube : dapple_cubes_fill (cubes, color);
}

/* Read and write it atomically. */
static inline guint16 *
dapple_cube_get_answer (DappleCube *cube, DappleColor color)
{
  const guint side = DAPPLE_CUBE_SIDE;

  return &cube->answers[(color.r % side * side + color.g % side) * side +
                        color.b % side];
}
