/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/art.h"

#define MAX_COLORS 256

/* The most levels between two steps of a gradient. */
#define SMALL_STEP 10

/* Flat art may have this share of areas with too many colours. */
#define MAX_CROWDED 0.25

#define N_SWEEPS 6

typedef struct
{
  DappleConversion   *conversion;
  const DappleCensus *census;

  /* For each sub-palette and bin, or -1. */
  gint8 slots[DAPPLE_MAX_SUB_PALETTES][MAX_COLORS];

  /* For each area: the sub-palettes that hold it, as bits, and its choice. */
  guint64 *holders;
  guint8  *choices;

  GHashTable *uses; /* how many areas have each tile */
} Placing;

gboolean
dapple_source_list_colors (const DappleConversion *conversion,
                           gint                    most,
                           DapplePalette          *colors)
{
  colors->n_colors = 0;

  for (gsize i = 0; i < conversion->n_pixels && colors->n_colors <= most; i++)
    if (conversion->pixels[i].alpha)
      dapple_palette_add (colors, conversion->pixels[i].color);

  return colors->n_colors <= most;
}

gboolean
dapple_source_is_gradient (const DappleConversion *conversion)
{
  gint64 lead = 0;

  /* Each pixel with the next and the one below, within its tile. */
  for (gsize i = 0; i < conversion->n_pixels; i++)
    for (gint step = i % DAPPLE_TILE < DAPPLE_TILE - 1 ? 1 : DAPPLE_TILE;
         step <= DAPPLE_TILE &&
         i % DAPPLE_TILE_PIXELS < DAPPLE_TILE_PIXELS - DAPPLE_TILE;
         step += DAPPLE_TILE - 1)
      {
        DappleRgba a = conversion->pixels[i], b = conversion->pixels[i + step];
        gint       difference = dapple_color_get_difference (a.color, b.color);

        if (difference > 0 && a.alpha && b.alpha)
          lead += difference <= SMALL_STEP ? 1 : -1;
      }

  return lead > 0;
}

static gboolean
nearly_fits (const DappleConversion *conversion, const DappleCensus *census)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  gint room = machine->n_slots - dapple_conversion_get_first_slot (conversion);
  gint n_crowded = 0;

  for (gint area = 0; area < census->n_areas; area++)
    n_crowded += census->areas[area].n_tallies > room;

  return n_crowded <= MAX_CROWDED * census->n_areas &&
         census->n_bins <= 2 * machine->n_palettes * room;
}

/* The census's bins are in the order of first appearance too. */
void
dapple_art_init (DappleArt *art, const DappleConversion *conversion)
{
  const DappleLegalColors *legal = &conversion->setup->legal;
  gboolean                 is_legal = TRUE, is_drawn;

  *art = (DappleArt) { 0 };
  if (! dapple_source_list_colors (conversion, MAX_COLORS, &art->legal))
    return;

  for (gint i = 0; i < art->legal.n_colors; i++)
    is_legal &= dapple_legal_holds (legal, art->legal.colors[i]);

  /* One colour is a tone to be dithered. */
  is_drawn = dapple_legal_respell (legal, &art->legal) &&
             art->legal.n_colors > 1 &&
             ! dapple_source_is_gradient (conversion);

  if (conversion->is_flat || is_drawn || is_legal ||
      legal->depth >= DAPPLE_FINE_DEPTH)
    art->census = dapple_census_new (conversion);

  art->is_flat = conversion->is_flat ||
                 (is_drawn && nearly_fits (conversion, art->census));
}

void
dapple_art_clear (DappleArt *art)
{
  g_clear_pointer (&art->census, dapple_census_free);
}

void
dapple_art_respell (DappleArt *art, DappleConversion *conversion)
{
  for (gsize i = 0; i < conversion->n_pixels; i++)
    if (conversion->pixels[i].alpha)
      conversion->pixels[i].color = art->legal.colors[art->census->bins[i]];

  dapple_art_clear (art);
  dapple_art_init (art, conversion);
}

/* The artist's own spelling first, as two may come to the same colour. */
static gint
find_slot (const DappleConversion *conversion,
           gint                    number,
           DappleColor             spelling,
           DappleColor             color)
{
  const DappleSubPalette *palette = &conversion->tiled->palettes[number];
  gint                    found = -1;

  for (gint slot = dapple_conversion_get_first_slot (conversion);
       slot < conversion->tiled->machine.n_slots; slot++)
    if (dapple_color_equal (palette->spellings[slot], spelling))
      return slot;
    else if (found < 0 && dapple_color_equal (palette->colors[slot], color))
      found = slot;

  return found;
}

static guint64
find_holders (const Placing *placing, gint area)
{
  const DappleCensus *census = placing->census;
  guint64             holders = 0;

  for (gint number = 0; number < placing->conversion->tiled->machine.n_palettes;
       number++)
    {
      gint i = 0;

      while (i < census->areas[area].n_tallies &&
             placing->slots[number][census->areas[area].tallies[i].bin] >= 0)
        i++;

      holders |= (guint64) (i == census->areas[area].n_tallies) << number;
    }

  return holders;
}

static DappleTile
get_tile (const Placing *placing, gint place, gint number)
{
  const guint16 *bins = placing->census->bins +
                        (gsize) place * DAPPLE_TILE_PIXELS;
  DappleTile tile = { 0 };

  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    if (placing->conversion->source[place].pixels[i].alpha)
      tile.slots[i] = (guint8) placing->slots[number][bins[i]];

  return tile;
}

/* Adds @change to the uses of the tiles that an area has with sub-palette
 * @number. Returns how rare those were.
 */
