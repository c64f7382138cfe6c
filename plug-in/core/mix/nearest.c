/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `color` mapping with no dither: the nearest colour in CIELAB. */

#include "core/mapper.h"
#include "core/mix/cubes.h"

/* Pixels that are worked on at a time, on the stack. */
#define BATCH 256

/* Of the CPU's cache. */
#define WORDS_IN_A_LINE 16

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

/* The pixels of a batch that have no answer ready. */
typedef struct
{
  gint         count;
  guint8       places[BATCH];
  DappleCube  *cubes[BATCH];
  DappleVector colors[BATCH]; /* in linear light */
} Open;

/* In stages, so that the CPU can work on several at once. */
static void
search (const Nearest *nearest, Open *open, guint16 *indices)
{
  for (gint i = 0; i < open->count; i++)
    {
      __builtin_prefetch (&open->cubes[i]->n_colors);
      __builtin_prefetch (open->cubes[i]->rivals[0].colors);
      open->colors[i] = dapple_linear_to_lab (open->colors[i], NULL);
    }

  for (gint i = 0; i < open->count; i++)
    {
      gint color = dapple_cube_find_nearest (open->cubes[i], open->colors[i]);

      if (nearest->cut != 0.5f)
        color = move_cut (nearest, open->colors[i], color);

      indices[open->places[i]] = nearest->cubes.gamut.entries[color];
    }
}

/* Fills the @indices of 8-bit colours from the cubes' answers. Many of those
 * are far off in memory, so no branch waits for one.
 */
static void
recall (Nearest *nearest, const DappleWord *words, gint count, guint16 *indices)
{
  const gfloat  *levels = dapple_srgb_levels;
  guint32        numbers[BATCH], places[BATCH];
  const guint16 *answers[BATCH];
  Open           open;
  gsize          n_open = 0;

  for (gint i = 0; i < count; i++)
    {
      numbers[i] = dapple_cubes_get_number (GUINT32_FROM_LE (words[i]));
      places[i] = dapple_cube_get_place (GUINT32_FROM_LE (words[i]));
    }

#pragma GCC unroll 8
  for (gint i = 0; i < count; i++)
    {
      answers[i] =
          &dapple_cubes_peek (&nearest->cubes, numbers[i])->answers[places[i]];
      __builtin_prefetch (answers[i]);
    }

#pragma GCC unroll 8
  for (gint i = 0; i < count; i++)
    {
      guint32 index = __atomic_load_n (answers[i], __ATOMIC_RELAXED);

      indices[i] = (guint16) index;
      open.places[n_open] = (guint8) i;
      n_open += (index + 1) / (DAPPLE_NOT_ASKED + 1);
    }

  for (gsize i = 0; i < n_open; i++)
    {
      /* NOLINTNEXTLINE(*.ArraySubscript): a pixel adds at most 1 to n_open. */
      guint32 word = GUINT32_FROM_LE (words[open.places[i]]);

      open.cubes[i] = dapple_cubes_get (&nearest->cubes, word);
      open.colors[i] = (DappleVector) { levels[word & 255],
                                        levels[word >> 8 & 255],
                                        levels[word >> 16 & 255] };
    }

  open.count = (gint) n_open;
  search (nearest, &open, indices);

  for (gsize i = 0; i < n_open; i++)
    __atomic_store_n (&open.cubes[i]->answers[places[open.places[i]]],
                      indices[open.places[i]], __ATOMIC_RELAXED);
}

static void
map_batch (Nearest           *nearest,
           const DapplePixel *pixels,
           gint               count,
           guint16           *indices)
{
  guint32 words[BATCH];
  guint16 rest = 0;
  Open    open;
  gint    n_open = 0;

  for (gint i = 0; i < count; i++)
    {
      guint16 r = pixels[i].r / DAPPLE_LEVEL;
      guint16 g = pixels[i].g / DAPPLE_LEVEL;
      guint16 b = pixels[i].b / DAPPLE_LEVEL;

      words[i] = GUINT32_TO_LE (r | (guint32) g << 8 | (guint32) b << 16);
      rest |= pixels[i].r + pixels[i].g + pixels[i].b -
              (r + g + b) * DAPPLE_LEVEL;
    }

  if (rest == 0)
    {
      recall (nearest, words, count, indices);
      return;
    }

  /* Between the 8-bit levels, only a shared cube has the answer ready. */
  for (gint i = 0; i < count; i++)
    {
      DappleCube *cube = dapple_cubes_get (&nearest->cubes,
                                           GUINT32_FROM_LE (words[i]));

      indices[i] = nearest->cubes.gamut.entries[cube->rivals[0].colors[0]];
      open.places[n_open] = (guint8) i;
      open.cubes[n_open] = cube;
      n_open += cube->n_colors > 1 || ! nearest->cubes.shares;
    }

  for (gint i = 0; i < n_open; i++)
    open.colors[i] = dapple_pixel_to_linear (pixels[open.places[i]]);

  open.count = n_open;
  search (nearest, &open, indices);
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

  for (gint done = 0; done < count; done += BATCH)
    {
      const DappleWord *from = (const DappleWord *) source + done;
      DappleWord       *to = (DappleWord *) dest + done;
      gint              length = MIN (BATCH, count - done);

      /* The next batch comes from memory while this one is worked on. */
      for (gint i = length; i < 2 * length; i += WORDS_IN_A_LINE)
        __builtin_prefetch (from + i);

      recall (nearest, from, length, indices);

#pragma GCC unroll 8
      for (gint i = 0; i < length; i++)
        to[i] = GUINT32_TO_LE (nearest->words[indices[i]]) |
                (from[i] & GUINT32_TO_LE (DAPPLE_WORD_ALPHA));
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
  dapple_cubes_init (&nearest->cubes, input->palette, nearest->cut == 0.5f);

  for (gint i = 0; i < input->palette->n_colors; i++)
    nearest->words[i] = dapple_color_to_word (input->palette->colors[i]);

  /* A palette colour is its own nearest, so only a swap needs looking for. */
  if (! dapple_exact_has_swaps (input->exact, input->palette))
    nearest->mapper.map_rgba8 = nearest_map_rgba8;

  return &nearest->mapper;
}
