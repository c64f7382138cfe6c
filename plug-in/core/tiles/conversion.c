/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/conversion.h"

#include "core/picture.h"

G_STATIC_ASSERT (sizeof (DappleTilePixels) == (gsize) 4 * DAPPLE_TILE_PIXELS);

/* Where pixel @i of a place lies in a view of the whole picture. */
static guint8 *
find_pixel (const DappleConversion *conversion,
            const DappleView       *view,
            gint                    place,
            gint                    i)
{
  gint columns = conversion->tiled->columns;

  return dapple_view_at (
      view, view->rect.x + place % columns * DAPPLE_TILE + i % DAPPLE_TILE,
      view->rect.y + place / columns * DAPPLE_TILE + i / DAPPLE_TILE);
}

const DapplePlan *
dapple_conversion_get_plan (DappleConversion *conversion, gint number)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  DapplePalette       *palette = &conversion->resources.palette;

  if (conversion->plans[number])
    return conversion->plans[number];

  /* Shades keep the order of the artist's palette, which settings refer to. */
  if (machine->colors != DAPPLE_COLORS_SHADES)
    {
      palette->n_colors = 0;

      for (gint slot = dapple_conversion_get_first_slot (conversion);
           slot < machine->n_slots; slot++)
        {
          conversion->slots[palette->n_colors] = (guint8) slot;
          palette->colors[palette->n_colors++] =
              conversion->tiled->palettes[number].colors[slot];
        }
    }

  conversion->plans[number] = dapple_plan_new (&conversion->settings,
                                               &conversion->resources, NULL);

  return conversion->plans[number];
}

/* Each sub-palette goes over the whole picture. Patterns, cells and diffused
 * error then run on across the borders of tiles.
 */
void
dapple_conversion_dither (DappleConversion       *conversion,
                          const DappleTilePixels *pixels,
                          DappleTile             *tiles)
{
  const DappleTiled       *tiled = conversion->tiled;
  g_auto (DappleOwnedView) source = dapple_view_new (conversion->rect,
                                                     DAPPLE_FORMAT_RGBA8);
  g_auto (DappleOwnedView) result = dapple_view_new (conversion->rect,
                                                     DAPPLE_FORMAT_INDEX_ALPHA);

  for (gint place = 0; place < tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i += DAPPLE_TILE)
      memcpy (find_pixel (conversion, &source, place, i),
              &pixels[place].pixels[i],
              sizeof (DappleTilePixels) / DAPPLE_TILE);

  for (gint number = 0; number < tiled->machine.n_palettes; number++)
    {
      if (! dapple_tiled_uses_palette (tiled, number))
        continue;

      dapple_dither_whole (
          dapple_conversion_get_plan (conversion, number),
          &(DappleViews) { .source = source, .result = result }, NULL);

      for (gint place = 0; place < tiled->n_places; place++)
        for (gint i = 0;
             tiled->choices[place] == number && i < DAPPLE_TILE_PIXELS; i++)
          tiles[place].slots[i] =
              pixels[place].pixels[i].alpha ?
                  conversion
                      ->slots[*find_pixel (conversion, &result, place, i)] :
                  0;
    }
}

void
dapple_conversion_clear (DappleConversion *conversion)
{
  for (gint i = 0; i < DAPPLE_MAX_SUB_PALETTES; i++)
    g_clear_pointer (&conversion->plans[i], dapple_plan_unref);

  dapple_settings_clear (&conversion->settings);
}