static gfloat
use_tiles (Placing *placing, gint area, gint number, gint change)
{
  gint   places[DAPPLE_MAX_AREA_PLACES];
  gfloat rarity = 0;

  for (gint i = dapple_area_list_places (
           placing->conversion, placing->census->areas[area].corner, places);
       i-- > 0;)
    {
      DappleTile tile = get_tile (placing, places[i], number);
      DappleTile normal =
          dapple_tile_normalize (&tile, &placing->conversion->tiled->machine);
      GBytes *key = g_bytes_new (&normal, sizeof normal);
      gint    uses = GPOINTER_TO_INT (g_hash_table_lookup (placing->uses, key));

      rarity += (gfloat) (uses == 0) + 0.1f / (gfloat) (1 + uses);
      g_hash_table_insert (placing->uses, key, GINT_TO_POINTER (uses + change));
    }

  return rarity;
}

/* An area that several sub-palettes hold takes the one in which its tiles are
 * most like those of the others. Those with no choice go first.
 */
static void
share_tiles (Placing *placing)
{
  for (gint sweep = 0; sweep < N_SWEEPS; sweep++)
    for (gint area = 0; area < placing->census->n_areas; area++)
      {
        guint64 holders = placing->holders[area];
        gfloat  least = G_MAXFLOAT;

        if ((sweep == 0) != ((holders & (holders - 1)) == 0))
          continue;
        if (sweep > 1)
          use_tiles (placing, area, placing->choices[area], -1);

        for (gint number = 0; number < DAPPLE_MAX_SUB_PALETTES; number++)
          {
            gfloat rarity = holders >> number & 1 ?
                                use_tiles (placing, area, number, 0) :
                                least;

            if (rarity < least)
              {
                least = rarity;
                placing->choices[area] = (guint8) number;
              }
          }

        use_tiles (placing, area, placing->choices[area], 1);
      }
}

/* Returns how many different ones there are. */
static gint
fill_tiles (const Placing *placing)
{
  DappleTiled *tiled = placing->conversion->tiled;

  for (gint place = 0; place < tiled->n_places; place++)
    {
      tiled->choices[place] =
          placing->choices[placing->census->area_numbers[place]];
      tiled->tiles[place] = get_tile (placing, place, tiled->choices[place]);
    }

  return dapple_number_tiles (&tiled->machine, tiled->tiles, tiled->n_places,
                              NULL);
}

/* The sub-palette that a place's own indices name, with their slots in @tile,
 * or -1 if they do not show its source.
 */
static gint
read_indices (const DappleConversion *conversion, gint place, DappleTile *tile)
{
  const DappleMachine    *machine = &conversion->tiled->machine;
  const DapplePlace      *at = &conversion->places[place];
  const DappleTilePixels *source = &conversion->source[place];
  const DappleView        view = { (gpointer) at->picture->indices,
                                   at->picture->layers[0].rect,
                                   DAPPLE_FORMAT_COVERAGE };
  gint                    corner = dapple_conversion_get_neighbor (
      conversion, place, -(at->column % (machine->area_width / DAPPLE_TILE)),
      -(at->row % (machine->area_height / DAPPLE_TILE)));
  gint number = *(guint8 *) dapple_place_find_pixel (
                    &conversion->places[corner], &view, 0) /
                machine->n_slots % machine->n_palettes;

  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    {
      gint slot = *(guint8 *) dapple_place_find_pixel (at, &view, i) %
                  machine->n_slots;

      tile->slots[i] = (guint8) slot;
      if (slot < dapple_conversion_get_first_slot (conversion) ?
              source->pixels[i].alpha > 0 :
              ! source->pixels[i].alpha ||
                  ! dapple_color_equal (
                      source->pixels[i].color,
                      conversion->tiled->palettes[number].spellings[slot]))
        return -1;
    }

  return number;
}

/* A colour may be in several slots, and only its indices tell which is meant.
 */
static void
keep_indices (DappleConversion *conversion, gint first)
{
  DappleTiled *tiled = conversion->tiled;
  gint end = first + dapple_place_count_layer (&conversion->places[first]);
  DappleTile tile;

  for (gint place = first; place < end; place++)
    if (! conversion->places[place].picture->indices ||
        read_indices (conversion, place, &tile) < 0)
      return;

  for (gint place = first; place < end; place++)
    tiled->choices[place] = (guint8) read_indices (conversion, place,
                                                   &tiled->tiles[place]);
}

gboolean
dapple_art_place (const DappleArt *art, DappleConversion *conversion)
{
  const DappleCensus  *census = art->census;
  const DappleMachine *machine = &conversion->tiled->machine;
  g_autofree guint64  *holders = g_new0 (guint64, conversion->tiled->n_places);
  g_autofree guint8   *choices = g_new0 (guint8, conversion->tiled->n_places);
  g_autoptr (GHashTable) uses = g_hash_table_new_full (
      g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  Placing placing = { conversion, census, { { 0 } }, holders, choices, uses };

  if (! census)
    return FALSE;

  for (gint number = 0; number < machine->n_palettes; number++)
    for (gint bin = 0; bin < census->n_bins; bin++)
      placing.slots[number][bin] = (gint8) find_slot (
          conversion, number, census->colors[bin], art->legal.colors[bin]);

  for (gint area = 0; area < census->n_areas; area++)
    {
      if (! (holders[area] = find_holders (&placing, area)))
        return FALSE;

      choices[area] = (guint8) __builtin_ctzll (holders[area]);
    }

  if (fill_tiles (&placing) > machine->max_tiles && machine->max_tiles > 0)
    {
      share_tiles (&placing);
      fill_tiles (&placing);
    }

  for (gint first = 0; first < conversion->tiled->n_places;
       first += dapple_place_count_layer (&conversion->places[first]))
    keep_indices (conversion, first);

  return TRUE;
}
