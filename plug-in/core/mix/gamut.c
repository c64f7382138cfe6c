/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/gamut.h"

#include <math.h>

/* Chroma counts a little against an end, or on e-paper, whose yellow can be
 * lighter than its white, white would be yellow.
 */
#define END_CHROMA_WEIGHT 0.1f

/* The colour that best stands for the grey of this @lightness. */
static gint
find_end (const DappleGamut *gamut, gfloat lightness)
{
  DappleSearch search = DAPPLE_SEARCH_INIT;
  gfloat       least;

  for (gint i = 0; i < gamut->n_quads; i++)
    {
      DappleVector gap = gamut->quads[i].lightness - lightness;

      dapple_search_add (&search, i,
                         dapple_vector_choose (gap < 0, -gap, gap) +
                             END_CHROMA_WEIGHT * gamut->quads[i].chroma);
    }

  return dapple_search_finish (&search, &least);
}

void
dapple_gamut_init (DappleGamut *gamut, const DapplePalette *palette)
{
  gamut->n_colors = dapple_palette_list_distinct (palette, gamut->entries);
  gamut->n_quads = (gamut->n_colors + 3) / 4;

  for (gint i = 0; i < gamut->n_colors; i++)
    {
      DapplePixel pixel =
          dapple_color_to_pixel (palette->colors[gamut->entries[i]]);

      gamut->luma[i] = dapple_pixel_get_level (pixel);
      gamut->linear[i] = dapple_pixel_to_linear (pixel);
      gamut->lab[i] = dapple_linear_to_lab (gamut->linear[i], NULL);
    }

  for (gint i = 0; i < 4 * gamut->n_quads; i++)
    dapple_gamut_fill_lane (gamut, MIN (i, gamut->n_colors - 1),
                            &gamut->quads[i / 4], i % 4);

  gamut->ends[0] = find_end (gamut, 0);
  gamut->ends[1] = find_end (gamut, 100);
}

void
dapple_gamut_fill_lane (const DappleGamut *gamut,
                        gint               color,
                        DappleQuad        *quad,
                        gint               lane)
{
  DappleVector lab = gamut->lab[color];

  quad->red[lane] = gamut->linear[color][0];
  quad->green[lane] = gamut->linear[color][1];
  quad->blue[lane] = gamut->linear[color][2];
  quad->lightness[lane] = lab[0];
  quad->a[lane] = lab[1];
  quad->b[lane] = lab[2];
  quad->luma[lane] = gamut->luma[color];
  quad->chroma[lane] = sqrtf (lab[1] * lab[1] + lab[2] * lab[2]);
}

gint
dapple_gamut_find_nearest (const DappleGamut *gamut, DappleVector lab)
{
  DappleSearch search = DAPPLE_SEARCH_INIT;
  gfloat       distance;

  for (gint i = 0; i < gamut->n_quads; i++)
    dapple_search_add (&search, i,
                       dapple_quad_distance2 (&gamut->quads[i], lab));

  return dapple_search_finish (&search, &distance);
}
