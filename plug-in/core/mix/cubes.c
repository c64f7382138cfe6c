/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/cubes.h"

#include <math.h>

#define N_CORNERS 8

static DappleCube *
cube_new (const DappleGamut *gamut,
          const guint16     *colors,
          gint               n_colors,
          guint16            answer)
{
  gint        n_quads = (n_colors + 3) / 4;
  DappleCube *cube =
      g_malloc (sizeof (DappleCube) + n_quads * sizeof (DappleRivals));

  for (gsize i = 0; i < G_N_ELEMENTS (cube->answers); i++)
    cube->answers[i] = answer;
  cube->n_colors = n_colors;

  for (gint i = 0; i < 4 * n_quads; i++)
    {
      DappleRivals *rivals = &cube->rivals[i / 4];
      guint16       color = colors[MIN (i, n_colors - 1)];

      rivals->lightness[i % 4] = gamut->lab[color][0];
      rivals->a[i % 4] = gamut->lab[color][1];
      rivals->b[i % 4] = gamut->lab[color][2];
      rivals->colors[i % 4] = color;
    }

  return cube;
}

void
dapple_cubes_init (DappleCubes         *cubes,
                   const DapplePalette *palette,
                   gboolean             shares)
{
  dapple_gamut_init (&cubes->gamut, palette);
  cubes->shares = shares;
  cubes->blank = cube_new (&cubes->gamut, NULL, 0, DAPPLE_NOT_ASKED);

  for (gint i = 0; i < DAPPLE_N_CUBES; i++)
    cubes->cubes[i] = cubes->blank;
  for (gint i = 0; i < cubes->gamut.n_colors; i++)
    cubes->shared[i] = cubes->blank;
}

void
dapple_cubes_clear (DappleCubes *cubes)
{
  for (gint i = 0; i < DAPPLE_N_CUBES; i++)
    if (cubes->cubes[i] != cubes->blank &&
        (cubes->cubes[i]->n_colors > 1 || ! cubes->shares))
      g_free (cubes->cubes[i]);

  for (gint i = 0; i < cubes->gamut.n_colors; i++)
    if (cubes->shared[i] != cubes->blank)
      g_free (cubes->shared[i]);

  g_free (cubes->blank);
}

static gfloat
get_side (guint32 level, gint is_upper)
{
  gsize side = level % 256 / DAPPLE_CUBE_SIDE + is_upper;

  return dapple_srgb_levels[side * DAPPLE_CUBE_SIDE];
}

/* Whether the plane half way between two colours leaves the whole cube on
 * @best's side. */
static gboolean
beats (DappleVector best, DappleVector other, const DappleVector *corners)
{
  DappleVector way = best - other;
  DappleVector middle = (best + other) / 2;
  gfloat       least = G_MAXFLOAT;

  for (gint i = 0; i < N_CORNERS; i++)
    least = MIN (least, dapple_vector_dot (corners[i] - middle, way));

  return least > DAPPLE_CUBE_BULGE * sqrtf (dapple_vector_dot (way, way));
}

/* Returns how many @colors may be nearest somewhere in the cube of @word. */
static gint
list_colors (const DappleGamut *gamut, guint32 word, guint16 *colors)
{
  DappleVector corners[N_CORNERS], centre = { 0 }, best;
  gfloat       radius2 = 0, reach;
  gint         n_colors = 0;

  for (gint i = 0; i < N_CORNERS; i++)
    {
      corners[i] = dapple_linear_to_lab (
          (DappleVector) { get_side (word, i & 1),
                           get_side (word >> 8, i >> 1 & 1),
                           get_side (word >> 16, i >> 2) },
          NULL);
      centre += corners[i] / N_CORNERS;
    }

  for (gint i = 0; i < N_CORNERS; i++)
    radius2 = MAX (radius2, dapple_vector_distance2 (corners[i], centre));

  /* The triangle inequality rules most colours out, four at a time. */
  best = gamut->lab[dapple_gamut_find_nearest (gamut, centre)];
  reach = sqrtf (dapple_vector_distance2 (best, centre)) +
          2 * (sqrtf (radius2) + DAPPLE_CUBE_BULGE);

  for (gint quad = 0; quad < gamut->n_quads; quad++)
    {
      DappleLanes is_near = dapple_quad_distance2 (&gamut->quads[quad],
                                                   centre) <= reach * reach;

      if (is_near[0] | is_near[1] | is_near[2] | is_near[3])
        for (gint i = 4 * quad; i < MIN (4 * quad + 4, gamut->n_colors); i++)
          if (is_near[i % 4] && ! beats (best, gamut->lab[i], corners))
            colors[n_colors++] = (guint16) i;
    }

  return n_colors;
}

/* Returns the cube at @slot, which another thread may have put there meanwhile.
 */
static DappleCube *
publish (const DappleCubes *cubes, DappleCube **slot, DappleCube *cube)
{
  if (! g_atomic_pointer_compare_and_exchange (slot, cubes->blank, cube))
    g_free (cube);

  return g_atomic_pointer_get (slot);
}

DappleCube *
dapple_cubes_fill (DappleCubes *cubes, guint32 word)
{
  const DappleGamut *gamut = &cubes->gamut;
  DappleCube       **slot = &cubes->cubes[dapple_cubes_get_number (word)];
  guint16            colors[DAPPLE_MAX_COLORS];
  gint               n_colors = list_colors (gamut, word, colors);
  DappleCube        *cube;

  if (n_colors != 1 || ! cubes->shares)
    return publish (cubes, slot,
                    cube_new (gamut, colors, n_colors, DAPPLE_NOT_ASKED));

  cube = g_atomic_pointer_get (&cubes->shared[colors[0]]);
  if (cube == cubes->blank)
    cube = publish (cubes, &cubes->shared[colors[0]],
                    cube_new (gamut, colors, 1, gamut->entries[colors[0]]));

  g_atomic_pointer_set (slot, cube);

  return cube;
}
