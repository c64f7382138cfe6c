/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/shades.h"

#define N_SHADES 4

DappleColor
dapple_shades_get_gb_studio (const DappleTiled *tiled, gint slot)
{
  static const guint32 background[N_SHADES] = { 0xe0f8cf, 0x86c06c, 0x306850,
                                                0x071821 };
  static const guint32 sprite[N_SHADES] = { 0x65ff00, 0xe0f8cf, 0x86c06c,
                                            0x071821 };

  return dapple_color_unpack (
      (tiled->is_transparent ? sprite : background)[slot]);
}

/* It reads a slot from green alone. */
static gint
read_as_gb_studio (const DappleTiled *tiled, DappleColor color)
{
  return (color.g < 205) + (color.g < 130) +
         (tiled->is_transparent || color.g < 65);
}

/* The distinct colours, the lightest first. Returns their number. */
static gint
sort_shades (const DapplePalette *palette, DappleColor *shades)
{
  guint16 entries[DAPPLE_MAX_COLORS];
  gint    n_shades = dapple_palette_list_distinct (palette, entries);

  for (gint i = 0; i < n_shades; i++)
    {
      DappleColor color = palette->colors[entries[i]];
      gint        at = i;

      for (; at > 0 && dapple_color_get_luma (shades[at - 1]) <
                           dapple_color_get_luma (color);
           at--)
        shades[at] = shades[at - 1];

      shades[at] = color;
    }

  return n_shades;
}

/* Counts the pixels that have each shade. Returns whether all have one. */
static gboolean
count_shades (const DappleConversion *conversion,
              const DappleColor      *shades,
              gint                   *counts)
{
  gboolean is_art = TRUE;

  for (gint place = 0; place < conversion->tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
      {
        guint32 rgb =
            dapple_color_pack (conversion->source[place].pixels[i].color);
        gint shade = 0;

        if (! conversion->source[place].pixels[i].alpha)
          continue;

        while (shade < N_SHADES && dapple_color_pack (shades[shade]) != rgb)
          shade++;

        if (shade < N_SHADES)
          counts[shade]++;
        else
          is_art = FALSE;
      }

  return is_art;
}

/* Transparency takes a slot. The shade to go is a skipped one, or one that the
 * art lacks, or else the dark grey, as is usual in sprites.
 */
static void
drop_shade (DappleConversion *conversion,
            DappleColor      *shades,
            const gint       *counts)
{
  gint          dropped = 2;
  DapplePalette skipped = { 0 };

  for (gint i = 0; conversion->is_art && i < N_SHADES; i++)
    if (counts[i] < counts[dropped])
      dropped = i;

  conversion->is_art &= counts[dropped] == 0;

  for (gint i = 0; i < N_SHADES; i++)
    if (dapple_palette_find (&conversion->usable, shades[i]) < 0)
      dropped = i;

  for (gint i = 0; i < N_SHADES; i++)
    if (i == dropped ||
        dapple_palette_find (&conversion->usable, shades[i]) < 0)
      skipped.colors[skipped.n_colors++] = shades[i];

  g_free (conversion->settings.skip_colors);
  conversion->settings.skip_colors = dapple_palette_to_hex (&skipped);

  for (gint i = dropped; i < N_SHADES - 1; i++)
    shades[i] = shades[i + 1];
}

void
dapple_shades_arrange (DappleConversion *conversion)
{
  /* Fewer shades keep the ends of the range. */
  static const guint8 spread[N_SHADES][N_SHADES] = {
    { 0, 0, 0, 0 }, { 0, 0, 0, 1 }, { 0, 1, 1, 2 }, { 0, 1, 2, 3 }
  };
  static const guint8 behind_clear[N_SHADES - 1][N_SHADES] = { { 0, 0, 0, 0 },
                                                               { 0, 0, 0, 1 },
                                                               { 0, 0, 1, 2 } };

  const DappleSettings *settings = &conversion->settings;
  const DapplePalette  *palette = &conversion->resources.palette;
  DappleTiled          *tiled = conversion->tiled;
  DappleColor          *colors = tiled->palettes[0].colors;
  DappleColor           shades[N_SHADES] = { 0 };
  gint                  counts[N_SHADES] = { 0 };
  gint                  n_shades = sort_shades (palette, shades);

  for (gint i = n_shades; i < N_SHADES; i++)
    shades[i] = shades[0];

  conversion->is_art = count_shades (conversion, shades, counts) &&
                       ! settings->reverse &&
                       settings->order != DAPPLE_ORDER_FILE &&
                       conversion->usable.n_colors == palette->n_colors;

  if (tiled->is_transparent && n_shades == N_SHADES)
    {
      drop_shade (conversion, shades, counts);
      n_shades--;
    }

  for (gint slot = 0; slot < N_SHADES; slot++)
    colors[slot] =
        shades[tiled->is_transparent ? behind_clear[n_shades - 1][slot] :
                                       spread[n_shades - 1][slot]];

  for (gint slot = N_SHADES - 1;
       slot >= dapple_conversion_get_first_slot (conversion); slot--)
    for (gint i = 0; i < palette->n_colors; i++)
      if (dapple_color_pack (palette->colors[i]) ==
          dapple_color_pack (colors[slot]))
        conversion->slots[i] = (guint8) slot;
}

void
dapple_shades_suit_gb_studio (DappleTiled *tiled)
{
  DappleColor *colors = tiled->palettes[0].colors;
  gint         first = tiled->is_transparent ? 1 : 0;
  gboolean     is_read_right = TRUE;

  for (gint slot = first; slot < N_SHADES; slot++)
    if (slot == first || dapple_color_pack (colors[slot]) !=
                             dapple_color_pack (colors[slot - 1]))
      is_read_right &= read_as_gb_studio (tiled, colors[slot]) == slot;

  for (gint slot = 0; slot < N_SHADES; slot++)
    if (! is_read_right || slot < first)
      colors[slot] = dapple_shades_get_gb_studio (tiled, slot);
}
