/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Tiles are clustered as they were before dithering, because the dots of two
 * tiles can differ where their pictures do not. Each cluster's mean is then
 * dithered, and each place picks from those. Art that was drawn for the machine
 * is never averaged: its clusters keep one of their own tiles.
 */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/tiles/stock.h"

/* Clustering takes the square of this in time, so more tiles are sampled. */
#define MAX_POINTS 4096

/* In longer sub-palettes, a slot has no like meaning from one to the next. */
#define MAX_COMMON_SLOTS 4

#define N_ROUNDS 3

/* With short sub-palettes, all tiles are seen through their mean, so that one
 * tile can serve in several.
 */
static void
sketch_point (const DappleStock *stock, gint place, DappleWardPoint *point)
{
  const DappleTiled *tiled = stock->tiled;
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
          lights.slots[slot] +=
              (stock->lights[number].slots[slot] - lights.slots[slot]) /
              (gfloat) n_used;
      }

  dapple_light_of_shares (&light, &stock->places[place].shares, &lights,
                          n_slots);
  dapple_light_reduce (&light, &point->sketch);
  dapple_cells_sketch (&point->sketch, &point->sketch);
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
pick_leader (DappleStock *stock, gint place, gint tile)
{
  const DappleTiled *tiled = stock->tiled;
  DapplePick        *pick = &stock->places[place].pick;

  pick->tile = tile;

  for (gint flip = DAPPLE_N_FLIPS - 1; tiled->machine.flips && flip >= 0;
       flip--)
    {
      DappleTile flipped = dapple_tile_flip (&stock->tiles[tile], flip);

      if (memcmp (&flipped, &tiled->tiles[place], sizeof flipped) == 0)
        pick->flip = flip;
    }
}

/* Fills the stock with a tile of each cluster. */
static void
cluster (DappleStock *stock,
         Kind        *kinds,
         gint         n_kinds,
         const gint  *numbers,
         gint         n_spared,
         gint         max_tiles)
{
  const DappleTiled          *tiled = stock->tiled;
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
      sketch_point (stock, kind->place, &points[kind->point]);
    }

  dapple_ward_cluster (points, n_points, max_tiles, stock->conversion->stop);
  if (dapple_conversion_is_stopped (stock->conversion))
    return;

  for (const Kind *kind = kinds; kind < kinds + n_kinds; kind++)
    if (kind->point >= 0 && points[kind->point].leader == kind->point)
      {
        tiles[kind->point] = stock->n_tiles;
        stock->homes[stock->n_tiles] = kind->place;
        stock->tiles[stock->n_tiles++] = tiled->tiles[kind->place];
      }

  for (gint place = 0; place < tiled->n_places; place++)
    {
      gint point = kinds[numbers[place]].point;

      if (point < 0)
        continue;

      pick_leader (stock, place, tiles[points[point].leader]);
      if (stock->conversion->is_flat && points[point].leader == point)
        stock->places[place].is_fixed = TRUE;
    }

  if (n_points < n_kinds)
    dapple_stock_pick (stock);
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

/* Dithers the mean of the places that have picked each tile, at its home. */
static void
remake_tiles (DappleStock *stock)
{
  DappleConversion            *conversion = stock->conversion;
  gint                         n_places = conversion->tiled->n_places;
  g_autofree DappleLight      *sums = g_new0 (DappleLight, stock->n_tiles);
  g_autofree gint             *n_members = g_new0 (gint, stock->n_tiles);
  g_autofree DappleTile       *tiles = g_new0 (DappleTile, n_places);
  g_autofree DappleTilePixels *means = g_memdup2 (conversion->source,
                                                  n_places * sizeof *means);

  /* A tile whose home has left it moves to a place that has picked it. */
  for (gint place = 0; place < n_places; place++)
    {
      gint tile = stock->places[place].pick.tile;

      if (stock->places[stock->homes[tile]].pick.tile != tile)
        stock->homes[tile] = place;
    }

  for (gint place = 0; place < n_places; place++)
    {
      const DappleRgba       *pixels = conversion->source[place].pixels;
      const DappleStockPlace *at = &stock->places[place];
      const DappleStockPlace *home =
          &stock->places[stock->homes[at->pick.tile]];
      DappleLight light;

      if (home->is_fixed)
        continue;

      /* What it would need to be for the home's colours to give it its tile. */
      if (home->lights != at->lights)
        dapple_light_of_shares (&light, &at->shares, home->lights,
                                stock->tiled->machine.n_slots);
      else
        for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
          light.pixels[i] = dapple_color_to_linear (pixels[i].color);

      n_members[at->pick.tile]++;
      for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
        if (pixels[i].alpha)
          sums[at->pick.tile]
              .pixels[dapple_flip_pixel (i, at->pick.flip ^ home->pick.flip)] +=
              light.pixels[i] + (DappleVector) { 0, 0, 0, 1 };
    }

  for (gint tile = 0; tile < stock->n_tiles; tile++)
    if (n_members[tile] > 1)
      write_mean (&sums[tile], n_members[tile], &means[stock->homes[tile]]);

  dapple_conversion_dither (conversion, means, tiles);

  for (gint tile = 0; tile < stock->n_tiles; tile++)
    if (n_members[tile] > 0)
      stock->tiles[tile] =
          dapple_tile_flip (&tiles[stock->homes[tile]],
                            stock->places[stock->homes[tile]].pick.flip);
}

/* Returns how many of the kinds are spared. */
static gint
list_kinds (const DappleStock *stock, const gint *numbers, Kind *kinds)
{
  gint n_spared = 0;

  for (gint place = 0; place < stock->tiled->n_places; place++)
    {
      Kind    *kind = &kinds[numbers[place]];
      gboolean is_newly_spared = stock->places[place].is_fixed &&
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
  DappleTiled            *tiled = conversion->tiled;
  g_autofree gint        *numbers = g_new0 (gint, tiled->n_places);
  g_autofree Kind        *kinds = NULL;
  g_autofree DappleStock *stock = NULL;
  gint n_kinds = dapple_number_tiles (&tiled->machine, tiled->tiles,
                                      tiled->n_places, numbers);
  gint n_spared;

  if (max_tiles == 0 || n_kinds <= max_tiles)
    return TRUE;

  stock = dapple_stock_new (conversion);
  kinds = g_new0 (Kind, n_kinds);
  n_spared = list_kinds (stock, numbers, kinds);

  if (n_spared >= max_tiles)
    return dapple_fail_at (
        error, "spare", DAPPLE_ERROR_LIMIT,
        _("The spared area alone needs %d of the %d tiles, which leaves none "
          "for the rest. Spare less, or raise “max-tiles”."),
        n_spared, max_tiles);

  cluster (stock, kinds, n_kinds, numbers, n_spared, max_tiles);

  for (gint round = 0;
       round < N_ROUNDS && ! dapple_conversion_is_stopped (conversion); round++)
    {
      if (! conversion->is_flat)
        remake_tiles (stock);

      dapple_stock_pick (stock);
      dapple_stock_refill (stock);
    }

  if (dapple_conversion_is_stopped (conversion))
    return TRUE;

  dapple_stock_polish (stock);
  dapple_stock_refill (stock);

  for (gint place = 0; place < tiled->n_places; place++)
    tiled->tiles[place] = dapple_stock_get_tile (stock, place);

  return TRUE;
}
