/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/options.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define MAX_ENTRIES 256

#define NUMBER(...)  DAPPLE_NUMBER (DappleMachineOptions, __VA_ARGS__)
#define BOOLEAN(...) DAPPLE_BOOLEAN (DappleMachineOptions, __VA_ARGS__)
#define TEXT(field)  DAPPLE_TEXT (DappleMachineOptions, field, "")

static const DappleChoice machines[] = {
  { "none", N_("None") },
  { "gameboy", N_("Game Boy") },
  { "gameboy-color", N_("Game Boy Color") },
  { "gb-studio", N_("GB Studio, monochrome") },
  { "gb-studio-color", N_("GB Studio, colour") },
  { "nes", N_("NES") },
  { "snes", N_("SNES") },
  { "mega-drive", N_("Mega Drive") },
  { "zx-spectrum", N_("ZX Spectrum") },
  { "custom", N_("Custom") },
  { 0 },
};

static const DappleChoice purposes[] = {
  { "auto", N_("Automatic") },
  { "screen", N_("Screen") },
  { "sprite", N_("Sprite") },
  { 0 },
};

const DappleArgument dapple_machine_table[] = {
  { "machine", N_("_Machine"),
    N_("The old machine whose limits the result obeys. The monochrome ones "
       "use “palette”, and the others choose their own colours."),
    .revision = DAPPLE_REVISION_0_2,
    DAPPLE_CHOICE (DappleMachineOptions,
                   machine,
                   machines,
                   DAPPLE_MACHINE_NONE) },
  { "max-tiles", N_("_Tile limit"),
    N_("The most different 8 × 8 tiles: -1 for the machine’s own limit, or 0 "
       "for none"),
    .revision = DAPPLE_REVISION_0_2,
    NUMBER (max_tiles, INT, -1, DAPPLE_MAX_TILE_LIMIT, -1) },
  { "sub-palettes", N_("_Locked sub-palettes"),
    N_("Sub-palettes to keep, as hex lists between semicolons. Dapple fills "
       "those that are empty or short."),
    .revision = DAPPLE_REVISION_0_2, TEXT (sub_palettes) },
  { "spare", N_("_Spared area"),
    N_("Rectangles of the result that the tile limit leaves alone, as “x y "
       "width height” between semicolons"),
    .revision = DAPPLE_REVISION_0_2, TEXT (spare) },
  { "custom-area-width", N_("Area _width"),
    N_("For a custom machine, the width of what shares a sub-palette: a "
       "multiple of 8"),
    .revision = DAPPLE_REVISION_0_2, NUMBER (area_width, INT, 8, 64, 8) },
  { "custom-area-height", N_("Area h_eight"),
    N_("For a custom machine, the height of what shares a sub-palette: a "
       "multiple of 8"),
    .revision = DAPPLE_REVISION_0_2, NUMBER (area_height, INT, 8, 64, 8) },
  { "custom-palettes", N_("S_ub-palettes"),
    N_("How many sub-palettes a custom machine has"),
    .revision = DAPPLE_REVISION_0_2, NUMBER (n_palettes, INT, 1, 16, 4) },
  { "custom-colors", N_("Colours _in each"),
    N_("The size of a custom machine’s sub-palettes, with any shared colour"),
    .revision = DAPPLE_REVISION_0_2,
    NUMBER (n_slots, INT, 2, DAPPLE_MAX_SLOTS, 4) },
  { "custom-shared", N_("Share the _first colour"),
    N_("Whether all of a custom machine’s sub-palettes start with one colour"),
    .revision = DAPPLE_REVISION_0_2, BOOLEAN (shares_color, FALSE) },
  { "custom-depth", N_("_Bits in a channel"),
    N_("A custom machine’s bits of red, of green and of blue, or 0 to take "
       "its colours from “palette”"),
    .revision = DAPPLE_REVISION_0_2, NUMBER (depth, INT, 0, 8, 5) },
  { "custom-flips", N_("Mi_rrored tiles are free"),
    N_("Whether a custom machine can flip a tile"),
    .revision = DAPPLE_REVISION_0_2, BOOLEAN (flips, FALSE) },
  { "purpose", N_("Purpose"),
    N_("A sprite gives a slot to transparency, and a screen is opaque. "
       "Automatic takes a figure on a clear or keyed backdrop for a sprite."),
    .revision = DAPPLE_REVISION_0_3,
    DAPPLE_CHOICE (DappleMachineOptions,
                   purpose,
                   purposes,
                   DAPPLE_PURPOSE_AUTO) },
  { 0 },
};

G_STATIC_ASSERT (16 * DAPPLE_MAX_SLOTS <= MAX_ENTRIES);

