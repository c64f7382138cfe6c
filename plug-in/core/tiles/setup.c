/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/setup.h"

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
    machine.max_tiles = options->max_tiles;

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

/* Splits at semicolons and at the ends of lines. One of each in a row is a
 * single break.
 */
static GStrv
split_list (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);

  return g_regex_split_simple ("\\s*;\\s*|\\R\\s*", g_strstrip (valid), 0, 0);
}

static gboolean
share_first_color (DappleSetup *setup, GError **error)
{
  const DappleSubPalette *first = NULL;

  for (gint i = 0; i < setup->machine.n_palettes; i++)
    {
      const DappleSubPalette *lock = &setup->locks[i];

      if (lock->n_locked == 0)
        continue;

      first = first ? first : lock;
      if (dapple_color_pack (first->colors[0]) !=
          dapple_color_pack (lock->colors[0]))
        return dapple_fail (
            error, DAPPLE_ERROR_INVALID,
            _("This machine’s sub-palettes share their first colour. Start "
              "each with %06x."),
            dapple_color_pack (first->colors[0]));
    }

  for (gint i = 0; first && i < setup->machine.n_palettes; i++)
    if (setup->locks[i].n_locked == 0)
      setup->locks[i] = (DappleSubPalette) { { first->colors[0] }, 1 };

  return TRUE;
}

static gboolean
parse_locks (DappleSetup *setup, const gchar *text, GError **error)
{
  const DappleMachine *machine = &setup->machine;
  g_auto (GStrv)       lists = split_list (text);

  for (gint i = 0; lists[i]; i++)
    {
      DapplePalette given;

      if (! *lists[i])
        continue;

      if (! dapple_palette_parse_hex (&given, lists[i], error))
        return FALSE;

      if (i >= machine->n_palettes || given.n_colors > machine->n_slots)
        return dapple_fail (
            error, DAPPLE_ERROR_LIMIT,
            _("“sub-palettes” is too long: this machine has %d of %d colours "
              "each. Put a semicolon after each, and remove the rest."),
            machine->n_palettes, machine->n_slots);

      setup->locks[i].n_locked = given.n_colors;
      for (gint slot = 0; slot < given.n_colors; slot++)
        setup->locks[i].colors[slot] = dapple_legal_snap (&setup->legal,
                                                          given.colors[slot]);
    }

  return ! machine->shares_color || share_first_color (setup, error);
}

GArray *
dapple_spare_parse (const gchar *text, GError **error)
{
  g_auto (GStrv)     lists = split_list (text);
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
        {
          g_set_error (
              error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
              _("“%s” is not a rectangle to spare. Give x, y, width and height "
                "in whole pixels, such as “48 16 64 64”."),
              lists[i]);
          return NULL;
        }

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

static gboolean
check_machine (const DappleMachine *machine,
               const DapplePalette *palette,
               GError             **error)
{
  gint n_colors = dapple_palette_list_distinct (palette, NULL);

  if (machine->area_width % DAPPLE_TILE || machine->area_height % DAPPLE_TILE)
    return dapple_fail_at (
        error,
        machine->area_width % DAPPLE_TILE ? "custom-area-width" :
                                            "custom-area-height",
        DAPPLE_ERROR_INVALID,
        _("An area of %d × %d is not made of whole tiles. Give multiples of "
          "8."),
        machine->area_width, machine->area_height);

  if (machine->colors == DAPPLE_COLORS_SHADES && n_colors > machine->n_slots)
    return dapple_fail_at (
        error, "palette", DAPPLE_ERROR_LIMIT,
        _("This machine shows four shades, but the palette has %d colours. "
          "Choose one such as “gb-studio”, or a colour machine."),
        n_colors);

  return TRUE;
}

DappleSetup *
dapple_setup_new (const DappleMachineOptions *options,
                  const DapplePalette        *palette,
                  GError                    **error)
{
  g_autoptr (DappleSetup) setup = g_new0 (DappleSetup, 1);

  if (! dapple_arguments_check (dapple_machine_table, options, error))
    return NULL;

  setup->machine = dapple_machine_options_get_row (options);
  if (! check_machine (&setup->machine, palette, error))
    return NULL;

  dapple_legal_init (&setup->legal, &setup->machine, palette);

  if (dapple_machine_can_lock (&setup->machine) &&
      ! parse_locks (setup, options->sub_palettes, error))
    dapple_error_set_argument (error, "sub-palettes");
  else if (! (setup->spared = dapple_spare_parse (options->spare, error)))
    dapple_error_set_argument (error, "spare");
  else
    return g_steal_pointer (&setup);

  return NULL;
}

void
dapple_setup_free (DappleSetup *setup)
{
  g_clear_pointer (&setup->spared, g_array_unref);
  g_free (setup);
}
