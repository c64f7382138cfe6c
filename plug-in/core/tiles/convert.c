/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From pictures to ones that obey a machine, once all is decided. */

#include <glib/gi18n-lib.h>

#include "core/tiles/art.h"
#include "core/tiles/tiles.h"

/* Colours that were chosen for the picture lie so near it that far ones add
 * more grain than truth. Two colours need more contrast still.
 */
#define CALM_STRENGTH 0.82f

/* A few slots of coarse colours can make some tones only with far dots. */
#define FEW_SLOTS   4
#define EXTRA_GRAIN 0.5f

/* Layers belong together if they have at most this share of their tiles to
 * themselves.
 */
#define MAX_OWN_TILES 0.9

#define BANK_COLUMNS 16

/* A colour is wholly blue once red and green are this share below blue. */
#define BLUE_LEAD 0.22f

/* How light a pure blue seems, where white is 1. That is well above its
 * luminance.
 */
#define BLUE_LIGHT 0.27f

/* By CIELAB, an evening sky is nearer to black with white dots than to the
 * Spectrum's blue. So its red and green light moves into blue, as far as that
 * has room.
 */
static DappleColor
purify_blue (DappleColor color)
{
  gint         lead = color.b - MAX (color.r, color.g);
  DappleVector light = dapple_color_to_linear (color);
  gfloat       others = 0.2126f * light[0] + 0.7152f * light[1];
  gfloat       share;

  if (lead <= 0 || others == 0)
    return color;

  share = MIN ((gfloat) lead / (BLUE_LEAD * (gfloat) color.b), 1);
  share = MIN (share * share, (1 - light[2]) * BLUE_LIGHT / others);

  return dapple_linear_to_color (
      (DappleVector) { light[0] * (1 - share), light[1] * (1 - share),
                       MIN (light[2] + share * others / BLUE_LIGHT, 1), 0 });
}

/* The Spectrum's colours are so far from any photograph's that the nearest are
 * not the ones that read best.
 */
static void
suit_spectrum (DappleConversion *conversion)
{
  for (gsize i = 0; i < conversion->n_pixels; i++)
    conversion->pixels[i].color = purify_blue (conversion->pixels[i].color);

  /* The pair gives a tile its colour, which leaves the dots to draw with. */
  conversion->settings.mapping = DAPPLE_MAPPING_RAMP;
  conversion->settings.tone = DAPPLE_TONE_LINEAR;
  conversion->settings.spacing = DAPPLE_SPACING_PALETTE;
  conversion->settings.order = DAPPLE_ORDER_BRIGHTNESS;
  conversion->settings.reverse = FALSE;
}

/* Fills the tiles if the source is art that the sub-palettes hold. */
static gboolean
place_art (DappleConversion *conversion)
{
  DappleMachine     *machine = &conversion->tiled->machine;
  g_auto (DappleArt) art = { 0 };

  if (machine->colors == DAPPLE_COLORS_SHADES)
    return dapple_shades_arrange (conversion);

  dapple_art_init (&art, conversion);
  if (dapple_art_place (&art, conversion) ||
      (! conversion->is_flat && conversion->setup->is_sprite &&
       dapple_machine_free_sprite_areas (machine) && place_art (conversion)))
    return TRUE;

  *machine = conversion->setup->machine;

  return FALSE;
}

static void
assign_areas (DappleConversion *conversion)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  DappleSettings      *settings = &conversion->settings;
  g_auto (DappleArt)   art = { 0 };

  dapple_art_init (&art, conversion);
  if (art.is_flat)
    {
      dapple_conversion_stop_dots (conversion);
      dapple_art_respell (&art, conversion);
    }
  else if (machine->colors == DAPPLE_COLORS_SPECTRUM)
    {
      suit_spectrum (conversion);
    }

  dapple_choose_palettes (conversion);

  if (machine->depth >= DAPPLE_FINE_DEPTH || machine->n_slots == 2)
    settings->strength *= CALM_STRENGTH;
  else if (machine->n_slots <= FEW_SLOTS)
    settings->grain += (1 - settings->grain) *
                       MIN (EXTRA_GRAIN, settings->grain);
}

