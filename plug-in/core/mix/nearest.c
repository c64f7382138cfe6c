/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/nearest.h"

#include "core/mix/cubes.h"

/* Pixels that are worked on at a time, on the stack. */
#define BATCH 128

typedef struct
{
  DappleMapper mapper;
  gfloat       cut;
  DappleCubes  cubes;
  guint32      words[DAPPLE_MAX_COLORS]; /* by entry */
} Nearest;

/* A low threshold lets a lighter colour take the pixel before it is half way
 * there, and a high one a darker colour. The one it has gone farthest to wins.
 */
static gint
move_cut (const Nearest *nearest, DappleVector lab, gint from)
{
  const DappleVector *labs = nearest->cubes.gamut.lab;
  gfloat              lightening = 0.5f - nearest->cut;
  gfloat              farthest = MIN (nearest->cut, 1 - nearest->cut);
  gint                best = from;

  for (gint i = 0; i < nearest->cubes.gamut.n_colors; i++)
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

static inline DappleColor
round_down (DapplePixel pixel)
{
  return (DappleColor) { pixel.r / DAPPLE_LEVEL, pixel.g / DAPPLE_LEVEL,
                         pixel.b / DAPPLE_LEVEL };
}

/* Fills the @indices of the pixels at these @places. In two stages, the CPU can
 * work on several at once. */
static void
search (Nearest           *nearest,
        const DapplePixel *pixels,
        const guint8      *places,
        gint               count,
        guint16           *indices)
{
  const DappleGamut *gamut = &nearest->cubes.gamut;
  DappleVector       labs[BATCH];

  for (gint i = 0; i < count; i++)
    labs[i] = dapple_linear_to_lab (dapple_pixel_to_linear (pixels[places[i]]),
                                    NULL);

  for (gint i = 0; i < count; i++)
    {
      DappleCube *cube = dapple_cubes_get (&nearest->cubes,
                                           round_down (pixels[places[i]]));
      gint        color = dapple_cube_find_nearest (cube, gamut, labs[i]);

      indices[places[i]] =
          gamut->entries[nearest->cut == 0.5f ?
                             color :
                             move_cut (nearest, labs[i], color)];
    }
}

/* Fills the @indices of 8-bit colours, @stride bytes apart, from the cubes'
 * answers. Most of those are far off in memory, so no branch waits for one.
 */
static inline void
recall (Nearest      *nearest,
        const guint8 *bytes,
        gsize         stride,
        gint          count,
        guint16      *indices)
{
  guint16    *answers[BATCH];
  DapplePixel pixels[BATCH];
  guint8      new_ones[BATCH];
  gint        n_new = 0;

  for (gint i = 0; i < count; i++)
    {
      DappleColor color = *(const DappleColor *) (bytes + i * stride);

      answers[i] = dapple_cube_get_answer (
          dapple_cubes_get (&nearest->cubes, color), color);
      __builtin_prefetch (answers[i]);
    }

  for (gint i = 0; i < count; i++)
    {
      guint16 index = __atomic_load_n (answers[i], __ATOMIC_RELAXED);

      indices[i] = index;
      new_ones[n_new] = (guint8) i;
      n_new += index == DAPPLE_NOT_ASKED;
    }

  if (n_new <= 0)
    return;

  for (gint i = 0; i < n_new; i++)
    pixels[new_ones[i]] = dapple_color_to_pixel (
        *(const DappleColor *) (bytes + new_ones[i] * stride));

  search (nearest, pixels, new_ones, n_new, indices);

  for (gint i = 0; i < n_new; i++)
    __atomic_store_n (answers[new_ones[i]], indices[new_ones[i]],
                      __ATOMIC_RELAXED);
}

static void
map_batch (Nearest           *nearest,
           const DapplePixel *pixels,
           gint               count,
           guint16           *indices)
{
  DappleColor colors[BATCH];
  guint8      open[BATCH];
  gint        n_open = 0;
  gint        rest = 0;

  for (gint i = 0; i < count; i++)
    {
      colors[i] = round_down (pixels[i]);
      rest |= pixels[i].r + pixels[i].g + pixels[i].b -
              (colors[i].r + colors[i].g + colors[i].b) * DAPPLE_LEVEL;
    }

  if (rest == 0)
    {
      recall (nearest, (guint8 *) colors, sizeof (DappleColor), count, indices);
      return;
    }

  /* Between the 8-bit levels, only a shared cube has the answer ready. */
  for (gint i = 0; i < count; i++)
    {
      const DappleCube *cube = dapple_cubes_get (&nearest->cubes, colors[i]);

      indices[i] = nearest->cubes.gamut.entries[cube->colors[0]];
      open[n_open] = (guint8) i;
      n_open += cube->n_colors > 1 || ! nearest->cubes.shares;
    }

  search (nearest, pixels, open, n_open, indices);
}

static void
nearest_map (DappleMapper             *mapper,
             const DapplePixel        *pixels,
             const guint16 *thresholds G_GNUC_UNUSED,
             gint                      count,
             guint16                  *indices)
{
  for (gint done = 0; done < count; done += BATCH)
    map_batch ((Nearest *) mapper, pixels + done, MIN (BATCH, count - done),
               indices + done);
}

static void
nearest_map_rgba8 (DappleMapper *mapper,
                   gint x        G_GNUC_UNUSED,
                   gint y        G_GNUC_UNUSED,
                   const guint8 *source,
                   gint          count,
                   guint8       *dest)
{
  Nearest *nearest = (Nearest *) mapper;
  guint16  indices[BATCH];

  for (; count > 0; count -= BATCH)
    {
      gint length = MIN (BATCH, count);

      recall (nearest, source, 4, length, indices);

      for (gint i = 0; i < length; i++, source += 4, dest += 4)
        {
          guint32 word = GUINT32_TO_LE (nearest->words[indices[i]] |
                                        (guint32) source[3] << 24);

          memcpy (dest, &word, sizeof word);
        }
    }
}

static void
nearest_free (DappleMapper *mapper)
{
  dapple_cubes_clear (&((Nearest *) mapper)->cubes);
  g_free (mapper);
}

DappleMapper *
dapple_nearest_new (const DappleMapperInput *input)
{
  Nearest *nearest = g_new0 (Nearest, 1);

  nearest->mapper = (DappleMapper) { .map = nearest_map, .free = nearest_free };
  nearest->cut = (gfloat) dapple_mapper_get_cut (input->settings);
  nearest->cubes.shares = nearest->cut == 0.5f;
  dapple_gamut_init (&nearest->cubes.gamut, input->palette);

  for (gint i = 0; i < input->palette->n_colors; i++)
    nearest->words[i] = dapple_color_to_word (input->palette->colors[i]);

  /* A palette colour is its own nearest, so only a swap needs looking for. */
  if (! dapple_exact_has_swaps (input->exact, input->palette))
    nearest->mapper.map_rgba8 = nearest_map_rgba8;

  return &nearest->mapper;
}
