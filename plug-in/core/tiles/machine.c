/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/machine.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* The first black, $0D, is below the level that a television expects. */
#define NES_BLACK 0x0f

#define GB_STUDIO_SIZES 160, 144, 2040, 2040
#define ANY_SIZE        0, 0, 0, 0

/* clang-format off */
static const DappleMachine machines[] = {
  /* Area, sub-palettes, slots, shared colour;
   * colours, depth, tiles, flips, screen, least and greatest size.
   */
  { DAPPLE_MACHINE_GAMEBOY,          8,  8,  1,  4, FALSE,
    DAPPLE_COLORS_SHADES,   0,  256, FALSE, 160, 144, ANY_SIZE },
  { DAPPLE_MACHINE_GAMEBOY_COLOR,    8,  8,  8,  4, FALSE,
    DAPPLE_COLORS_DEPTH,    5,  512, TRUE,  160, 144, ANY_SIZE },
  { DAPPLE_MACHINE_GB_STUDIO,        8,  8,  1,  4, FALSE,
    DAPPLE_COLORS_SHADES,   0,  192, FALSE, 160, 144, GB_STUDIO_SIZES },
  { DAPPLE_MACHINE_GB_STUDIO_COLOR,  8,  8,  7,  4, FALSE,
    DAPPLE_COLORS_SCREEN,   5,  192, FALSE, 160, 144, GB_STUDIO_SIZES },
  { DAPPLE_MACHINE_NES,             16, 16,  4,  4, TRUE,
    DAPPLE_COLORS_NES,      0,  256, FALSE, 256, 240, ANY_SIZE },
  { DAPPLE_MACHINE_SNES,             8,  8,  8, 16, TRUE,
    DAPPLE_COLORS_DEPTH,    5, 1024, TRUE,  256, 224, ANY_SIZE },
  { DAPPLE_MACHINE_MEGA_DRIVE,       8,  8,  4, 16, TRUE,
    DAPPLE_COLORS_DEPTH,    3, 1400, TRUE,  320, 224, ANY_SIZE },
  { DAPPLE_MACHINE_ZX_SPECTRUM,      8,  8, 56,  2, FALSE,
    DAPPLE_COLORS_SPECTRUM, 0,    0, FALSE, 256, 192, 256, 192, 256, 192 },
};
/* clang-format on */

static const guint32 nes_colors[64] = {
  0x7c7c7c, 0x0000fc, 0x0000bc, 0x4428bc, 0x940084, 0xa80020, 0xa81000,
  0x881400, 0x503000, 0x007800, 0x006800, 0x005800, 0x004058, 0x000000,
  0x000000, 0x000000, 0xbcbcbc, 0x0078f8, 0x0058f8, 0x6844fc, 0xd800cc,
  0xe40058, 0xf83800, 0xe45c10, 0xac7c00, 0x00b800, 0x00a800, 0x00a844,
  0x008888, 0x000000, 0x000000, 0x000000, 0xf8f8f8, 0x3cbcfc, 0x6888fc,
  0x9878f8, 0xf878f8, 0xf85898, 0xf87858, 0xfca044, 0xf8b800, 0xb8f818,
  0x58d854, 0x58f898, 0x00e8d8, 0x787878, 0x000000, 0x000000, 0xfcfcfc,
  0xa4e4fc, 0xb8b8f8, 0xd8b8f8, 0xf8b8f8, 0xf8a4c0, 0xf0d0b0, 0xfce0a8,
  0xf8d878, 0xd8f878, 0xb8f8b8, 0xb8f8d8, 0x00fcfc, 0xf8d8f8, 0x000000,
  0x000000,
};

const DappleMachine *
dapple_machine_get (DappleMachineKind kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (machines); i++)
    if (machines[i].kind == kind)
      return &machines[i];

  g_return_val_if_reached (machines);
}

gboolean
dapple_machine_check_size (const DappleMachine *machine,
                           gboolean             is_sprite,
                           gint                 width,
                           gint                 height,
                           GError             **error)
{
  gint     max_width = machine->max_width ? machine->max_width :
                                            DAPPLE_MAX_MACHINE_SIDE;
  gint     max_height = machine->max_height ? machine->max_height :
                                              DAPPLE_MAX_MACHINE_SIDE;
  gboolean is_fixed = machine->min_width == max_width;
  gint     scale = is_sprite && ! is_fixed ? 0 : 1;
  gint     min_width = MAX (machine->min_width * scale, DAPPLE_TILE);
  gint     min_height = MAX (machine->min_height * scale, DAPPLE_TILE);
  gint     good_width = width / DAPPLE_TILE * DAPPLE_TILE;
  gint     good_height = height / DAPPLE_TILE * DAPPLE_TILE;

  good_width = CLAMP (good_width, min_width, max_width);
  good_height = CLAMP (good_height, min_height, max_height);

  if (width == good_width && height == good_height)
    return TRUE;

  /* So large a picture is a painting or a photograph, and not a map. */
  if ((width > max_width || height > max_height) && machine->screen_width > 0)
    {
      good_width = machine->screen_width;
      good_height = machine->screen_height;
    }

  if (is_fixed)
    return dapple_fail_at (
        error, "machine", DAPPLE_ERROR_LIMIT,
        _("The picture is %d × %d, but this machine’s screen is %d × %d. Set "
          "“width” and “height” to that, and “fit” to “crop”."),
        width, height, good_width, good_height);

  return dapple_fail_at (
      error, "machine", DAPPLE_ERROR_LIMIT,
      _("The picture is %d × %d, but this machine takes multiples of 8 from "
        "%d × %d to %d × %d. Set “width” and “height”, for example to %d and "
        "%d, and “fit” to “crop”."),
      width, height, min_width, min_height, max_width, max_height, good_width,
      good_height);
}

void
dapple_nes_get_palette (DapplePalette *palette)
{
  palette->n_colors = G_N_ELEMENTS (nes_colors);

  for (gint i = 0; i < palette->n_colors; i++)
    palette->colors[i] = dapple_color_unpack (nes_colors[i]);
}

guint8
dapple_nes_get_code (DappleColor color)
{
  guint32 rgb = dapple_color_pack (color);

  for (gsize code = 0; rgb != 0 && code < G_N_ELEMENTS (nes_colors); code++)
    if (nes_colors[code] == rgb)
      return (guint8) code;

  return NES_BLACK;
}

DappleColor
dapple_spectrum_get_color (gint code)
{
  guint8 level = code & 8 ? 0xff : 0xd7;

  return (DappleColor) { code & 2 ? level : 0, code & 4 ? level : 0,
                         code & 1 ? level : 0 };
}
