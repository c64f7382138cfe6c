/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/writers.h"

#include <glib/gi18n-lib.h>

#include "batch/png-write.h"
#include "core/tiles/machine.h"
#include "core/tiles/tiled.h"

#define NES_COLUMNS        32
#define NES_ROWS           30
#define NES_TILES          256
#define NES_TILE_SIZE      16
#define NES_NAMES_SIZE     960
#define NES_NAMETABLE_SIZE 1024

#define SCR_BITMAP_SIZE 6144
#define SCR_SIZE        6912

typedef struct
{
  const DappleTiled *tiled;
  DappleResolution   resolution;
} Picture;

static GByteArray *
new_zeros (gsize size)
{
  return g_byte_array_new_take (g_malloc0 (size), size);
}

/* One bit of each slot in a row of a tile, with the leftmost highest. */
static guint8
get_plane (const DappleTile *tile, gint row, gint plane)
{
  guint bits = 0;

  for (gint x = 0; x < DAPPLE_TILE; x++)
    bits = bits << 1 | (tile->slots[row * DAPPLE_TILE + x] >> plane & 1);

  return (guint8) bits;
}

static void
get_index_row (gint y, guint8 *row, gconstpointer data)
{
  const DappleTiled *tiled = data;

  for (gint x = 0; x < tiled->columns * DAPPLE_TILE; x++)
    row[x] = (guint8) dapple_tiled_get_index (tiled, x, y);
}

static GByteArray *
encode_png (const Picture *picture, GError **error)
{
  const DappleTiled *tiled = picture->tiled;
  DapplePalette      palette;

  dapple_tiled_get_palette (tiled, &palette);

  return dapple_png_encode (
      &(DapplePngPicture) {
          .width = tiled->columns * DAPPLE_TILE,
          .height = tiled->rows * DAPPLE_TILE,
          .palette = &palette,
          .transparent_index = tiled->is_transparent && ! tiled->has_key ? 0 :
                                                                           -1,
          .sub_palette_size = tiled->machine.n_slots,
          .get_row = get_index_row,
          .data = tiled,
          .resolution = picture->resolution },
      error);
}

/* GB Studio finds the sub-palettes again only if it is told the slots. */
static GByteArray *
encode_mono (const Picture *picture, GError **error)
{
  const DappleTiled *tiled = picture->tiled;
  g_autofree guint8 *choices = g_malloc0 (tiled->n_places);
  DappleTiled        mono = *tiled;

  mono.machine.n_palettes = 1;
  mono.choices = choices;
  for (gint slot = 0; slot < mono.machine.n_slots; slot++)
    mono.palettes[0].colors[slot] = dapple_shades_get_gb_studio (tiled, slot);

  return encode_png (&(Picture) { &mono, picture->resolution }, error);
}

static GByteArray *
encode_hex (const Picture *picture, GError **error G_GNUC_UNUSED)
{
  const DappleTiled *tiled = picture->tiled;
  GString           *text = g_string_new (NULL);
  DapplePalette      palette;

  dapple_tiled_get_palette (tiled, &palette);
  for (gint i = 0; i < palette.n_colors; i++)
    g_string_append_printf (text, "%06x\n",
                            dapple_color_pack (palette.colors[i]));

  return g_bytes_unref_to_array (g_string_free_to_bytes (text));
}

/* An argument for rgbgfx, since a list in hex cannot leave a slot clear. */
static GByteArray *
encode_rgbgfx_colors (const Picture *picture, GError **error G_GNUC_UNUSED)
{
  const DappleTiled *tiled = picture->tiled;
  GString           *text;

  if (! tiled->is_transparent || tiled->has_key)
    return NULL;

  text = g_string_new ("-c ");
  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    {
      g_string_append (text, i > 0 ? ":#none" : "#none");
      for (gint slot = 1; slot < tiled->machine.n_slots; slot++)
        g_string_append_printf (
            text, ",#%06x",
            dapple_color_pack (tiled->palettes[i].colors[slot]));
    }

  return g_bytes_unref_to_array (
      g_string_free_to_bytes (g_string_append_c (text, '\n')));
}

static GByteArray *
encode_nes_codes (const Picture *picture, GError **error G_GNUC_UNUSED)
{
  const DappleTiled *tiled = picture->tiled;
  DapplePalette      palette;
  GByteArray        *bytes;

  dapple_tiled_get_palette (tiled, &palette);
  bytes = new_zeros (palette.n_colors);
  for (gint i = 0; i < palette.n_colors; i++)
    bytes->data[i] = dapple_nes_get_code (palette.colors[i]);

  return bytes;
}

static const DappleTiled *
get_bank (const DappleTiled *tiled)
{
  return tiled->bank ? tiled->bank : tiled;
}

/* It is filled up to whole pattern tables. */
static GByteArray *
encode_chr (const Picture *picture, GError **error G_GNUC_UNUSED)
{
  const DappleTiled *tiled = get_bank (picture->tiled);
  gsize              n_tables = (tiled->n_tiles - 1) / NES_TILES + 1;
  GByteArray        *bytes = new_zeros (n_tables * NES_TILES * NES_TILE_SIZE);

  for (gint place = 0; place < tiled->n_places; place++)
    for (gint i = 0; i < NES_TILE_SIZE; i++)
      bytes->data[tiled->numbers[place] * NES_TILE_SIZE + i] =
          get_plane (&tiled->tiles[place], i % DAPPLE_TILE, i / DAPPLE_TILE);

  return bytes;
}

