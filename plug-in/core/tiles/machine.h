/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What each old machine can show, as a row of data. */

#pragma once

#include "core/view.h"

/* The side of a tile, in pixels. */
#define DAPPLE_TILE        8
#define DAPPLE_TILE_PIXELS 64

#define DAPPLE_N_SHADES         4
#define DAPPLE_MAX_SLOTS        16
#define DAPPLE_MAX_SUB_PALETTES 64
#define DAPPLE_MAX_MACHINE_SIDE 2048
#define DAPPLE_MAX_TILE_LIMIT   2048

/* Of all that is converted at a time. */
#define DAPPLE_MAX_MACHINE_PIXELS ((gsize) 2048 * 2048)

/* What GB Studio's sprites are drawn on. */
#define DAPPLE_GB_STUDIO_KEY 0x65ff00

typedef enum
{
  DAPPLE_MACHINE_NONE,
  DAPPLE_MACHINE_GAMEBOY,
  DAPPLE_MACHINE_GAMEBOY_COLOR,
  DAPPLE_MACHINE_GB_STUDIO,
  DAPPLE_MACHINE_GB_STUDIO_COLOR,
  DAPPLE_MACHINE_NES,
  DAPPLE_MACHINE_SNES,
  DAPPLE_MACHINE_MEGA_DRIVE,
  DAPPLE_MACHINE_ZX_SPECTRUM,
  DAPPLE_MACHINE_CUSTOM,
} DappleMachineKind;

/* Where the colours of the sub-palettes come from. */
typedef enum
{
  DAPPLE_COLORS_SHADES, /* `palette` is the only sub-palette */
  DAPPLE_COLORS_MASTER, /* any of `palette` */
  DAPPLE_COLORS_DEPTH,  /* any with that many bits in a channel */
  DAPPLE_COLORS_SCREEN, /* the same, as a Game Boy Color's screen shows them */
  DAPPLE_COLORS_NES,
  DAPPLE_COLORS_SPECTRUM, /* each legal pair is a sub-palette */
} DappleColorSource;

typedef struct
{
  DappleMachineKind kind;

  /* All the pixels of an area use one sub-palette. */
  gint area_width, area_height;
  gint n_palettes;
  gint n_slots;

  gboolean          shares_color; /* slot 0 is the same in all */
  DappleColorSource colors;
  gint              depth;

  gint     max_tiles; /* 0 for no limit */
  gboolean flips;     /* a mirrored tile costs nothing */

  gint screen_width, screen_height;

  /* 0 where the machine has no limit of its own. */
  gint min_width, min_height;
  gint max_width, max_height;
  gint max_places;

  /* Games keep these sub-palettes and the tiles over @max_tiles for other
   * things, but finished art that needs them gets them.
   */
  gint n_reserved;
  gint max_art_tiles;
} DappleMachine;

/* Any but `none` and `custom`. */
const DappleMachine *dapple_machine_get (DappleMachineKind kind);

/* Whether sub-palettes are chosen for the picture, so that some can be kept. */
static inline gboolean
dapple_machine_can_lock (const DappleMachine *machine)
{
  return machine->colors != DAPPLE_COLORS_SHADES &&
         machine->colors != DAPPLE_COLORS_SPECTRUM;
}

static inline gboolean
dapple_machine_is_gb_studio (DappleMachineKind kind)
{
  return kind == DAPPLE_MACHINE_GB_STUDIO ||
         kind == DAPPLE_MACHINE_GB_STUDIO_COLOR;
}

/* A NES sprite has a sub-palette for each tile. Finished art may need that, but
 * others keep to the areas of a screen, and so can be used as either. Returns
 * whether the @machine changed.
 */
static inline gboolean
dapple_machine_free_sprite_areas (DappleMachine *machine)
{
  if (machine->kind != DAPPLE_MACHINE_NES || machine->area_width == DAPPLE_TILE)
    return FALSE;

  machine->area_width = machine->area_height = DAPPLE_TILE;

  return TRUE;
}

/* A sprite may be smaller than the machine's screen. */
gboolean dapple_machine_check_size (const DappleMachine *machine,
                                    gboolean             is_sprite,
                                    gint                 width,
                                    gint                 height,
                                    GError             **error);

gboolean dapple_machine_check_layers (gint     width,
                                      gint     height,
                                      gint     n_layers,
                                      GError **error);

/* Whether a @layer on its @canvas is a figure on a clear backdrop. Unless it is
 * NULL, the @key counts as clear, and alpha does not.
 */
gboolean dapple_layer_is_figure (const DappleView    *layer,
                                 DappleRect           canvas,
                                 const DappleMachine *machine,
                                 const DappleColor   *key);

/* The NES makes a television's signal, and each emulator has its own RGB.
 * Dapple's own spelling is the first.
 */
#define DAPPLE_N_NES_SPELLINGS 6

/* Entry for entry, the spellings are the same codes. */
void dapple_nes_get_palette (gint spelling, DapplePalette *palette);

/* The code that is safe to write for a colour in Dapple's spelling. */
guint8 dapple_nes_get_code (DappleColor color);

/* Bits 0 to 2 of @code are blue, red and green, and bit 3 is brightness. */
DappleColor dapple_spectrum_get_color (gint code);
