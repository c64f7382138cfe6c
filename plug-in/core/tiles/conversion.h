/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the steps of one conversion share. Only core/tiles/ includes this.
 *
 *   source.c       reads the pictures as tiles
 *   art.c, pack.c  find the sub-palettes of finished art, and keep it as it is
 *   shades.c       does that for a monochrome machine
 *   choose.c       chooses sub-palettes for anything else
 *   slots.c        orders their colours
 *   conversion.c   dithers each tile with its sub-palette
 *   limit.c        brings the different tiles down to the limit
 */

#pragma once

#include "core/prepare.h"
#include "core/stop.h"
#include "core/tiles/tiled.h"

/* Where a tile lies. The places of a layer follow each other, row by row. */
typedef struct
{
  const DapplePrepared *picture;
  gint                  layer;
  gint                  column, row;
  gint                  columns, rows; /* of the layer */
} DapplePlace;

typedef struct
{
  const DappleSetup *setup;
  const GPtrArray   *pictures; /* of DapplePrepared */
  const DappleStop  *stop;

  /* The places of all the layers of all the pictures, in one column. */
  DappleTiled      *tiled;
  DapplePlace      *places;
  DappleTilePixels *source;
  DappleRgba       *pixels; /* the source as one list */
  gsize             n_pixels;

  /* What is left to do to the source, and the colours to choose from. */
  DappleSettings    settings;
  DappleResources   resources;
  DappleLegalColors legal;

  /* The source is in flat colours, which get no dots. */
  gboolean is_flat;

  /* The sub-palettes are the pictures' own colormap. */
  gboolean is_indexed;

  /* Made when first needed, with the slot of each of their entries. */
  DapplePlan *plans[DAPPLE_MAX_SUB_PALETTES];
  guint8      slots[DAPPLE_MAX_COLORS];
} DappleConversion;

/* The source is the @pictures as the settings leave them just before they would
 * be dithered, or as `sprite` mapping draws them. The conversion's settings
 * lack what that has used up: alpha, sharpening, tones, outline, background and
 * `sprite` mapping. The sub-palettes are the setup's locks.
 */
void dapple_conversion_init (DappleConversion  *conversion,
                             const DappleSetup *setup,
                             const GPtrArray   *pictures,
                             const DappleStop  *stop);
void dapple_conversion_clear (DappleConversion *conversion);

/* Once this is TRUE, steps may skip what only makes the result better. */
static inline gboolean
dapple_conversion_is_stopped (const DappleConversion *conversion)
{
  return dapple_stop_is_set (conversion->stop);
}

/* The first slot that an opaque pixel can have. */
static inline gint
dapple_conversion_get_first_slot (const DappleConversion *conversion)
{
  return conversion->tiled->is_transparent ? 1 : 0;
}

/* The slots of a sub-palette that must stay in their order. */
static inline gint
dapple_conversion_count_fixed_slots (const DappleConversion *conversion,
                                     gint                    number)
{
  return MAX (conversion->tiled->palettes[number].n_locked,
              conversion->tiled->machine.shares_color ||
                  conversion->tiled->is_transparent);
}

/* The places of the layer that @place is in. */
static inline gint
dapple_place_count_layer (const DapplePlace *place)
{
  return place->columns * place->rows;
}

/* The place that is @dx and @dy from another in its layer, or -1. */
static inline gint
dapple_conversion_get_neighbor (const DappleConversion *conversion,
                                gint                    place,
                                gint                    dx,
                                gint                    dy)
{
  const DapplePlace *at = &conversion->places[place];

  return (guint) (at->column + dx) < (guint) at->columns &&
                 (guint) (at->row + dy) < (guint) at->rows ?
             place + dy * at->columns + dx :
             -1;
}

/* Where pixel @i of a place lies in a view of its layer. */
static inline gpointer
dapple_place_find_pixel (const DapplePlace *place,
                         const DappleView  *view,
                         gint               i)
{
  return dapple_view_at (view, place->column * DAPPLE_TILE + i % DAPPLE_TILE,
                         place->row * DAPPLE_TILE + i / DAPPLE_TILE);
}

/* From here on, each pixel of the source takes its nearest colour. */
void dapple_conversion_stop_dots (DappleConversion *conversion);

/* Whether it has no drawing of its own. */
gboolean dapple_tile_is_smooth (const DappleTilePixels *tile);

/* For each place, the first that must get the same tile: it has the same
 * @pixels and sub-palette.
 */
gint *dapple_conversion_find_twins (const DappleConversion *conversion,
                                    const DappleTilePixels *pixels);

const DapplePlan *dapple_conversion_get_plan (DappleConversion *conversion,
                                              gint              number);

/* Dithers all the places, each with the sub-palette that it has. */
void dapple_conversion_dither (DappleConversion       *conversion,
                               const DappleTilePixels *pixels,
                               DappleTile             *tiles);

/* Puts a monochrome setup's shades in their slots, the lightest first. If the
 * source is finished art, this gives each of its colours a shade, fills the
 * tiles and returns TRUE.
 */
gboolean dapple_shades_arrange (DappleConversion *conversion);

/* Changes to GB Studio's shades, if it would misread the picture's own. */
void dapple_shades_suit_gb_studio (DappleTiled *tiled);

/* Fills the slots that are not locked, and the choices. */
void dapple_choose_palettes (DappleConversion *conversion);

/* Puts the slots that are not locked in the order of their lightness. */
void dapple_slots_sort (DappleConversion *conversion);

/* Art may show one tile in several sub-palettes, which counts once only if
 * their slots correspond. If the conversion has too many tiles, this orders the
 * slots so that it has fewer. No pixel changes its colour.
 */
void dapple_slots_align (DappleConversion *conversion);

/* Changes the conversion's tiles, so that all its layers together have at most
 * @max_tiles. Fails if too much is spared.
 */
gboolean dapple_limit_tiles (DappleConversion *conversion,
                             gint              max_tiles,
                             GError          **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleConversion, dapple_conversion_clear)
