/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/tiled.h"

DappleTiled *
dapple_tiled_new (const DappleTiled *like, gint columns, gint rows)
{
  DappleTiled *tiled = g_atomic_rc_box_new0 (DappleTiled);

  memcpy (tiled, like, offsetof (DappleTiled, columns));
  tiled->columns = columns;
  tiled->rows = rows;
  tiled->n_places = columns * rows;
  tiled->tiles = g_new0 (DappleTile, tiled->n_places);
  tiled->choices = g_new0 (guint8, tiled->n_places);
  tiled->changed = g_new0 (guint8, tiled->n_places);
  tiled->spared = g_new0 (guint8, tiled->n_places);
  tiled->numbers = g_new0 (gint, tiled->n_places);

  return tiled;
}

DappleTiled *
dapple_tiled_ref (DappleTiled *tiled)
{
  return g_atomic_rc_box_acquire (tiled);
}

static void
tiled_clear (gpointer data)
{
  DappleTiled *tiled = data;

  g_free (tiled->tiles);
  g_free (tiled->choices);
  g_free (tiled->changed);
  g_free (tiled->spared);
  g_free (tiled->numbers);
  g_clear_pointer (&tiled->bank, dapple_tiled_unref);
}

void
dapple_tiled_unref (DappleTiled *tiled)
{
  g_atomic_rc_box_release_full (tiled, tiled_clear);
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

gboolean
dapple_tiled_has_locks (const DappleTiled *tiled)
{
  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    if (tiled->palettes[i].n_locked > 0)
      return TRUE;

  return FALSE;
}

DappleTile
dapple_tile_flip (const DappleTile *tile, gint flip)
{
  DappleTile flipped;

  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    flipped.slots[i] = tile->slots[dapple_flip_pixel (i, flip)];

  return flipped;
}

DappleTile
dapple_tile_normalize (const DappleTile *tile, const DappleMachine *machine)
{
  DappleTile least = *tile;

  for (gint flip = 1; machine->flips && flip < DAPPLE_N_FLIPS; flip++)
    {
      DappleTile flipped = dapple_tile_flip (tile, flip);

      if (memcmp (&flipped, &least, sizeof least) < 0)
        least = flipped;
    }

  return least;
}

gint
dapple_number_distinct (gconstpointer keys,
                        gsize         size,
                        gint          count,
                        gint         *numbers,
                        gint         *firsts)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (
      g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (gint i = 0; i < count; i++)
    {
      GBytes *key = g_bytes_new_static ((const guint8 *) keys + i * size, size);
      gpointer found = g_hash_table_lookup (seen, key); /* from 1 */
      gint     first = found ? GPOINTER_TO_INT (found) - 1 : i;

      if (numbers)
        numbers[i] = found ? numbers[first] : (gint) g_hash_table_size (seen);
      if (firsts)
        firsts[i] = first;

      g_hash_table_insert (seen, key, GINT_TO_POINTER (first + 1));
    }

  return (gint) g_hash_table_size (seen);
}

gint
dapple_number_tiles (const DappleMachine *machine,
                     const DappleTile    *tiles,
                     gint                 count,
                     gint                *numbers)
{
  g_autofree DappleTile *keys = g_new (DappleTile, count);

  for (gint i = 0; i < count; i++)
    keys[i] = dapple_tile_normalize (&tiles[i], machine);

  return dapple_number_distinct (keys, sizeof *keys, count, numbers, NULL);
}
