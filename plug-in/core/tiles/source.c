/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Starting a conversion: the pictures that colours are chosen for. */

#include "core/read.h"
#include "core/tiles/art.h"
#include "core/veil.h"

/* Fewer clear pixels than this in a tile of a screen are an accident. */
#define MAX_HOLE 8

static GArray *
list_places (const GPtrArray *pictures)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (DapplePlace));

  for (guint i = 0; i < pictures->len; i++)
    {
      const DapplePrepared *picture = pictures->pdata[i];
      DapplePlace           at = { .picture = picture,
                                   .columns = picture->width / DAPPLE_TILE,
                                   .rows = picture->height / DAPPLE_TILE };

      for (at.layer = 0; at.layer < picture->n_layers; at.layer++)
        for (at.row = 0; at.row < at.rows; at.row++)
          for (at.column = 0; at.column < at.columns; at.column++)
            g_array_append_val (places, at);
    }

  return places;
}

static void
finish_cell (const DapplePlan *plan, DapplePatch *cell, DappleRgba *values)
{
  const DappleColor *palette = dapple_plan_get_palette (plan)->colors;
  gboolean           draws = dapple_plan_get_settings (plan)->mapping ==
                   DAPPLE_MAPPING_SPRITE;

  dapple_plan_run_steps (plan, cell);

  for (gsize i = 0; i < dapple_rect_get_area (cell->rect); i++)
    {
      DapplePixel pixel = cell->pixels[i];
      DappleColor own = { dapple_round_to_byte (pixel.r),
                          dapple_round_to_byte (pixel.g),
                          dapple_round_to_byte (pixel.b) };

      values[i].color = draws && pixel.a > 0 ? palette[cell->indices[i]] : own;
      values[i].alpha = pixel.a > 0 ? 255 : 0;
    }
}

static DappleView
run_steps (const DapplePlace     *at,
           const DappleSettings  *settings,
           const DappleResources *resources)
{
  DappleViews views = { .source = at->picture->layers[at->layer],
                        .guide = at->picture->guides[at->layer],
                        .result.format = DAPPLE_FORMAT_INDEX_ALPHA };

  return dapple_read_cells (settings, resources, &views, views.source.rect,
                            finish_cell);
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
      DappleRgba  veil = ((DappleRgba *) veils.data)[i];
      DappleRgba *pixel = (DappleRgba *) figure->data + i;

      if (veil.color.r && pixel->alpha <= ((DappleRgba *) bare.data)[i].alpha)
        *pixel = (DappleRgba) { ((DappleRgba *) whole.data)[i].color,
                                veil.alpha };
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
  if (setup->has_veils)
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
  g_autofree DappleTilePixels *given = g_new0 (DappleTilePixels, (guint) count);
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
dapple_conversion_init (DappleConversion  *conversion,
                        const DappleSetup *setup,
                        const GPtrArray   *pictures,
                        const DappleStop  *stop)
{
  g_autoptr (GArray) places = list_places (pictures);
  DappleSettings    *settings = &conversion->settings;
  DappleTiled        like = { .machine = setup->machine,
                              .is_transparent = setup->is_sprite,
                              .has_key = setup->is_sprite && setup->has_key };

  /* Slots that nothing fills must be legal too. */
  DappleColor black = dapple_legal_find (&setup->legal, (DappleColor) { 0 });

  memcpy (like.palettes, setup->locks, sizeof like.palettes);
  for (gint i = 0; i < DAPPLE_MAX_SUB_PALETTES; i++)
    for (gint slot = like.palettes[i].n_locked; slot < DAPPLE_MAX_SLOTS; slot++)
      like.palettes[i].colors[slot] = like.palettes[i].spellings[slot] = black;

  *conversion = (DappleConversion) {
    .setup = setup,
    .pictures = pictures,
    .stop = stop,
    .tiled = dapple_tiled_new (&like, 1, (gint) places->len),
    .source = g_new0 (DappleTilePixels, places->len),
    .n_pixels = (gsize) places->len * DAPPLE_TILE_PIXELS,
    .resources = setup->resources,
    .legal = setup->legal,
  };
  conversion->places = g_array_steal (places, NULL);
  conversion->pixels = (DappleRgba *) conversion->source;
  dapple_settings_init_copy (settings, &setup->settings);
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
  for (gsize i = 0; i < conversion->n_pixels; i++)
    if (! conversion->pixels[i].alpha)
      conversion->pixels[i] = (DappleRgba) { 0 };

  dapple_settings_reset (settings, DAPPLE_ADJUSTS_TONE | DAPPLE_ADDS_STEP);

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