static void
fill_tiles (DappleConversion *conversion)
{
  DappleMachine *machine = &conversion->tiled->machine;

  if (place_art (conversion))
    {
      if (! conversion->is_flat)
        machine->max_tiles = MAX (machine->max_tiles, machine->max_art_tiles);

      dapple_conversion_stop_dots (conversion);
      return;
    }

  if (machine->colors != DAPPLE_COLORS_SHADES)
    assign_areas (conversion);

  dapple_conversion_dither (conversion, conversion->source,
                            conversion->tiled->tiles);
}

/* The different tiles of the layer that starts at @first. */
static gint
count_layer (const DappleConversion *conversion,
             const DappleTile       *tiles,
             gint                    first,
             gint                   *numbers)
{
  return dapple_number_tiles (
      &conversion->tiled->machine, tiles + first,
      dapple_place_count_layer (&conversion->places[first]), numbers);
}

typedef struct
{
  gint fewest, most, sum;
} Counts;

static Counts
count_layers (const DappleConversion *conversion)
{
  Counts counts = { .fewest = G_MAXINT };

  for (gint first = 0; first < conversion->tiled->n_places;
       first += dapple_place_count_layer (&conversion->places[first]))
    {
      gint count = count_layer (conversion, conversion->tiled->tiles, first,
                                NULL);

      counts = (Counts) { MIN (counts.fewest, count), MAX (counts.most, count),
                          counts.sum + count };
    }

  return counts;
}

static gboolean
limit_apart (DappleConversion *conversion, GError **error)
{
  DappleTiled      *all = conversion->tiled;
  DappleTiled       layer = *all;
  DapplePlace      *places = conversion->places;
  DappleTilePixels *source = conversion->source;
  gboolean          is_good = TRUE;

  /* For a while, the conversion is that of one layer. */
  for (gint first = 0; is_good && first < all->n_places;
       first += layer.n_places)
    {
      layer.n_places = dapple_place_count_layer (&places[first]);
      layer.tiles = all->tiles + first;
      layer.choices = all->choices + first;
      layer.spared = all->spared + first;
      conversion->tiled = &layer;
      conversion->places = places + first;
      conversion->source = source + first;
      is_good = dapple_limit_tiles (conversion, all->machine.max_tiles, error);
    }

  conversion->tiled = all;
  conversion->places = places;
  conversion->source = source;

  return is_good;
}

/* Frames pick from one stock, or what stands still would flicker. The stock is
 * as large as leaves each frame within the limit.
 */
static gboolean
limit_each (DappleConversion *conversion,
            const DappleTile *wanted,
            GError          **error)
{
  DappleTiled *tiled = conversion->tiled;
  gint         limit = tiled->machine.max_tiles;
  Counts       counts = count_layers (conversion);
  gint size = dapple_number_tiles (&tiled->machine, wanted, tiled->n_places,
                                   NULL);

  if (size > MAX_OWN_TILES * counts.sum ||
      (conversion->is_flat && counts.fewest <= limit))
    return limit_apart (conversion, error);

  while (limit > 0 && counts.most > limit &&
         ! dapple_conversion_is_stopped (conversion))
    {
      size = (gint) CLAMP (0.98 * size * limit / counts.most, limit,
                           DAPPLE_MAX_TILE_LIMIT);
      memcpy (tiled->tiles, wanted, tiled->n_places * sizeof *wanted);
      if (! dapple_limit_tiles (conversion, size, error))
        return FALSE;

      counts = count_layers (conversion);
    }

  return TRUE;
}

/* Each tile is shown in the sub-palette of its first place, and the last row is
 * filled up with the first tile.
 */
static DappleTiled *
new_bank (DappleTiled *all)
{
  gint count = dapple_number_tiles (&all->machine, all->tiles, all->n_places,
                                    all->numbers);
  DappleTiled *bank = dapple_tiled_new (all, BANK_COLUMNS,
                                        (count - 1) / BANK_COLUMNS + 1);

  bank->is_bank = TRUE;
  bank->n_tiles = bank->n_tiles_wanted = count;

  for (gint at = 0, place = 0; at < bank->n_places; at++)
    {
      while (at < count && all->numbers[place] != at)
        place++;

      bank->numbers[at] = at < count ? at : 0;
      bank->tiles[at] = all->tiles[at < count ? place : 0];
      bank->choices[at] = all->choices[at < count ? place : 0];
    }

  return bank;
}

