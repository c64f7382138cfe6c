/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The order of the colours in sub-palettes. */

#include "core/tiles/conversion.h"

/* Every order of this many slots is tried, two bits to a slot. */
#define MAX_SLOTS 4
#define N_ORDERS  256
#define AS_IT_IS  0xe4

/* GB Studio loses one of two slots that have the same colour in a tile, and the
 * tile limit may put any slots together.
 */
static void
part_equal_slots (const DappleConversion *conversion, gint number)
{
  DappleColor  *colors = conversion->tiled->palettes[number].colors;
  gint          n_slots = conversion->tiled->machine.n_slots;
  gint          first = dapple_conversion_get_first_slot (conversion);
  DapplePalette taken = { .n_colors = n_slots - first };

  for (gint slot = dapple_conversion_count_fixed_slots (conversion, number);
       slot < n_slots; slot++)
    {
      memcpy (taken.colors, colors + first, taken.n_colors * sizeof *colors);

      if (first + dapple_palette_find (&taken, colors[slot]) < slot)
        colors[slot] = dapple_legal_step_aside (&conversion->setup->legal,
                                                colors[slot], &taken);
    }
}

/* By lightness, so that a tile looks right in more than one sub-palette. Slots
 * go away from a backdrop, which is mostly dark, and otherwise from light to
 * dark as on a Game Boy.
 */
static void
sort_slots (const DappleConversion *conversion, gint number)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  DappleSubPalette    *palette = &conversion->tiled->palettes[number];
  gint first = dapple_conversion_count_fixed_slots (conversion, number);
  gint sign = machine->shares_color ? 1 : -1;

  for (gint slot = first + 1; slot < machine->n_slots; slot++)
    {
      DappleColor color = palette->colors[slot];
      gint        at = slot;

      for (; at > first &&
             sign * dapple_color_get_luma (palette->colors[at - 1]) >
                 sign * dapple_color_get_luma (color);
           at--)
        palette->colors[at] = palette->colors[at - 1];

      palette->colors[at] = color;
    }
}

void
dapple_slots_sort (DappleConversion *conversion)
{
  for (gint i = 0; i < conversion->tiled->machine.n_palettes; i++)
    {
      DappleSubPalette *palette = &conversion->tiled->palettes[i];

      if (conversion->tiled->machine.colors == DAPPLE_COLORS_SCREEN)
        part_equal_slots (conversion, i);

      sort_slots (conversion, i);
      for (gint slot = palette->n_locked; slot < DAPPLE_MAX_SLOTS; slot++)
        palette->spellings[slot] = palette->colors[slot];
    }
}

static gint
move_slot (gint order, gint slot)
{
  return order >> 2 * slot & 3;
}

static gboolean
is_allowed (gint order, gint n_fixed, gint n_slots)
{
  gint seen = 0;

  for (gint slot = 0; slot < MAX_SLOTS; slot++)
    {
      if ((slot < n_fixed || slot >= n_slots) &&
          move_slot (order, slot) != slot)
        return FALSE;

      seen |= 1 << move_slot (order, slot);
    }

  return seen == (1 << MAX_SLOTS) - 1;
}

static DappleTile
reorder (DappleTile tile, gint order)
{
  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    tile.slots[i] = (guint8) move_slot (order, tile.slots[i]);

  return tile;
}

/* The different tiles of the sub-palettes up to @number, with that in @order.
 */
static gint
count_with (const DappleTiled *tiled, gint number, gint order)
{
  g_autofree DappleTile *tiles = g_new (DappleTile, (guint) tiled->n_places);
  gint                   count = 0;

  for (gint place = 0; place < tiled->n_places; place++)
    if (tiled->choices[place] <= number)
      tiles[count++] = reorder (tiled->tiles[place],
                                tiled->choices[place] == number ? order :
                                                                  AS_IT_IS);

  return dapple_number_tiles (&tiled->machine, tiles, count, NULL);
}

static void
align_palette (DappleConversion *conversion, gint number)
{
  DappleTiled           *tiled = conversion->tiled;
  const DappleSubPalette before = tiled->palettes[number];
  gint                   best = AS_IT_IS;
  gint                   least = count_with (tiled, number, best);

  for (gint order = 0;
       order < N_ORDERS && ! dapple_conversion_is_stopped (conversion); order++)
    if (is_allowed (order,
                    dapple_conversion_count_fixed_slots (conversion, number),
                    tiled->machine.n_slots))
      {
        gint count = count_with (tiled, number, order);

        if (count < least)
          {
            least = count;
            best = order;
          }
      }

  for (gint slot = 0; slot < tiled->machine.n_slots; slot++)
    tiled->palettes[number].colors[move_slot (best, slot)] =
        before.colors[slot];

  for (gint place = 0; place < tiled->n_places; place++)
    if (tiled->choices[place] == number)
      tiled->tiles[place] = reorder (tiled->tiles[place], best);
}

void
dapple_slots_align (DappleConversion *conversion)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  gint n_tiles = dapple_number_tiles (machine, conversion->tiled->tiles,
                                      conversion->tiled->n_places, NULL);

  if (machine->n_slots > MAX_SLOTS || n_tiles <= machine->max_tiles ||
      n_tiles > machine->max_tiles * machine->n_palettes)
    return;

  for (gint number = 1; number < machine->n_palettes; number++)
    align_palette (conversion, number);
}
