/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The tiles that the limit leaves, and giving each place the best of them. */

#pragma once

#include "core/tiles/sketch.h"

typedef struct
{
  gint tile; /* in the stock */
  gint flip;
} DapplePick;

typedef struct
{
  DapplePick pick;
  gboolean   is_fixed; /* it keeps its pick */
  gint       twin;     /* the place whose pick it takes, which may be itself */
  const DappleSlotLights *lights; /* of its sub-palette */

  /* What it would be with no limit. */
  DappleSlotShares shares;
  DappleSketch     goal;
  DappleSketch     goal_cells; /* in linear light */
} DappleStockPlace;

typedef struct
{
  DappleConversion  *conversion;
  const DappleTiled *tiled;
  DappleSlotLights   lights[DAPPLE_MAX_SUB_PALETTES];

  gint       n_tiles;
  DappleTile tiles[DAPPLE_MAX_TILE_LIMIT];
  gint       homes[DAPPLE_MAX_TILE_LIMIT]; /* where each was made for */

  DappleStockPlace places[];
} DappleStock;

/* It has no tiles yet. Free it with g_free(). */
DappleStock *dapple_stock_new (DappleConversion *conversion);

/* What a place has picked, the right way round. */
DappleTile dapple_stock_get_tile (const DappleStock *stock, gint place);

/* Gives each place the tile that looks most like its goal. */
void dapple_stock_pick (DappleStock *stock);

/* Puts the own tiles of the places that are served worst where the stock has
 * tiles that none has picked.
 */
void dapple_stock_refill (DappleStock *stock);

/* Lets each place try its next best tiles beside its neighbours, whose errors
 * may cancel its own or add up with it into a seam.
 */
void dapple_stock_polish (DappleStock *stock);
