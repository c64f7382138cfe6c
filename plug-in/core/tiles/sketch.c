/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/sketch.h"

#define N_THRESHOLDS 32

/* What a transparent pixel in place of an opaque one costs, in CIELAB. */
#define ALPHA_COST 100.0f

/* A transparent pixel is a middle grey, which is not far from any colour. */
#define CLEAR ((DappleVector) { 0.2f, 0.2f, 0.2f, ALPHA_COST })

/* How much of each neighbour a cell takes in. */
#define BLUR 0.25f

DappleSlotLights
dapple_slot_lights_of_palette (const DappleTiled *tiled, gint number)
{
  DappleSlotLights lights = { 0 };

  for (gint slot = 0; slot < tiled->machine.n_slots; slot++)
    lights.slots[slot] =
        dapple_color_to_linear (tiled->palettes[number].colors[slot]);

  if (tiled->is_transparent)
    lights.slots[0] = CLEAR;

  return lights;
}

void
dapple_slot_shares_measure (DappleSlotShares *shares,
                            DappleConversion *conversion,
                            gint              place)
{
  const DapplePlan       *plan;
  const DappleTilePixels *source = &conversion->source[place];
  DapplePixel             pixels[DAPPLE_TILE_PIXELS];

  memset (shares, 0, sizeof *shares);

  if (conversion->is_flat)
    {
      for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
        shares->slots[i][conversion->tiled->tiles[place].slots[i]] =
            N_THRESHOLDS;

      return;
    }

  plan = dapple_conversion_get_plan (conversion,
                                     conversion->tiled->choices[place]);
  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    pixels[i] = dapple_color_to_pixel (source->pixels[i].color);

  for (gint n = 0; n < N_THRESHOLDS; n++)
    {
      gint    threshold = conversion->settings.pattern == DAPPLE_PATTERN_NONE ?
                              DAPPLE_THRESHOLD_ONE / 2 :
                              (2 * n + 1) *
                               (DAPPLE_THRESHOLD_ONE / N_THRESHOLDS / 2);
      guint16 thresholds[DAPPLE_TILE_PIXELS], indices[DAPPLE_TILE_PIXELS];

      for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
        thresholds[i] = (guint16) threshold;

      dapple_plan_map (plan, pixels, thresholds, DAPPLE_TILE_PIXELS, indices);

      for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
        shares
            ->slots[i][source->pixels[i].alpha ? conversion->slots[indices[i]] :
                                                 0]++;
    }
}

void
dapple_light_of_shares (DappleLight            *light,
                        const DappleSlotShares *shares,
                        const DappleSlotLights *lights,
                        gint                    n_slots)
{
  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    {
      DappleVector sum = { 0 };

      for (gint slot = 0; slot < n_slots; slot++)
        sum += lights->slots[slot] * (gfloat) shares->slots[i][slot];

      light->pixels[i] = sum * (1.0f / N_THRESHOLDS);
    }
}

void
dapple_light_reduce (const DappleLight *light, DappleSketch *cells)
{
  for (gint i = 0; i < DAPPLE_N_CELLS; i++)
    {
      gint first =
          2 * (i / DAPPLE_CELLS_ACROSS * DAPPLE_TILE + i % DAPPLE_CELLS_ACROSS);
      const DappleVector *pixels = &light->pixels[first];

      cells->cells[i] = (pixels[0] + pixels[1] + pixels[DAPPLE_TILE] +
                         pixels[DAPPLE_TILE + 1]) *
                        0.25f;
    }
}

/* Along rows if @step is 1, and otherwise along columns. */
static void
blur (DappleSketch *sketch, gint step)
{
  const DappleSketch sharp = *sketch;

  for (gint i = 0; i < DAPPLE_N_CELLS; i++)
    {
      gint along = i / step % DAPPLE_CELLS_ACROSS;
      gint before = along > 0 ? i - step : i;
      gint after = along < DAPPLE_CELLS_ACROSS - 1 ? i + step : i;

      sketch->cells[i] = sharp.cells[i] * (1 - 2 * BLUR) +
                         (sharp.cells[before] + sharp.cells[after]) * BLUR;
    }
}

void
dapple_tile_reduce (const DappleTile       *tile,
                    const DappleSlotLights *lights,
                    DappleSketch           *cells)
{
  DappleLight light;

  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    light.pixels[i] = lights->slots[tile->slots[i]];
  dapple_light_reduce (&light, cells);
}

void
dapple_cells_sketch (const DappleSketch *cells, DappleSketch *sketch)
{
  *sketch = *cells;
  blur (sketch, 1);
  blur (sketch, DAPPLE_CELLS_ACROSS);

  for (gint i = 0; i < DAPPLE_N_CELLS; i++)
    {
      gfloat clear = sketch->cells[i][3];

      sketch->cells[i] = dapple_linear_to_lab (sketch->cells[i], NULL);
      sketch->cells[i][3] = clear;
    }
}
