/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A picture as a machine holds it: sub-palettes, a choice of one for each
 * tile, and a slot for each pixel.
 */

#pragma once

#include "core/tiles/setup.h"

/* Slots, row by row. */
typedef struct
{
  guint8 slots[DAPPLE_TILE_PIXELS];
} DappleTile;

/* RGBA8 pixels, row by row. Alpha is 0 or 255. */
typedef struct
{
  struct
  {
    DappleColor color;
    guint8      alpha;
  } pixels[DAPPLE_TILE_PIXELS];
} DappleTilePixels;

enum
{
  DAPPLE_FLIP_X = 1 << 0,
  DAPPLE_FLIP_Y = 1 << 1,
  DAPPLE_N_FLIPS = 4,
};

typedef struct
{
  DappleMachine    machine;
  DappleSubPalette palettes[DAPPLE_MAX_SUB_PALETTES];
  gboolean         is_transparent; /* then slot 0 is, in every sub-palette */

  /* A place is where a tile goes. The arrays hold them row by row. */
  gint        columns, rows, n_places;
  DappleTile *tiles;
  guint8     *choices; /* the number of the sub-palette */
  guint8     *changed; /* whether the tile limit changed the place */
  guint8     *spared;  /* whether it was told not to */

  gint n_tiles;        /* different ones */
  gint n_tiles_wanted; /* the same before the limit */
} DappleTiled;

DappleTiled      *
dapple_tiled_new (const DappleMachine *machine, gint width, gint height);
void dapple_tiled_free (DappleTiled *tiled);

/* All the sub-palettes, one after another, and a pixel's entry in that. */
void dapple_tiled_get_palette (const DappleTiled *tiled,
                               DapplePalette     *palette);
gint dapple_tiled_get_index (const DappleTiled *tiled, gint x, gint y);

gboolean dapple_tiled_uses_palette (const DappleTiled *tiled, gint number);

/* The areas are numbered row by row too. */
gint dapple_tiled_count_area_columns (const DappleTiled *tiled);
gint dapple_tiled_count_areas (const DappleTiled *tiled);
gint dapple_tiled_get_area (const DappleTiled *tiled, gint place);

/* Numbers the different tiles in the order in which they first appear, and
 * returns how many there are. @numbers, unless NULL, gets one for each place.
 */
gint dapple_tiled_number (const DappleTiled *tiled, gint *numbers);

/* Where pixel @i of a tile goes when it is flipped. */
static inline gint
dapple_flip_pixel (gint i, gint flip)
{
  return i ^ (flip & DAPPLE_FLIP_X ? 007 : 0) ^
         (flip & DAPPLE_FLIP_Y ? 070 : 0);
}

DappleTile dapple_tile_flip (const DappleTile *tile, gint flip);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleTiled, dapple_tiled_free)
