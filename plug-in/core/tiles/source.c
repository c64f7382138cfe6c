/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/source.h"

#include "core/read.h"
#include "core/tiles/art.h"
#include "core/veil.h"

/* Fewer clear pixels than this in a tile of a screen are an accident. */
#define MAX_HOLE 8

static guint8
to_byte (guint16 value)
{
  return (guint8) ((value + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL);
}

static void
read_cell (const DappleReader *reader, const DappleView *result)
{
  const DappleCell    *cell = reader->cell;
  const DapplePalette *palette = dapple_plan_get_palette (reader->plan);
  gboolean             draws = dapple_plan_wants_survey (reader->plan);
  gint size = dapple_plan_get_settings (reader->plan)->pixel_size;
  g_auto (DapplePatch) patch = dapple_reader_read_patch (
      reader, dapple_cell_get_blocks (reader->cell, cell->rect));

  dapple_plan_run_steps (reader->plan, &patch);

  for (gint y = cell->rect.y; y < cell->rect.y + cell->rect.height; y++)
    for (gint x = cell->rect.x; x < cell->rect.x + cell->rect.width; x++)
      {
        gsize place = dapple_rect_get_place (
            patch.rect, dapple_floor_divide (x - cell->origin_x, size),
            dapple_floor_divide (y - cell->origin_y, size));
        DapplePixel pixel = patch.pixels[place];
        guint8     *bytes = dapple_view_at (result, x, y);

        *(DappleColor *) bytes = draws && pixel.a > 0 ?
                                     palette->colors[patch.indices[place]] :
                                     (DappleColor) { to_byte (pixel.r),
                                                     to_byte (pixel.g),
                                                     to_byte (pixel.b) };
        bytes[3] = pixel.a > 0 ? 255 : 0;
      }
}

static DappleView
run_steps (const DapplePlace     *at,
           const DappleSettings  *settings,
           const DappleResources *resources)
{
  DappleViews             views = { .source = at->picture->layers[at->layer],
                                    .guide = at->picture->guides[at->layer],
                                    .result.format = DAPPLE_FORMAT_INDEX_ALPHA };
  DappleRect              rect = views.source.rect;
  DappleView              result = dapple_view_new (rect, DAPPLE_FORMAT_RGBA8);
  g_autoptr (DapplePlan)  plan = dapple_plan_new (settings, resources, NULL);
  g_autoptr (DappleSheet) sheet =
      dapple_sheet_new_for_view (plan, &views.source, rect);
  DappleCell cell = { 0 };

  for (gint y = 0; y < rect.height; y += cell.rect.height)
    for (gint x = 0; x < rect.width; x += cell.rect.width)
      {
        cell = dapple_sheet_get_cell (sheet, x, y);
        read_cell (&(DappleReader) { plan, &cell, &views }, &result);
      }

  return result;
}

/* Round the @figure, which the @given settings have cut and outlined. */
static void
add_veils (const DapplePlace     *at,
           const DappleSettings  *given,
           const DappleResources *resources,
           const DappleView      *figure)
{
  const DappleView        *layer = &at->picture->layers[at->layer];
  DappleSettings           settings = *given;
  g_auto (DappleOwnedView) veils = dapple_find_veils (given, resources, layer,
                                                      layer->rect);
  g_auto (DappleOwnedView) bare = { 0 };
  g_auto (DappleOwnedView) whole = { 0 };

  if (! veils.data)
    return;

  settings.outline = DAPPLE_OUTLINE_NONE;
  bare = run_steps (at, &settings, resources);
  settings.alpha_threshold = 1.0 / 255;
  whole = run_steps (at, &settings, resources);

  for (gsize i = 0; i < dapple_rect_get_area (layer->rect); i++)
    {
      DappleVeil veil = ((guint8 *) veils.data)[i];
      guint8    *bytes = (guint8 *) figure->data + 4 * i;

      if (veil == DAPPLE_VEIL_NONE ||
          bytes[3] > ((guint8 *) bare.data)[4 * i + 3])
        continue;

      memcpy (bytes, (guint8 *) whole.data + 4 * i, sizeof (DappleColor));
      bytes[3] = veil == DAPPLE_VEIL_DOT ? 255 : 0;
    }
}

/* With no drawing to do, only the steps are wanted, and the cheapest mapping.
 */
static DappleView
read_layer (const DappleSetup *setup, const DapplePlace *at)
{
  DappleSettings settings = setup->settings;
  DappleView     result;

  dapple_prepared_give_cells (at->picture, &settings);
  if (settings.mapping != DAPPLE_MAPPING_SPRITE)
    {
      settings.mapping = DAPPLE_MAPPING_RAMP;
      settings.bias = 0;
    }

  /* A shaded outline goes by the nearest colour. */
  if (settings.mapping == DAPPLE_MAPPING_RAMP && setup->shades.n_colors == 0 &&
      settings.outline != DAPPLE_OUTLINE_NONE)
    {
      settings.mapping = DAPPLE_MAPPING_COLOR;
      settings.strength = 0;
    }

  result = run_steps (at, &settings, &setup->resources);
  if (setup->has_veils &&
      dapple_view_may_have_veil (&at->picture->layers[at->layer]))
    add_veils (at, &settings, &setup->resources, &result);

  return result;
}

static void
cut_tiles (const DapplePlace *places,
           const DappleView  *view,
           DappleTilePixels  *tiles)
{
  for (gint place = 0; place < dapple_place_count_layer (places); place++)
    for (gint row = 0; row < DAPPLE_TILE; row++)
      dapple_view_read_rgba8 (
          view, places[place].column * DAPPLE_TILE,
          places[place].row * DAPPLE_TILE + row, DAPPLE_TILE,
          (guint8 *) &tiles[place].pixels[(gsize) row * DAPPLE_TILE]);
}

static gint
count_clear (const DappleTilePixels *tile)
{
  gint count = 0;

  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    count += tile->pixels[i].alpha < 255;

  return count;
}

/* A screen is opaque. Tool chains read the colour that a clear pixel hides, so
 * that stays if the art has it. Otherwise a small hole takes a colour of its
 * tile, and a border the darkest.
 */
static void
fill_screen (DappleConversion *conversion)
{
  const DappleMachine *machine = &conversion->setup->machine;
  DapplePalette        own;
  DappleColor          dark, light;

  if (! dapple_source_list_colors (
          conversion, machine->n_palettes * machine->n_slots, &own) ||
      own.n_colors == 0 || dapple_source_is_gradient (conversion))
    own = (DapplePalette) { .n_colors = 1 };

  dapple_palette_find_ends (&own, &dark, &light);

  for (gint place = 0; place < conversion->tiled->n_places; place++)
    {
      DappleTilePixels    *tile = &conversion->source[place];
      const DapplePalette *colormap =
          conversion->places[place].picture->colormap;
      gboolean is_hole = count_clear (tile) < MAX_HOLE;

      for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
        {
          DappleColor *color = &tile->pixels[i].color;
          gint         other = i;

          if (tile->pixels[i].alpha)
            continue;

          for (gint step = 1; is_hole && ! tile->pixels[other].alpha; step++)
            other = i ^ step;

          if (! (colormap && dapple_machine_can_lock (machine) &&
                 dapple_palette_find (colormap, *color) == 0) &&
              (dapple_color_pack (*color) == 0 ||
               dapple_palette_find (&own, *color) < 0))
            *color = is_hole ? tile->pixels[other].color : dark;

          tile->pixels[i].alpha = 255;
        }
    }
}

/* What is drawn depends on what lies round it, but a tile set's tiles must stay
 * equal, or they would not count as one.
 */
static void
keep_tiles_equal (DappleConversion *conversion)
{
  gint                         count = conversion->tiled->n_places;
  g_autofree DappleTilePixels *given = g_new (DappleTilePixels, (guint) count);
  g_autofree gint             *twins = NULL;

  for (gint first = 0; first < count;
       first += dapple_place_count_layer (&conversion->places[first]))
    {
      const DapplePlace *at = &conversion->places[first];

      cut_tiles (at, &at->picture->layers[at->layer], given + first);
    }

  twins = dapple_conversion_find_twins (conversion, given);
  for (gint place = 0; place < count; place++)
    if (count_clear (&given[place]) == 0 &&
        ! dapple_tile_is_smooth (&given[place]))
      conversion->source[place] = conversion->source[twins[place]];
}

void
dapple_source_read (DappleConversion  *conversion,
                    const DappleSetup *setup,
                    const GPtrArray   *pictures,
                    const DappleStop  *stop)
{
  DappleSettings *settings = &conversion->settings;

  dapple_conversion_init (conversion, setup, pictures, stop);
  conversion->is_flat = settings->mapping == DAPPLE_MAPPING_SPRITE;

  for (gint first = 0; first < conversion->tiled->n_places;
       first += dapple_place_count_layer (&conversion->places[first]))
    {
      g_auto (DappleOwnedView) layer = read_layer (setup,
                                                   &conversion->places[first]);

      cut_tiles (&conversion->places[first], &layer,
                 conversion->source + first);
    }

  if (! setup->is_sprite && (conversion->is_flat || settings->sharpen > 0))
    keep_tiles_equal (conversion);

  if (! setup->is_sprite)
    fill_screen (conversion);

  /* What a clear pixel hides must not tell two tiles apart. */
  for (gint place = 0; place < conversion->tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
      if (! conversion->source[place].pixels[i].alpha)
        conversion->source[place].pixels[i].color = (DappleColor) { 0 };

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & (DAPPLE_ADJUSTS_TONE | DAPPLE_ADDS_STEP))
      dapple_argument_reset (row, settings);

  settings->alpha = DAPPLE_ALPHA_KEEP;
  g_set_str (&settings->key_color, "");

  if (conversion->is_flat)
    dapple_conversion_stop_dots (conversion);

  /* The sub-palettes take the palette's place. */
  if (setup->shades.n_colors == 0)
    {
      settings->mapping = DAPPLE_MAPPING_COLOR;
      conversion->resources.source_palette.n_colors = 0;
      g_set_str (&settings->skip_colors, "");
    }
}
