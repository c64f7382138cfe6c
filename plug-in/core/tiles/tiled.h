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
  DappleRgba pixels[DAPPLE_TILE_PIXELS];
} DappleTilePixels;

enum
{
  DAPPLE_FLIP_X = 1 << 0,
  DAPPLE_FLIP_Y = 1 << 1,
  DAPPLE_N_FLIPS = 4,
};

typedef struct _DappleTiled DappleTiled;

struct _DappleTiled
{
  DappleMachine    machine;
  DappleSubPalette palettes[DAPPLE_MAX_SUB_PALETTES];
  gboolean         is_transparent; /* then slot 0 is, in every sub-palette */
  gboolean         has_key;        /* but it shows as its colour */

  /* A place is where a tile goes. The arrays hold them row by row. */
  gint        columns, rows, n_places;
  DappleTile *tiles;
  guint8     *choices; /* the number of the sub-palette */
  guint8     *changed; /* whether the tile limit changed the place */
  guint8     *spared;  /* whether it was told not to */

  gint *numbers; /* of the tile, among the different ones or in the bank */

  /* NULL, or the tiles that several pictures share, as a picture. */
  DappleTiled *bank;
  gboolean     is_bank;

  gint n_tiles;        /* different ones */
  gint n_tiles_wanted; /* the same before the limit */
};

/* An empty picture with the machine and the sub-palettes of @like. */
DappleTiled *
dapple_tiled_new (const DappleTiled *like, gint columns, gint rows);
DappleTiled *dapple_tiled_ref (DappleTiled *tiled);
void         dapple_tiled_unref (DappleTiled *tiled);

/* All the sub-palettes, one after another, and a pixel's entry in that. */
void dapple_tiled_get_palette (const DappleTiled *tiled,
                               DapplePalette     *palette);
gint dapple_tiled_get_index (const DappleTiled *tiled, gint x, gint y);

gboolean dapple_tiled_uses_palette (const DappleTiled *tiled, gint number);
gboolean dapple_tiled_has_locks (const DappleTiled *tiled);

/* How GB Studio wants to see a slot. A picture with transparency is a sprite.
 */
DappleColor dapple_shades_get_gb_studio (const DappleTiled *tiled, gint slot);

/* Of several @keys of one @size, numbers the different ones in the order in
 * which they first appear, and returns how many there are. Unless they are
 * NULL, @numbers and @firsts get each key's number and where it first is.
 */
gint dapple_number_distinct (gconstpointer keys,
                             gsize         size,
                             gint          count,
                             gint         *numbers,
                             gint         *firsts);

/* The same for tiles, as the @machine tells them apart. */
gint dapple_number_tiles (const DappleMachine *machine,
                          const DappleTile    *tiles,
                          gint                 count,
                          gint                *numbers);

/* One of the ways round that the @machine takes for the same tile. */
DappleTile dapple_tile_normalize (const DappleTile    *tile,
                                  const DappleMachine *machine);

/* Where pixel @i of a tile goes when it is flipped. */
static inline gint
dapple_flip_pixel (gint i, gint flip)
{
  return i ^ (flip & DAPPLE_FLIP_X ? 007 : 0) ^
         (flip & DAPPLE_FLIP_Y ? 070 : 0);
}

DappleTile dapple_tile_flip (const DappleTile *tile, gint flip);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleTiled, dapple_tiled_unref)
