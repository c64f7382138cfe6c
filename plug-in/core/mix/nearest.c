/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/nearest.h"

#include "core/mix/gamut.h"

#define BATCH 64

typedef struct
{
  DappleMapper mapper;
  gfloat       cut;
  DappleGamut  gamut;
} Nearest;

/* A low threshold lets a lighter colour take the pixel before it is half way
 * there, and a high one a darker colour. The one it has gone farthest to wins.
 */
static gint
move_cut (const Nearest *nearest, DappleVector lab, gint from)
{
  const DappleVector *labs = nearest->gamut.lab;
  gfloat              lightening = 0.5f - nearest->cut;
  gfloat              farthest = MIN (nearest->cut, 1 - nearest->cut);
  gint                best = from;

  for (gint i = 0; i < nearest->gamut.n_colors; i++)
    {
      DappleVector way = labs[i] - labs[from];
      gfloat       gone = dapple_vector_dot (lab - labs[from], way);
      gfloat       length = dapple_vector_dot (way, way);

      /* Only neighbours count: those that the pixel could be a mix with. */
      if (way[0] * lightening > 0 && gone > farthest * length &&
          2 * gone * gone > length * dapple_vector_distance2 (lab, labs[from]))
        {
          farthest = gone / length;
          best = i;
        }
    }

  return best;
}

static void
nearest_map (DappleMapper             *mapper,
             const DapplePixel        *pixels,
             const guint16 *thresholds G_GNUC_UNUSED,
             gint                      count,
             guint16                  *indices)
{
  const Nearest *nearest = (Nearest *) mapper;

  /* In two stages, the CPU can work on several pixels at once. */
  for (gint done = 0; done < count; done += BATCH)
    {
      gint         length = MIN (BATCH, count - done);
      DappleVector labs[BATCH];

      for (gint i = 0; i < length; i++)
        labs[i] = dapple_linear_to_lab (
            dapple_pixel_to_linear (pixels[done + i]), NULL);

      for (gint i = 0; i < length; i++)
        {
          gint color = dapple_gamut_find_nearest (&nearest->gamut, labs[i]);

          indices[done + i] =
              nearest->gamut.entries[nearest->cut == 0.5f ?
                                         color :
                                         move_cut (nearest, labs[i], color)];
        }
    }
}

static void
nearest_free (DappleMapper *mapper)
{
  g_free (mapper);
}

DappleMapper *
dapple_nearest_new (const DappleMapperInput *input)
{
  Nearest *nearest = g_new (Nearest, 1);

  nearest->mapper = (DappleMapper) { .map = nearest_map, .free = nearest_free };
  nearest->cut = (gfloat) dapple_mapper_get_cut (input->settings);
  dapple_gamut_init (&nearest->gamut, input->palette);

  return &nearest->mapper;
}
