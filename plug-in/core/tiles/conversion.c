/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/conversion.h"

#include "core/picture.h"

/* The most that a channel varies in a smooth tile. */
#define SMOOTH 24

G_STATIC_ASSERT (sizeof (DappleTilePixels) == (gsize) 4 * DAPPLE_TILE_PIXELS);

static void
forget_plans (DappleConversion *conversion)
{
  for (gint i = 0; i < DAPPLE_MAX_SUB_PALETTES; i++)
    g_clear_pointer (&conversion->plans[i], dapple_plan_unref);
}

void
dapple_conversion_clear (DappleConversion *conversion)
{
  forget_plans (conversion);
  dapple_settings_clear (&conversion->settings);
  g_clear_pointer (&conversion->tiled, dapple_tiled_unref);
  g_clear_pointer (&conversion->places, g_free);
  g_clear_pointer (&conversion->source, g_free);
}

void
dapple_conversion_stop_dots (DappleConversion *conversion)
{
  conversion->is_flat = TRUE;
  conversion->settings.mapping = DAPPLE_MAPPING_COLOR;
  conversion->settings.pattern = DAPPLE_PATTERN_NONE;
  conversion->settings.pixel_size = 1;
  conversion->settings.bias = 0;
  conversion->resources.source_palette.n_colors = 0;
}

gboolean
dapple_tile_is_smooth (const DappleTilePixels *tile)
{
  const guint8 *bytes = (const guint8 *) tile;

  for (gsize i = 0; i < sizeof *tile; i++)
    if (ABS (bytes[i] - bytes[i % 4]) >= SMOOTH)
      return FALSE;

  return TRUE;
}

/* A pattern that does not repeat with the tiles would be broken by copies of a
 * smooth one. So that has twins only at its own place in other layers.
 */
gint *
dapple_conversion_find_twins (const DappleConversion *conversion,
                              const DappleTilePixels *pixels)
{
  const DappleSettings *settings = &conversion->settings;
  gint                  count = conversion->tiled->n_places;
  gint                 *twins = g_new (gint, count);
  g_autofree gint      *keys = g_new0 (gint, 4 * (gsize) count);
  gboolean repeats = settings->pixel_size == 1 && settings->cell_width == 0 &&
                     settings->cell_height == 0 &&
                     (settings->pattern == DAPPLE_PATTERN_NONE ||
                      (settings->pattern == DAPPLE_PATTERN_BAYER &&
                       settings->bayer_size <= DAPPLE_BAYER_8X8));

  dapple_number_distinct (pixels, sizeof *pixels, count, NULL, twins);

  for (gint place = 0, *key = keys; place < count; place++, key += 4)
    {
      key[0] = twins[place];
      key[1] = conversion->tiled->choices[place];
      if (! repeats && dapple_tile_is_smooth (&pixels[place]))
        {
          key[2] = conversion->places[place].column;
          key[3] = conversion->places[place].row;
        }
    }

  dapple_number_distinct (keys, 4 * sizeof *keys, count, NULL, twins);

  return twins;
}

const DapplePlan *
dapple_conversion_get_plan (DappleConversion *conversion, gint number)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  const DappleColor   *colors = conversion->tiled->palettes[number].colors;
  DapplePalette       *palette = &conversion->resources.palette;
  gint                 first = dapple_conversion_get_first_slot (conversion);

  if (conversion->plans[number])
    return conversion->plans[number];

  /* Shades keep the order of the artist's palette, which settings refer to. */
  if (machine->colors != DAPPLE_COLORS_SHADES)
    for (palette->n_colors = 0; first + palette->n_colors < machine->n_slots;
         palette->n_colors++)
      {
        conversion->slots[palette->n_colors] =
            (guint8) (first + palette->n_colors);
        palette->colors[palette->n_colors] = colors[first + palette->n_colors];
      }

  conversion->plans[number] = dapple_plan_new (&conversion->settings,
                                               &conversion->resources, NULL);

  return conversion->plans[number];
}

/* Of the layer whose places start at @first. */
static void
dither_layer (DappleConversion       *conversion,
              gint                    first,
              const DappleTilePixels *pixels,
              DappleTile             *tiles)
{
  const DapplePlace *places = conversion->places;
  gint               end = first + dapple_place_count_layer (&places[first]);
  DappleRect         rect = places[first].picture->layers[0].rect;
  g_auto (DappleOwnedView) source = dapple_view_new (rect, DAPPLE_FORMAT_RGBA8);
  g_auto (DappleOwnedView) result = dapple_view_new (rect,
                                                     DAPPLE_FORMAT_INDEX_ALPHA);
  g_auto (DappleOwnedView) map = dapple_view_new (rect,
                                                  DAPPLE_FORMAT_THRESHOLD);
  DappleSheet             *sheets[DAPPLE_MAX_SUB_PALETTES] = { NULL };

  for (gint place = first; place < end; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
      {
        *(DappleRgba *) dapple_place_find_pixel (&places[place], &source,
                                                 i) = pixels[place].pixels[i];
        *(guint16 *) dapple_place_find_pixel (&places[place], &map, i) =
            conversion->tiled->choices[place];
      }

  for (gint place = first; place < end; place++)
    {
      gint number = conversion->tiled->choices[place];

      if (! sheets[number])
        sheets[number] = dapple_sheet_new_for_view (
            dapple_conversion_get_plan (conversion, number), &source, rect);
    }

  dapple_regions_dither (sheets, DAPPLE_MAX_SUB_PALETTES, map.data,
                         &(DappleViews) { .source = source, .result = result });

  for (gint place = first; place < end; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
      tiles[place].slots[i] =
          pixels[place].pixels[i].alpha ?
              conversion->slots[*(guint8 *) dapple_place_find_pixel (
                  &places[place], &result, i)] :
              0;

  for (gint i = 0; i < DAPPLE_MAX_SUB_PALETTES; i++)
    g_clear_pointer (&sheets[i], dapple_sheet_free);
}

void
dapple_conversion_dither (DappleConversion       *conversion,
                          const DappleTilePixels *pixels,
                          DappleTile             *tiles)
{
  g_autofree gint *twins = dapple_conversion_find_twins (conversion, pixels);

  for (gint first = 0; first < conversion->tiled->n_places;
       first += dapple_place_count_layer (&conversion->places[first]))
    {
      if (dapple_prepared_give_cells (conversion->places[first].picture,
                                      &conversion->settings))
        forget_plans (conversion);

      dither_layer (conversion, first, pixels, tiles);
    }

  for (gint place = 0; place < conversion->tiled->n_places; place++)
    tiles[place] = tiles[twins[place]];
}
