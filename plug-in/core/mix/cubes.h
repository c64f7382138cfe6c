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
#define DAPPLE_CUBE_BULGE 0.5f

#define DAPPLE_NOT_ASKED G_MAXUINT16

/* Four colours that may be nearest. The last one fills up the last of these. */
typedef struct
{
  DappleVector lightness, a, b;
  guint16      colors[4]; /* numbers in the gamut, lowest first */
} DappleRivals;

typedef struct
{
  guint16      answers[DAPPLE_CUBE_SIDE * DAPPLE_CUBE_SIDE * DAPPLE_CUBE_SIDE];
  gint         n_colors;
  DappleRivals rivals[];
} DappleCube;

typedef struct
{
  DappleGamut gamut;

  /* If so, the cubes with just one colour are one cube for each such colour,
   * with its palette entry as every answer. That keeps them in the cache.
   */
  gboolean shares;

  /* Stands in for each cube that is still to fill. It has no colours and no
   * answers. */
  DappleCube *blank;

  DappleCube *cubes[DAPPLE_N_CUBES];
  DappleCube *shared[DAPPLE_MAX_COLORS];
} DappleCubes;

void dapple_cubes_init (DappleCubes         *cubes,
                        const DapplePalette *palette,
                        gboolean             shares);
void dapple_cubes_clear (DappleCubes *cubes);

DappleCube *dapple_cubes_fill (DappleCubes *cubes, guint32 word);

/* As dapple_gamut_find_nearest(), for a colour in @cube. */
static inline gint
dapple_cube_find_nearest (const DappleCube *cube, DappleVector lab)
{
  DappleSearch search = DAPPLE_SEARCH_INIT;
  gfloat       least;
  gint         best;

  for (gint i = 0; 4 * i < cube->n_colors; i++)
    {
      DappleVector lightness = cube->rivals[i].lightness - lab[0];
      DappleVector a = cube->rivals[i].a - lab[1];
      DappleVector b = cube->rivals[i].b - lab[2];

      dapple_search_add (&search, i, lightness * lightness + a * a + b * b);
    }

  best = dapple_search_finish (&search, &least);

  return cube->rivals[best >> 2].colors[best & 3];
}

/* Puts the low @bits of the three bytes of @word side by side. */
static inline guint32
dapple_word_squeeze (guint32 word, gint bits)
{
  guint32 mask = (1u << bits) - 1;

  return (word & mask) | (word >> (8 - bits) & mask << bits) |
         (word >> 2 * (8 - bits) & mask << 2 * bits);
}

/* The cube of the colour @word, and of anything less than a level above it. */
static inline guint32
dapple_cubes_get_number (guint32 word)
{
  return dapple_word_squeeze (word >> DAPPLE_CUBE_BITS, 8 - DAPPLE_CUBE_BITS);
}

/* Where in its cube the colour's answer is. Read and write that atomically. */
static inline guint32
dapple_cube_get_place (guint32 word)
{
  return dapple_word_squeeze (word, DAPPLE_CUBE_BITS);
}

/* It may be the blank one. */
static inline DappleCube *
dapple_cubes_peek (DappleCubes *cubes, guint32 number)
{
  return __atomic_load_n (&cubes->cubes[number], __ATOMIC_ACQUIRE);
}

static inline DappleCube *
dapple_cubes_get (DappleCubes *cubes, guint32 word)
{
  DappleCube *cube = dapple_cubes_peek (cubes, dapple_cubes_get_number (word));

  return G_LIKELY (cube != cubes->blank) ? cube :
                                           dapple_cubes_fill (cubes, word);
}
