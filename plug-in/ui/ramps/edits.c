/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/edits.h"

#include <string.h>

#include "core/sprite/shade.h"

/* In lightness. */
#define END_ROOM   6
#define LEAST_BAND 1
#define USUAL_STEP 14

static gfloat
get_lightness (DappleColor color)
{
  return dapple_color_to_shade (color)[0];
}

void
dapple_sprite_material_get_bands (const DappleSpriteMaterial *material,
                                  gfloat edges[DAPPLE_MAX_STEPS + 1])
{
  gint   count = material->n_steps;
  gfloat low = get_lightness (material->colors[0]);
  gfloat high = get_lightness (material->colors[material->n_colors - 1]);

  dapple_sprite_material_get_cuts (material, edges + 1);
  edges[0] = (count > 1 ? MIN (low, edges[1]) : low) - END_ROOM;
  edges[count] = (count > 1 ? MAX (high, edges[count - 1]) : high) + END_ROOM;
}

/* Takes the cuts from @edges, in tenths so that the text stays short. */
static void
set_bands (DappleSpriteMaterial *material, const gfloat *edges)
{
  for (gint i = 0; i + 1 < material->n_steps; i++)
    material->cuts[i] = CLAMP (roundf (edges[i + 1] * 10) / 10,
                               i > 0 ? material->cuts[i - 1] : 0, 100);

  material->has_cuts = material->n_steps > 1;
}

void
dapple_sprite_material_set_step (DappleSpriteMaterial *material,
                                 gint                  step,
                                 DappleColor           color)
{
  gfloat edges[DAPPLE_MAX_STEPS + 1];

  /* Own cuts are exact, and those of art in the palette follow its colours. */
  if (! material->has_cuts && material->n_steps != material->n_colors)
    {
      dapple_sprite_material_get_bands (material, edges);
      set_bands (material, edges);
    }

  material->ramp[step] = color;
  material->mixes[step] = (DappleStepMix) { 0 };
}

void
dapple_sprite_material_mix_step (DappleSpriteMaterial *material,
                                 gint                  step,
                                 DappleColor           color)
{
  DappleStepMix old = material->mixes[step];

  dapple_sprite_material_set_step (material, step, material->ramp[step]);
  if (! dapple_color_equal (color,
                            old.quarters ? old.color : material->ramp[step]) &&
      ! dapple_color_equal (color, material->ramp[step]))
    material->mixes[step] = (DappleStepMix) { color, 2 };
}

void
dapple_sprite_material_move_step (DappleSpriteMaterial *material,
                                  gint                  step,
                                  gfloat                lightness)
{
  gfloat edges[DAPPLE_MAX_STEPS + 1];
  gfloat low, high;

  dapple_sprite_material_get_bands (material, edges);
  low = step > 1 ? edges[step - 1] + LEAST_BAND : 0;
  high = step + 1 < material->n_steps ? edges[step + 1] - LEAST_BAND : 100;

  if (low <= high)
    edges[step] = CLAMP (lightness, low, high);
  set_bands (material, edges);
}

gint
dapple_sprite_material_add_step (DappleSpriteMaterial *material,
                                 DappleColor           color)
{
  gint   count = material->n_steps, step = 0;
  gfloat edges[DAPPLE_MAX_STEPS + 1];
  gfloat edge, below, above;

  if (count == DAPPLE_MAX_STEPS)
    return count - 1;

  while (step < count && dapple_sprite_material_get_shade (material, step)[0] <
                             get_lightness (color))
    step++;

  /* It takes a third from each neighbour, or half from its only one. */
  dapple_sprite_material_get_bands (material, edges);
  edge = edges[step];
  below = step > 0 ? (edge - edges[step - 1]) / (step < count ? 3.0f : 2) : 0;
  above = step < count ? (edges[step + 1] - edge) / (step > 0 ? 3.0f : 2) : 0;

  memmove (edges + step + 1, edges + step, (count + 1 - step) * sizeof *edges);
  edges[step] = edge - below;
  edges[step + 1] = edge + above;

  memmove (material->mixes + step + 1, material->mixes + step,
           (count - step) * sizeof (DappleStepMix));
  material->mixes[step] = (DappleStepMix) { 0 };
  memmove (material->ramp + step + 1, material->ramp + step,
           (material->n_steps++ - step) * sizeof color);
  material->ramp[step] = color;
  set_bands (material, edges);

  return step;
}

void
dapple_sprite_material_remove_step (DappleSpriteMaterial *material, gint step)
{
  gint   n_above = material->n_steps - 1 - step;
  gfloat edges[DAPPLE_MAX_STEPS + 1];

  if (material->n_steps == 1)
    return;

  dapple_sprite_material_get_bands (material, edges);
  edges[step] = (edges[step] + edges[step + 1]) / 2;
  memmove (edges + step + 1, edges + step + 2, n_above * sizeof *edges);
  memmove (material->ramp + step, material->ramp + step + 1,
           n_above * sizeof (DappleColor));
  memmove (material->mixes + step, material->mixes + step + 1,
           n_above * sizeof (DappleStepMix));
  material->mixes[--material->n_steps] = (DappleStepMix) { 0 };
  set_bands (material, edges);
}

gint
dapple_sprite_material_find_step (const DappleSpriteMaterial *material,
                                  DappleColor                 color)
{
  for (gint step = 0; step < material->n_steps; step++)
    if (dapple_color_equal (material->ramp[step], color) &&
        ! material->mixes[step].quarters)
      return step;

  return -1;
}

/* Halfway to the next step on one @side, or a usual step past the ramp's end.
 */
static DappleVector
get_gap (const DappleSpriteMaterial *material, gint step, gint side)
{
  DappleVector shade = dapple_color_to_shade (material->ramp[step]);

  if (step + side >= 0 && step + side < material->n_steps)
    return (shade + dapple_color_to_shade (material->ramp[step + side])) / 2;

  shade[0] += (gfloat) side * USUAL_STEP;

  return shade;
}

gint
dapple_sprite_material_suggest_step (const DappleSpriteMaterial *material,
                                     gint                        step,
                                     const DapplePalette        *palette)
{
  gfloat least = G_MAXFLOAT;
  gint   best = -1;

  for (gint side = -1; side <= 1; side += 2)
    for (gint i = 0; i < palette->n_colors; i++)
      {
        gfloat distance =
            dapple_vector_distance2 (dapple_color_to_shade (palette->colors[i]),
                                     get_gap (material, step, side));

        if (distance < least &&
            dapple_sprite_material_find_step (material, palette->colors[i]) < 0)
          {
            least = distance;
            best = i;
          }
      }

  return best;
}
