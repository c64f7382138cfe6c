/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Tiles are clustered as they were before dithering, because the dots of two
 * tiles can differ where their pictures do not. Each cluster's mean is then
 * dithered, and each place picks from those. Art that was drawn for the machine
 * is never averaged: its clusters keep one of their own tiles.
 */

#include "core/tiles/limit.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/tiles/stock.h"

/* Clustering takes the square of this in time, so more tiles are sampled. */
#define MAX_POINTS 4096

/* In longer sub-palettes, a slot has no like meaning from one to the next. */
#define MAX_COMMON_SLOTS 4

#define N_ROUNDS 3

typedef struct
{
  DappleStock       stock;
  DappleSlotShares *shares; /* for each place */
  gint              max_tiles, n_kinds;

  /* For each tile of the stock: the place that it was made for. */
  gint *homes;
} Limit;

static void
limit_clear (Limit *limit)
{
  g_free (limit->stock.tiles);
  g_free (limit->stock.picks);
  g_free (limit->stock.is_fixed);
  g_free (limit->stock.twins);
  g_free (limit->stock.goals);
  g_free (limit->stock.goal_cells);
  g_free (limit->shares);
  g_free (limit->homes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Limit, limit_clear)

static void
limit_init (Limit *limit, DappleConversion *conversion)
{
  const DappleTiled *tiled = conversion->tiled;
  DappleStock       *stock = &limit->stock;

  stock->conversion = conversion;
  stock->tiles = g_new0 (DappleTile, limit->max_tiles);
  stock->picks = g_new0 (DapplePick, tiled->n_places);
  stock->is_fixed = g_memdup2 (tiled->spared, tiled->n_places);
  stock->twins = dapple_conversion_find_twins (conversion, conversion->source);
  stock->goals = g_new0 (DappleSketch, tiled->n_places);
  stock->goal_cells = g_new0 (DappleSketch, tiled->n_places);
  limit->shares = g_new0 (DappleSlotShares, tiled->n_places);
  limit->homes = g_new0 (gint, limit->max_tiles);

  for (gint number = 0; number < tiled->machine.n_palettes; number++)
    stock->slot_lights[number] = dapple_slot_lights_of_palette (tiled, number);

  for (gint place = 0; place < tiled->n_places; place++)
    {
      DappleLight light;

      /* Indexed art may tell equal colours apart. */
      if (memcmp (&tiled->tiles[place], &tiled->tiles[stock->twins[place]],
                  sizeof (DappleTile)) != 0)
        stock->twins[place] = place;

      stock->is_fixed[stock->twins[place]] |= tiled->spared[place];
      dapple_slot_shares_measure (&limit->shares[place], conversion, place);

      /* The goal is what the place would be with no limit. */
      dapple_light_of_shares (&light, &limit->shares[place],
                              &stock->slot_lights[tiled->choices[place]],
                              tiled->machine.n_slots);

      dapple_light_sketch (&light, &stock->goals[place]);
      dapple_light_reduce (&light, &stock->goal_cells[place]);
    }
}

/* With short sub-palettes, all tiles are seen through their mean, so that one
 * tile can serve in several.
 */
static void
sketch_point (const Limit *limit, gint place, DappleWardPoint *point)
{
  const DappleTiled *tiled = limit->stock.conversion->tiled;
  gint               n_slots = tiled->machine.n_slots;
  DappleSlotLights   lights = { 0 };
  DappleLight        light;
  gint               n_used = 0;

  for (gint number = 0; number < tiled->machine.n_palettes; number++)
    if (n_slots <= MAX_COMMON_SLOTS ?
            dapple_tiled_uses_palette (tiled, number) :
            number == tiled->choices[place])
      {
        n_used++;
        for (gint slot = 0; slot < n_slots; slot++)
          lights.slots[slot] += (limit->stock.slot_lights[number].slots[slot] -
                                 lights.slots[slot]) /
                                (gfloat) n_used;
      }

  dapple_light_of_shares (&light, &limit->shares[place], &lights, n_slots);
  dapple_light_sketch (&light, &point->sketch);
}

/* The different tiles, each with a place that has it. */
typedef struct
{
  gint     place;
  gint     n_uses;
  gboolean is_spared;
  gint     point; /* or -1 if it is not sampled */
} Kind;

static void
pick_leader (Limit *limit, gint place, gint tile)
{
  const DappleTiled *tiled = limit->stock.conversion->tiled;
  DapplePick        *pick = &limit->stock.picks[place];

  pick->tile = tile;

  for (gint flip = DAPPLE_N_FLIPS - 1; tiled->machine.flips && flip >= 0;
       flip--)
    {
      DappleTile flipped = dapple_tile_flip (&limit->stock.tiles[tile], flip);

      if (memcmp (&flipped, &tiled->tiles[place], sizeof flipped) == 0)
        pick->flip = flip;
    }
}

/* Fills the stock with a tile of each cluster. */
static void
cluster (Limit *limit, Kind *kinds, const gint *numbers, gint n_spared)
{
  DappleStock                *stock = &limit->stock;
  const DappleTiled          *tiled = stock->conversion->tiled;
  gint                        n_kinds = limit->n_kinds;
  gint64                      n_free = n_kinds - n_spared;
  gint64                      n_sampled = MIN (n_free, MAX_POINTS - n_spared);
  g_autofree DappleWardPoint *points = g_new0 (DappleWardPoint,
                                               n_sampled + n_spared);
  g_autofree gint            *tiles = g_new0 (gint, n_sampled + n_spared);
  gint                        n_points = 0;

  for (gint64 i = 0, seen = 0; i < n_kinds; i++)
    {
      Kind *kind = &kinds[i];

      seen += ! kind->is_spared;
      kind->point = -1;
      if (! kind->is_spared &&
          seen * n_sampled / n_free == (seen - 1) * n_sampled / n_free)
        continue;

      kind->point = n_points++;
      points[kind->point].weight = (gfloat) kind->n_uses;
      points[kind->point].is_pinned = kind->is_spared;
      sketch_point (limit, kind->place, &points[kind->point]);
    }

  dapple_ward_cluster (points, n_points, limit->max_tiles,
                       stock->conversion->stop);
  if (dapple_conversion_is_stopped (stock->conversion))
    return;

  for (const Kind *kind = kinds; kind < kinds + n_kinds; kind++)
    if (kind->point >= 0 && points[kind->point].leader == kind->point)
      {
        tiles[kind->point] = stock->n_tiles;
        limit->homes[stock->n_tiles] = kind->place;
        stock->tiles[stock->n_tiles++] = tiled->tiles[kind->place];
      }

  for (gint place = 0; place < tiled->n_places; place++)
    {
      gint point = kinds[numbers[place]].point;

      if (point < 0)
        continue;

      pick_leader (limit, place, tiles[points[point].leader]);
      if (stock->conversion->is_flat && points[point].leader == point)
        stock->is_fixed[place] = TRUE;
    }

  if (n_points < n_kinds)
    dapple_stock_pick (stock);
}

/* What @place would need to be for sub-palette @number to give it its tile. */
static void
translate (const Limit *limit, gint place, gint number, DappleLight *light)
{
  const DappleConversion *conversion = limit->stock.conversion;

  if (conversion->tiled->choices[place] == number)
    dapple_light_of_source (light, &conversion->source[place]);
  else
    dapple_light_of_shares (light, &limit->shares[place],
                            &limit->stock.slot_lights[number],
                            conversion->tiled->machine.n_slots);
}

/* The last lane of the @sums counts the opaque pixels. */
static void
write_mean (const DappleLight *sums, gint n_members, DappleTilePixels *mean)
{
  for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
    {
      gfloat n_opaque = sums->pixels[i][3];

      mean->pixels[i].color =
          dapple_linear_to_color (sums->pixels[i] / MAX (n_opaque, 1));
      mean->pixels[i].alpha = 2 * n_opaque >= (gfloat) n_members ? 255 : 0;
    }
}

/* Moves each tile's home to a place that has picked it, if it was left. */
static void
find_homes (Limit *limit)
{
  const DapplePick *picks = limit->stock.picks;

  for (gint place = 0; place < limit->stock.conversion->tiled->n_places;
       place++)
    if (picks[limit->homes[picks[place].tile]].tile != picks[place].tile)
      limit->homes[picks[place].tile] = place;
}

/* Dithers the mean of the places that have picked each tile, at its home. */
static void
remake_tiles (Limit *limit)
{
  DappleStock                 *stock = &limit->stock;
  DappleConversion            *conversion = stock->conversion;
  gint                         n_places = conversion->tiled->n_places;
  g_autofree DappleLight      *sums = g_new0 (DappleLight, stock->n_tiles);
  g_autofree gint             *n_members = g_new0 (gint, stock->n_tiles);
  g_autofree DappleTile       *tiles = g_new0 (DappleTile, n_places);
  g_autofree DappleTilePixels *means = g_memdup2 (conversion->source,
                                                  n_places * sizeof *means);

  find_homes (limit);

  for (gint place = 0; place < n_places; place++)
    {
      DapplePick  pick = stock->picks[place];
      gint        home = limit->homes[pick.tile];
      gint        flip = pick.flip ^ stock->picks[home].flip;
      DappleLight light;

      if (stock->is_fixed[home])
        continue;

      translate (limit, place, conversion->tiled->choices[home], &light);
      n_members[pick.tile]++;

      for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
        if (conversion->source[place].pixels[i].alpha)
          sums[pick.tile].pixels[dapple_flip_pixel (i, flip)] +=
              light.pixels[i] + (DappleVector) { 0, 0, 0, 1 };
    }

  for (gint tile = 0; tile < stock->n_tiles; tile++)
    if (n_members[tile] > 1)
      write_mean (&sums[tile], n_members[tile], &means[limit->homes[tile]]);

  dapple_conversion_dither (conversion, means, tiles);

  for (gint tile = 0; tile < stock->n_tiles; tile++)
    if (n_members[tile] > 0)
      stock->tiles[tile] = dapple_tile_flip (
          &tiles[limit->homes[tile]], stock->picks[limit->homes[tile]].flip);
}

/* Returns how many of the kinds are spared. */
static gint
list_kinds (const Limit *limit, const gint *numbers, Kind *kinds)
{
  gint n_spared = 0;

  for (gint place = 0; place < limit->stock.conversion->tiled->n_places;
       place++)
    {
      Kind    *kind = &kinds[numbers[place]];
      gboolean is_newly_spared = limit->stock.is_fixed[place] &&
                                 ! kind->is_spared;

      if (kind->n_uses++ == 0 || is_newly_spared)
        kind->place = place;

      kind->is_spared |= is_newly_spared;
      n_spared += is_newly_spared;
    }

  return n_spared;
}

gboolean
dapple_limit_tiles (DappleConversion *conversion,
                    gint              max_tiles,
                    GError          **error)
{
  DappleTiled     *tiled = conversion->tiled;
  g_autofree gint *numbers = g_new0 (gint, tiled->n_places);
  g_autofree Kind *kinds = NULL;
  g_auto (Limit)   limit = { .max_tiles = max_tiles };
  gint             n_spared;

  limit.n_kinds = dapple_number_tiles (&tiled->machine, tiled->tiles,
                                       tiled->n_places, numbers);
  if (max_tiles == 0 || limit.n_kinds <= max_tiles)
    return TRUE;

  limit_init (&limit, conversion);
  kinds = g_new0 (Kind, limit.n_kinds);
  n_spared = list_kinds (&limit, numbers, kinds);

  if (n_spared >= max_tiles)
    return dapple_fail_at (
        error, "spare", DAPPLE_ERROR_LIMIT,
        _("The spared area alone needs %d of the %d tiles, which leaves none "
          "for the rest. Spare less, or raise “max-tiles”."),
        n_spared, max_tiles);

  cluster (&limit, kinds, numbers, n_spared);

  for (gint round = 0;
       round < N_ROUNDS && ! dapple_conversion_is_stopped (conversion); round++)
    {
      if (! conversion->is_flat)
        remake_tiles (&limit);

      dapple_stock_pick (&limit.stock);
      dapple_stock_refill (&limit.stock, limit.homes);
    }

  if (dapple_conversion_is_stopped (conversion))
    return TRUE;

  dapple_stock_polish (&limit.stock);
  dapple_stock_refill (&limit.stock, limit.homes);

  for (gint place = 0; place < tiled->n_places; place++)
    tiled->tiles[place] = dapple_stock_get_tile (&limit.stock, place);

  return TRUE;
}
