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
  DappleConversion *conversion;
  DappleSlotLights  slot_lights[DAPPLE_MAX_SUB_PALETTES];

  gint        n_tiles;
  DappleTile *tiles;

  /* For each place. */
  DapplePick   *picks;
  guint8       *is_fixed; /* it keeps its pick */
  gint         *twins; /* the place whose pick it takes, which may be itself */
  DappleSketch *goals;
  DappleSketch *goal_cells; /* in linear light */
} DappleStock;

/* What a place has picked, the right way round. */
DappleTile dapple_stock_get_tile (const DappleStock *stock, gint place);

/* Gives each place the tile that looks most like its goal. */
void dapple_stock_pick (DappleStock *stock);

/* Puts the own tiles of the places that are served worst where the stock has
 * tiles that none has picked. @homes gets the place of each.
 */
void dapple_stock_refill (DappleStock *stock, gint *homes);

/* Lets each place try its next best tiles beside its neighbours, whose errors
 * may cancel its own or add up with it into a seam.
 */
void dapple_stock_polish (DappleStock *stock);
