/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Tiles as they look from afar, which is how the tile limit compares them. */

#pragma once

#include "core/tiles/conversion.h"
#include "core/tiles/ward.h"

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

void dapple_light_of_source (DappleLight            *light,
                             const DappleTilePixels *source);
void dapple_light_of_tile (DappleLight            *light,
                           const DappleTile       *tile,
                           const DappleSlotLights *lights);
void dapple_light_of_shares (DappleLight            *light,
                             const DappleSlotShares *shares,
                             const DappleSlotLights *lights,
                             gint                    n_slots);

/* The mean light of each cell. */
void dapple_light_reduce (const DappleLight *light, DappleSketch *cells);

/* Blurred, and in CIELAB. */
void dapple_light_sketch (const DappleLight *light, DappleSketch *sketch);

/* Where cell @i of a sketch goes when the tile is flipped. */
static inline gint
dapple_flip_cell (gint i, gint flip)
{
  return i ^ (flip & DAPPLE_FLIP_X ? 0x3 : 0) ^
         (flip & DAPPLE_FLIP_Y ? 0xc : 0);
}
