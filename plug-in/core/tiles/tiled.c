/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/tiled.h"

DappleTiled *
dapple_tiled_new (const DappleMachine *machine, gint width, gint height)
{
  DappleTiled *tiled = g_new0 (DappleTiled, 1);

  tiled->machine = *machine;
  tiled->columns = width / DAPPLE_TILE;
  tiled->rows = height / DAPPLE_TILE;
  tiled->n_places = tiled->columns * tiled->rows;
  tiled->tiles = g_new0 (DappleTile, tiled->n_places);
  tiled->choices = g_new0 (guint8, tiled->n_places);
  tiled->changed = g_new0 (guint8, tiled->n_places);
  tiled->spared = g_new0 (guint8, tiled->n_places);

  return tiled;
}

void
dapple_tiled_free (DappleTiled *tiled)
{
  g_free (tiled->tiles);
  g_free (tiled->choices);
  g_free (tiled->changed);
  g_free (tiled->spared);
  g_free (tiled);
}

void
dapple_tiled_get_palette (const DappleTiled *tiled, DapplePalette *palette)
{
  palette->n_colors = 0;

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    for (gint slot = 0; slot < tiled->machine.n_slots; slot++)
      palette->colors[palette->n_colors++] = tiled->palettes[i].colors[slot];
}

gint
dapple_tiled_get_index (const DappleTiled *tiled, gint x, gint y)
{
  gint place = y / DAPPLE_TILE * tiled->columns + x / DAPPLE_TILE;

  return tiled->choices[place] * tiled->machine.n_slots +
         tiled->tiles[place]
             .slots[y % DAPPLE_TILE * DAPPLE_TILE + x % DAPPLE_TILE];
}

gboolean
dapple_tiled_uses_palette (const DappleTiled *tiled, gint number)
{
  return memchr (tiled->choices, number, tiled->n_places) != NULL;
}

gint
dapple_tiled_count_area_columns (const DappleTiled *tiled)
{
  return (tiled->columns - 1) * DAPPLE_TILE / tiled->machine.area_width + 1;
}

gint
dapple_tiled_count_areas (const DappleTiled *tiled)
{
  return dapple_tiled_get_area (tiled, tiled->n_places - 1) + 1;
}

gint
dapple_tiled_get_area (const DappleTiled *tiled, gint place)
{
  gint x = place % tiled->columns * DAPPLE_TILE;
  gint y = place / tiled->columns * DAPPLE_TILE;

  return y / tiled->machine.area_height *
             dapple_tiled_count_area_columns (tiled) +
         x / tiled->machine.area_width;
}

DappleTile
dapple_tile_flip (const DappleTile *tile, gint flip)
{
  DappleTile flipped;

  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    flipped.slots[i] = tile->slots[dapple_flip_pixel (i, flip)];

  return flipped;
}

gint
dapple_tiled_number (const DappleTiled *tiled, gint *numbers)
{
  /* The values count from 1, so that none is NULL. */
  g_autoptr (GHashTable) seen = g_hash_table_new_full (
      g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (gint place = 0; place < tiled->n_places; place++)
    {
      DappleTile         least = tiled->tiles[place];
      g_autoptr (GBytes) key = NULL;
      gint               number;

      for (gint flip = 1; tiled->machine.flips && flip < DAPPLE_N_FLIPS; flip++)
        {
          DappleTile flipped = dapple_tile_flip (&tiled->tiles[place], flip);

          if (memcmp (&flipped, &least, sizeof least) < 0)
            least = flipped;
        }

      key = g_bytes_new (&least, sizeof least);
      number = GPOINTER_TO_INT (g_hash_table_lookup (seen, key));
      if (number == 0)
        {
          number = (gint) g_hash_table_size (seen) + 1;
          g_hash_table_insert (seen, g_steal_pointer (&key),
                               GINT_TO_POINTER (number));
        }

      if (numbers)
        numbers[place] = number - 1;
    }

  return (gint) g_hash_table_size (seen);
}