/* One for each screen that the picture reaches, row by row. A byte cannot name
 * more tiles than one table has, nor an attribute a sprite's small areas.
 */
static GByteArray *
encode_nametables (const Picture *picture, GError **error G_GNUC_UNUSED)
{
  const DappleTiled *tiled = picture->tiled;
  gsize              across = (tiled->columns - 1) / NES_COLUMNS + 1;
  gsize              down = (tiled->rows - 1) / NES_ROWS + 1;
  GByteArray        *bytes;

  if (tiled->is_bank || get_bank (tiled)->n_tiles > NES_TILES ||
      tiled->machine.area_width == DAPPLE_TILE)
    return NULL;

  bytes = new_zeros (across * down * NES_NAMETABLE_SIZE);

  for (gint place = 0; place < tiled->n_places; place++)
    {
      gint    column = place % tiled->columns, row = place / tiled->columns;
      gint    x = column % NES_COLUMNS, y = row % NES_ROWS;
      guint8 *table = bytes->data +
                      (row / NES_ROWS * across + column / NES_COLUMNS) *
                          NES_NAMETABLE_SIZE;

      table[y * NES_COLUMNS + x] = (guint8) tiled->numbers[place];
      table[NES_NAMES_SIZE + y / 4 * 8 + x / 4] |= tiled->choices[place]
                                                   << (2 * (y & 2) + (x & 2));
    }

  return bytes;
}

static guint
get_spectrum_code (DappleColor color)
{
  return (color.b > 0) | (color.r > 0) << 1 | (color.g > 0) << 2;
}

/* Slot 0 is the paper, which is never black and so tells the brightness. */
static GByteArray *
encode_scr (const Picture *picture, GError **error G_GNUC_UNUSED)
{
  const DappleTiled *tiled = picture->tiled;
  GByteArray        *bytes = new_zeros (SCR_SIZE);

  for (gint place = 0; place < tiled->n_places; place++)
    {
      const DappleColor *pair = tiled->palettes[tiled->choices[place]].colors;
      guint is_bright = (pair[0].r | pair[0].g | pair[0].b) == 0xff;

      for (gint row = 0; row < DAPPLE_TILE; row++)
        {
          gint y = place / tiled->columns * DAPPLE_TILE + row;

          bytes->data[(y & 192) << 5 | (y & 7) << 8 | (y & 56) << 2 |
                      place % tiled->columns] = get_plane (&tiled->tiles[place],
                                                           row, 0);
        }

      bytes->data[SCR_BITMAP_SIZE + place] =
          (guint8) (is_bright << 6 | get_spectrum_code (pair[0]) << 3 |
                    get_spectrum_code (pair[1]));
    }

  return bytes;
}

#define FOR(machine) (1u << DAPPLE_MACHINE_##machine)

static const struct
{
  const gchar *suffix;
  guint        machines; /* a bit for each DappleMachineKind */

  /* With NULL and no error, the picture has no such file. */
  GByteArray *(*encode) (const Picture *picture, GError **error);
} writers[] = {
  { ".png", ~0u, encode_png },
  { ".hex", ~FOR (NONE), encode_hex },
  { ".rgbgfx", FOR (GAMEBOY) | FOR (GAMEBOY_COLOR), encode_rgbgfx_colors },
  { ".mono.png", FOR (GB_STUDIO_COLOR), encode_mono },
  { ".pal", FOR (NES), encode_nes_codes },
  { ".chr", FOR (NES), encode_chr },
  { ".nam", FOR (NES), encode_nametables },
  { ".scr", FOR (ZX_SPECTRUM), encode_scr },
};

static void
clear_file (gpointer data)
{
  g_clear_pointer (&((DappleOutputFile *) data)->bytes, g_byte_array_unref);
}

GArray *
dapple_output_files_new (DappleMachineKind machine)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (DappleOutputFile));

  g_array_set_clear_func (files, clear_file);
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    if (writers[i].machines >> machine & 1)
      g_array_append_vals (
          files, &(DappleOutputFile) { .suffix = writers[i].suffix }, 1);

  return files;
}

GArray *
dapple_tiled_encode (const DappleTiled *tiled,
                     DappleResolution   resolution,
                     GError           **error)
{
  g_autoptr (GArray) files = dapple_output_files_new (tiled->machine.kind);
  DappleOutputFile  *file = &g_array_index (files, DappleOutputFile, 0);
  GError            *failure = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (writers) && ! failure; i++)
    if (writers[i].machines >> tiled->machine.kind & 1)
      {
        file->bytes = writers[i].encode (&(Picture) { tiled, resolution },
                                         &failure);
        if (writers[i].encode == encode_nametables && ! tiled->is_bank &&
            get_bank (tiled)->n_tiles > NES_TILES)
          file->why_not = _(
              "These were not written, because a nametable names only 256 tiles. Lower “max-tiles” if they are wanted:");
        file++;
      }

  if (! failure)
    return g_steal_pointer (&files);

  g_propagate_error (error, failure);

  return NULL;
}