DappleMachine
dapple_machine_options_get_row (const DappleMachineOptions *options)
{
  DappleMachine machine = {
    .kind = DAPPLE_MACHINE_CUSTOM,
    .area_width = options->area_width,
    .area_height = options->area_height,
    .n_palettes = options->n_palettes,
    .n_slots = options->n_slots,
    .shares_color = options->shares_color,
    .colors = options->depth ? DAPPLE_COLORS_DEPTH : DAPPLE_COLORS_MASTER,
    .depth = options->depth,
    .flips = options->flips,
  };

  if (options->machine != DAPPLE_MACHINE_CUSTOM)
    machine = *dapple_machine_get (options->machine);

  if (options->max_tiles >= 0)
    machine.max_tiles = machine.max_art_tiles = options->max_tiles;

  return machine;
}

gboolean
dapple_machine_options_apply (const DappleMachineOptions *options,
                              const DappleArgument       *row)
{
  DappleMachine machine;

  if (row->offset == offsetof (DappleMachineOptions, machine))
    return TRUE;

  if (options->machine == DAPPLE_MACHINE_NONE)
    return FALSE;

  machine = dapple_machine_options_get_row (options);

  if (row->offset == offsetof (DappleMachineOptions, sub_palettes))
    return dapple_machine_can_lock (&machine);

  if (row->offset == offsetof (DappleMachineOptions, spare))
    return machine.max_tiles > 0;

  return row->offset < offsetof (DappleMachineOptions, area_width) ||
         options->machine == DAPPLE_MACHINE_CUSTOM;
}

gboolean
dapple_settings_get_key_background (const DappleSettings *settings,
                                    DappleColor          *key)
{
  DapplePalette background, skipped;

  if (! dapple_palette_parse_hex (&background, settings->background, NULL) ||
      ! dapple_palette_parse_hex (&skipped, settings->skip_colors, NULL) ||
      background.n_colors != 1 ||
      dapple_palette_find (&skipped, background.colors[0]) < 0)
    return FALSE;

  *key = background.colors[0];

  return TRUE;
}

/* A semicolon at the end of a line is a single break. */
GStrv
dapple_split_list (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);

  return g_regex_split_simple ("\\s*;\\s*|\\R\\s*", g_strstrip (valid), 0, 0);
}

GArray *
dapple_spare_parse (const gchar *text, GError **error)
{
  g_auto (GStrv)     lists = dapple_split_list (text);
  g_autoptr (GArray) rects = g_array_new (FALSE, FALSE, sizeof (DappleRect));

  for (gint i = 0; lists[i]; i++)
    {
      g_auto (GStrv) words = g_regex_split_simple ("[\\s,]+", lists[i], 0, 0);
      gboolean       is_good = g_strv_length (words) == 4;
      gint64         numbers[4];
      DappleRect     rect;

      if (! *lists[i])
        continue;

      for (gint n = 0; is_good && n < 4; n++)
        is_good = g_ascii_string_to_signed (words[n], 10, n < 2 ? 0 : 1,
                                            DAPPLE_MAX_MACHINE_SIDE,
                                            &numbers[n], NULL);

      if (! is_good)
        return dapple_fail_null (
            error, DAPPLE_ERROR_INVALID,
            _("“%s” is not a rectangle to spare. Give x, y, width and height "
              "in whole pixels, such as “48 16 64 64”."),
            lists[i]);

      rect = (DappleRect) { (gint) numbers[0], (gint) numbers[1],
                            (gint) numbers[2], (gint) numbers[3] };
      g_array_append_val (rects, rect);
    }

  return g_steal_pointer (&rects);
}

void
dapple_spare_mark (const GArray *rects, gint columns, gint rows, guint8 *spared)
{
  for (guint i = 0; i < rects->len; i++)
    {
      DappleRect rect = g_array_index (rects, DappleRect, i);
      gint right = MIN ((rect.x + rect.width - 1) / DAPPLE_TILE + 1, columns);
      gint bottom = MIN ((rect.y + rect.height - 1) / DAPPLE_TILE + 1, rows);

      for (gint y = rect.y / DAPPLE_TILE; y < bottom; y++)
        for (gint x = rect.x / DAPPLE_TILE; x < right; x++)
          spared[y * columns + x] = TRUE;
    }
}

/* Each rectangle takes a run of a row, and as many rows below as it can. */
gchar *
dapple_spare_to_text (const guint8 *spared, gint columns, gint rows)
{
  g_autofree guint8 *left = g_memdup2 (spared, (gsize) columns * rows);
  GString           *text = g_string_new (NULL);

  for (gint place = 0; place < columns * rows; place++)
    {
      gint x = place % columns, y = place / columns, width = 0, height = 0;

      while (x + width < columns && left[place + width])
        width++;

      if (width == 0)
        continue;

      for (guint8 *run = left + place;
           y + height < rows && ! memchr (run, 0, width);
           run += columns, height++)
        memset (run, 0, width);

      g_string_append_printf (text, "%s%d %d %d %d", text->len ? "; " : "",
                              x * DAPPLE_TILE, y * DAPPLE_TILE,
                              width * DAPPLE_TILE, height * DAPPLE_TILE);
    }

  return g_string_free (text, FALSE);
}
