/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Tiles as they look from afar, which is how the tile limit compares them. */

#pragma once

#include "core/tiles/conversion.h"

/* A tile from afar: a colour and an alpha for each 2x2 cell. */
#define DAPPLE_CELLS_ACROSS 4
#define DAPPLE_N_CELLS      16

typedef struct
{
  DappleVector cells[DAPPLE_N_CELLS];
} DappleSketch;

/* Linear light, and in the last lane how transparent each pixel is. */
typedef struct
{
  DappleVector pixels[DAPPLE_TILE_PIXELS];
} DappleLight;

/* The light of each slot. */
typedef struct
{
  DappleVector slots[DAPPLE_MAX_SLOTS];
} DappleSlotLights;

/* A tile before it is dithered: how much of each slot each pixel has. */
typedef struct
{
  guint8 slots[DAPPLE_TILE_PIXELS][DAPPLE_MAX_SLOTS];
} DappleSlotShares;

DappleSlotLights dapple_slot_lights_of_palette (const DappleTiled *tiled,
                                                gint               number);

void dapple_slot_shares_measure (DappleSlotShares *shares,
                                 DappleConversion *conversion,
                                 gint              place);

void dapple_light_of_shares (DappleLight            *light,
                             const DappleSlotShares *shares,
                             const DappleSlotLights *lights,
                             gint                    n_slots);

/* The mean light of each cell. */
void dapple_light_reduce (const DappleLight *light, DappleSketch *cells);
void dapple_tile_reduce (const DappleTile       *tile,
                         const DappleSlotLights *lights,
                         DappleSketch           *cells);

/* Those @cells blurred, and in CIELAB. They may be the @sketch. */
void dapple_cells_sketch (const DappleSketch *cells, DappleSketch *sketch);

/* Where cell @i of a sketch goes when the tile is flipped. */
static inline gint
dapple_flip_cell (gint i, gint flip)
{
  return i ^ (flip & DAPPLE_FLIP_X ? 0x3 : 0) ^
         (flip & DAPPLE_FLIP_Y ? 0xc : 0);
}

/* The square of the distance, or anything from @bound up if it is that far. */
static inline gfloat
dapple_sketch_distance2 (const DappleSketch *a,
                         const DappleSketch *b,
                         gfloat              bound)
{
  gfloat total = 0;

  for (gint row = 0; row < DAPPLE_N_CELLS && total < bound;
       row += DAPPLE_CELLS_ACROSS)
    {
      DappleVector sum = { 0 };

      for (gint i = row; i < row + DAPPLE_CELLS_ACROSS; i++)
        sum += (a->cells[i] - b->cells[i]) * (a->cells[i] - b->cells[i]);

      total += sum[0] + sum[1] + sum[2] + sum[3];
    }

  return total;
}

typedef struct
{
  DappleSketch sketch;
  gfloat       weight;
  gboolean     is_pinned; /* it never moves, nor joins another that is */
  gint         leader;    /* the point that stands for its cluster */
} DappleWardPoint;

/* Ward's clustering. It sets the leaders, and spoils the sketches and weights.
 * No more than
 * @n_clusters of the points may be pinned. It gives up if @stop is set.
 */
void dapple_ward_cluster (DappleWardPoint  *points,
                          gint              n_points,
                          gint              n_clusters,
                          const DappleStop *stop);
