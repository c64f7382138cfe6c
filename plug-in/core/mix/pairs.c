/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `pairs`: gradients as a pixel artist draws them.
 *
 * GIMP's gradients run straight between two encoded colours. So a pixel takes
 * the two neighbours in the palette whose line passes nearest, each as much as
 * it is near, and the checker lies at the middle.
 */

#include <math.h>

#include "core/mapper.h"

/* A pair's miss counts for more, the more its dots stand out: from this for a
 * solid colour, and less for another tone than for another hue.
 */
#define LEAST_WEIGHT 3000
#define TONE_SHARE   0.1f

/* Two colours are no neighbours if the way by a third is hardly longer. */
#define DETOUR 1.2f

/* A gradient has few colours. Their low halves give a place in the memory. */
#define MEMORY_SIZE (1 << 12)

typedef struct
{
  DappleVector start, step;
  gfloat       length2, weight;
  guint16      dark, light;
} Pair;

typedef struct
{
  DappleMapper mapper;
  GArray      *pairs;
  gfloat       cut, strength;

  /* The high halves of a colour, above 1 + its pair's number. */
  gint memory[MEMORY_SIZE];
} Pairs;

static gfloat
get_share (const Pair *pair, DappleVector levels)
{
  gfloat share = dapple_vector_dot (levels - pair->start, pair->step) /
                 MAX (pair->length2, 1);

  return CLAMP (share, 0, 1);
}

static gint
search (const GArray *pairs, DappleVector levels)
{
  gfloat least = G_MAXFLOAT;
  gint   best = 0;

  for (guint i = 0; i < pairs->len; i++)
    {
      const Pair *pair = &g_array_index (pairs, Pair, i);
      gfloat      share = get_share (pair, levels);
      gfloat      miss = dapple_vector_distance2 (levels,
                                                  pair->start + share * pair->step);
      gfloat      cost = (miss + 1) * pair->weight;

      if (cost < least)
        {
          least = cost;
          best = (gint) i;
        }
    }

  return best;
}

static const Pair *
find_pair (Pairs *self, DappleVector levels)
{
  DappleColor color = { (guint8) (levels[0] + 0.5f),
                        (guint8) (levels[1] + 0.5f),
                        (guint8) (levels[2] + 0.5f) };
  gint        high = color.r >> 4 << 8 | color.g >> 4 << 4 | color.b >> 4;
  gint       *place =
      &self->memory[(color.r & 15) << 8 | (color.g & 15) << 4 | (color.b & 15)];
  gint known = g_atomic_int_get (place);

  if (known == 0 || known >> 16 != high)
    {
      known = high << 16 |
              (1 + search (self->pairs, dapple_color_to_vector (color)));
      g_atomic_int_set (place, known);
    }

  return &g_array_index (self->pairs, Pair, (known & G_MAXUINT16) - 1);
}

/* As in the ramp rule. */
static gboolean
is_light (const Pairs *self, gfloat share, guint16 threshold)
{
  gfloat bent = share < self->cut ? share / (2 * self->cut) :
                                    1 - (1 - share) / (2 * (1 - self->cut));

  return bent + (0.5f - (gfloat) threshold / DAPPLE_THRESHOLD_ONE) *
                    self->strength >=
         0.5f;
}

static void
map (DappleMapper      *mapper,
     const DapplePixel *pixels,
     const guint16     *thresholds,
     gint               count,
     guint16           *indices)
{
  Pairs *self = (Pairs *) mapper;

  for (gint i = 0; i < count; i++)
    {
      DappleVector levels = dapple_pixel_to_vector (pixels[i]);
      const Pair  *pair = find_pair (self, levels);

      indices[i] = is_light (self, get_share (pair, levels), thresholds[i]) ?
                       pair->light :
                       pair->dark;
    }
}

static void
pairs_free (DappleMapper *mapper)
{
  Pairs *self = (Pairs *) mapper;

  g_array_unref (self->pairs);
  g_free (self);
}

static gboolean
are_neighbours (const DapplePalette *palette, const Pair *pair)
{
  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleVector third = dapple_color_to_vector (palette->colors[i]) -
                           pair->start;
      gfloat there = dapple_vector_dot (third, third);
      gfloat back = dapple_vector_distance2 (third, pair->step);

      if (there > 0 && back > 0 && MAX (there, back) < pair->length2 &&
          sqrtf (there) + sqrtf (back) < DETOUR * sqrtf (pair->length2))
        return FALSE;
    }

  return TRUE;
}

/* Those in which colour number @dark is the darker. It pairs with itself too,
 * in case it is the only one.
 */
static void
add_pairs (GArray *pairs, const DapplePalette *palette, gint dark)
{
  DappleColor  from = palette->colors[dark];
  DappleVector start = dapple_color_to_vector (from);

  for (gint light = 0; light < palette->n_colors && pairs->len < G_MAXUINT16;
       light++)
    {
      DappleVector step = dapple_color_to_vector (palette->colors[light]) -
                          start;
      gfloat length2 = dapple_vector_dot (step, step);
      gfloat sum = step[0] + step[1] + step[2];
      gfloat tone2 = sum * sum / 3;
      gfloat weight = LEAST_WEIGHT + length2 - (1 - TONE_SHARE) * tone2;
      Pair   pair = { start,  step,           length2,
                      weight, (guint16) dark, (guint16) light };

      if (dapple_color_get_luma (palette->colors[light]) >=
              dapple_color_get_luma (from) &&
          are_neighbours (palette, &pair))
        g_array_append_val (pairs, pair);
    }
}

DappleMapper *
dapple_pairs_new (const DappleMapperInput *input)
{
  Pairs *self = g_new0 (Pairs, 1);

  self->mapper = (DappleMapper) { .map = map, .free = pairs_free };
  self->pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  self->cut = (gfloat) dapple_mapper_get_cut (input->settings);
  self->strength = (gfloat) input->settings->strength;

  for (gint i = 0; i < input->palette->n_colors; i++)
    add_pairs (self->pairs, input->palette, i);

  return &self->mapper;
}