static DappleTiled *
cut_layer (const DappleConversion *conversion,
           gint                    first,
           const DappleTile       *wanted)
{
  const DappleTiled *all = conversion->tiled;
  const DapplePlace *at = &conversion->places[first];
  DappleTiled       *tiled = dapple_tiled_new (all, at->columns, at->rows);

  tiled->bank = all->bank ? dapple_tiled_ref (all->bank) : NULL;
  tiled->n_tiles_wanted = count_layer (conversion, wanted, first, NULL);
  tiled->n_tiles = count_layer (conversion, all->tiles, first, tiled->numbers);

  for (gint i = 0, place = first; i < tiled->n_places; i++, place++)
    {
      tiled->tiles[i] = all->tiles[place];
      tiled->choices[i] = all->choices[place];
      tiled->spared[i] = all->spared[place];
      tiled->changed[i] = memcmp (&wanted[place], &all->tiles[place],
                                  sizeof *wanted) != 0;
      if (all->bank)
        tiled->numbers[i] = all->numbers[place];
    }

  return tiled;
}

static void
warn_of_reserves (const DappleSetup *setup,
                  const DappleTiled *tiled,
                  GString           *warnings)
{
  if (setup->machine.max_tiles > 0 &&
      (tiled->bank ? tiled->bank : tiled)->n_tiles > setup->machine.max_tiles)
    g_string_append_printf (
        warnings,
        _("The art keeps its tiles, but only %d fit beside SGDK’s sprites. Set “max-tiles” to that if there are sprites.\n"),
        setup->machine.max_tiles);

  if (setup->machine.kind == DAPPLE_MACHINE_GB_STUDIO_COLOR &&
      setup->machine.n_reserved == 0 &&
      dapple_tiled_uses_palette (tiled, setup->machine.n_palettes - 1))
    g_string_append (
        warnings,
        _("The picture uses the eighth sub-palette, which GB Studio also draws dialogue in.\n"));
}

GPtrArray *
dapple_tiled_convert (const DappleSetup *setup,
                      const GPtrArray   *pictures,
                      gboolean           share_tiles,
                      const DappleStop  *stop,
                      GError           **error)
{
  g_auto (DappleConversion) conversion = { 0 };
  g_autofree DappleTile    *wanted = NULL;
  GPtrArray                *results;
  DappleTiled              *all;

  dapple_conversion_init (&conversion, setup, pictures, stop);
  fill_tiles (&conversion);
  all = conversion.tiled;
  wanted = g_memdup2 (all->tiles, all->n_places * sizeof *wanted);

  for (gint first = 0; first < all->n_places;
       first += dapple_place_count_layer (&conversion.places[first]))
    dapple_spare_mark (setup->spared, conversion.places[first].columns,
                       conversion.places[first].rows, all->spared + first);

  if (! (share_tiles ?
             dapple_limit_tiles (&conversion, all->machine.max_tiles, error) :
             limit_each (&conversion, wanted, error)) ||
      dapple_stop_is_set (stop))
    return NULL;

  if (all->machine.kind == DAPPLE_MACHINE_GB_STUDIO)
    dapple_shades_suit_gb_studio (all);
  for (gint i = 0; all->has_key && i < all->machine.n_palettes; i++)
    all->palettes[i].colors[0] = setup->key;

  if (share_tiles && all->machine.colors != DAPPLE_COLORS_SPECTRUM)
    all->bank = new_bank (all);

  results =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_tiled_unref);
  for (gint first = 0; first < all->n_places;
       first += dapple_place_count_layer (&conversion.places[first]))
    {
      DappleTiled *tiled = cut_layer (&conversion, first, wanted);

      g_ptr_array_add (results, tiled);
      if (conversion.places[first].layer == 0)
        warn_of_reserves (setup, tiled,
                          conversion.places[first].picture->warnings);
    }

  return results;
}

gboolean
dapple_tiled_keeps_colors (const DappleSetup *setup, const GPtrArray *pictures)
{
  g_auto (DappleConversion) conversion = { 0 };

  if (setup->settings.mapping == DAPPLE_MAPPING_SPRITE)
    return FALSE;

  dapple_conversion_init (&conversion, setup, pictures, NULL);

  return place_art (&conversion);
}
