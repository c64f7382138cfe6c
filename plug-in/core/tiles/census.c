/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/census.h"

#include "core/choose/histogram.h"

/* An outline must not change its colour from tile to tile, so each of its
 * pixels counts as many.
 */
#define OUTLINE_WEIGHT 32

/* A border is half as calm when the colours across it differ by this much. */
#define CALM_DISTANCE 6.0f

/* The means are running ones, which are exact for a single colour. */
static void
sort_into_bins (DappleCensus *census, const DappleConversion *conversion)
{
  /* The last leaves 16 levels in a channel, which always fit. */
  static const guint sides[] = { 1, 3, 5, 8, 11, 16 };

  gsize                   size = conversion->n_pixels;
  g_autofree DappleColor *opaque = g_new (DappleColor, size);
  g_autofree gint        *counts = g_new0 (gint, DAPPLE_MAX_BINS);
  gsize                   count = 0, n_tried = 0;

  for (gsize i = 0; i < size; i++)
    if (conversion->pixels[i].alpha)
      opaque[count++] = conversion->pixels[i].color;

  while (count > 0 && census->n_bins == 0)
    census->n_bins = dapple_sort_into_cubes (opaque, count, sides[n_tried++],
                                             DAPPLE_MAX_BINS, census->bins);

  for (gsize i = 0; i < count; i++)
    {
      guint16 bin = census->bins[i];

      census->colors[bin] = opaque[i];
      census->linear[bin] +=
          (dapple_color_to_linear (opaque[i]) - census->linear[bin]) /
          (gfloat) ++counts[bin];
    }

  /* From the list of the opaque pixels to their places. */
  while (size-- > 0)
    if (conversion->pixels[size].alpha)
      census->bins[size] = census->bins[--count];
}

gint
dapple_area_list_places (const DappleConversion *conversion,
                         gint                    corner,
                         gint                   *places)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  gint                 count = 0;

  for (gint y = 0; y < machine->area_height / DAPPLE_TILE; y++)
    for (gint x = 0; x < machine->area_width / DAPPLE_TILE; x++)
      if (dapple_conversion_get_neighbor (conversion, corner, x, y) >= 0)
        places[count++] = dapple_conversion_get_neighbor (conversion, corner, x,
                                                          y);

  return count;
}

/* Returns how often each area is there. */
static gint *
number_areas (DappleCensus *census, const DappleConversion *conversion)
{
  const DappleTiled *tiled = conversion->tiled;
  gint               across = tiled->machine.area_width / DAPPLE_TILE;
  gint               down = tiled->machine.area_height / DAPPLE_TILE;
  gsize              length = (gsize) across * down;
  g_autofree gint   *numbers = g_new0 (gint, tiled->n_places);
  g_autofree gint   *keys = g_new0 (gint, length * tiled->n_places);
  gint              *copies = g_new0 (gint, tiled->n_places);
  gint               places[DAPPLE_MAX_AREA_PLACES], count = 0;

  dapple_number_distinct (conversion->source, sizeof (DappleTilePixels),
                          tiled->n_places, numbers, NULL);

  for (gint place = 0; place < tiled->n_places; place++)
    if (conversion->places[place].column % across == 0 &&
        conversion->places[place].row % down == 0)
      {
        for (gint i = dapple_area_list_places (conversion, place, places);
             i-- > 0;)
          {
            keys[count * length + i] = numbers[places[i]] + 1;
            census->area_numbers[places[i]] = count;
          }

        count++;
      }

  census->n_areas = dapple_number_distinct (keys, length * sizeof *keys, count,
                                            numbers, NULL);

  for (gint i = 0; i < count; i++)
    copies[numbers[i]]++;

  for (gint place = tiled->n_places; place-- > 0;)
    {
      census->area_numbers[place] = numbers[census->area_numbers[place]];
      census->areas[census->area_numbers[place]] =
          (DappleArea) { .corner = place, .first_border = -1 };
    }

  return copies;
}

static void
tally_areas (DappleCensus           *census,
             const DappleConversion *conversion,
             const gint             *copies)
{
  const DappleSetup *setup = conversion->setup;
  gboolean           has_line = setup->settings.outline != DAPPLE_OUTLINE_NONE;
  DappleColor        line = dapple_legal_find (
      &setup->legal, dapple_settings_get_outline_color (&setup->settings));
  DappleTally tallies[DAPPLE_MAX_BINS] = { 0 };
  gint        numbers[DAPPLE_MAX_BINS] = { 0 }; /* of the tallies, from 1 */

  for (gint number = 0; number < census->n_areas; number++)
    {
      DappleArea *area = &census->areas[number];
      gint        places[DAPPLE_MAX_AREA_PLACES];
      gint count = dapple_area_list_places (conversion, area->corner, places);

      for (gint i = 0; i < count * DAPPLE_TILE_PIXELS; i++)
        {
          gint pixel = places[i / DAPPLE_TILE_PIXELS] * DAPPLE_TILE_PIXELS +
                       i % DAPPLE_TILE_PIXELS;
          gint bin = census->bins[pixel], weight = copies[number];

          if (! conversion->pixels[pixel].alpha)
            continue;

          if (has_line && dapple_color_equal (census->colors[bin], line))
            weight *= OUTLINE_WEIGHT;
          if (numbers[bin] == 0)
            {
              tallies[area->n_tallies] = (DappleTally) { bin, 0 };
              numbers[bin] = ++area->n_tallies;
            }
          tallies[numbers[bin] - 1].count += weight;
          area->n_pixels += weight;
        }

      area->tallies = g_memdup2 (tallies, area->n_tallies * sizeof *tallies);
      for (gint i = 0; i < area->n_tallies; i++)
        numbers[tallies[i].bin] = 0;
    }
}

/* Compares pixels that lie two to either side of a place's border. */
static gfloat
measure_calm (const DappleTilePixels *before,
              const DappleTilePixels *after,
              gboolean                is_below)
{
  gint   along = is_below ? 1 : DAPPLE_TILE;
  gint   across = is_below ? DAPPLE_TILE : 1;
  gfloat sum = 0;

  for (gint i = 0; i < DAPPLE_TILE; i++)
    {
      gint near = i * along + (DAPPLE_TILE - 2) * across;
      gint far = i * along + across;

      if (before->pixels[near].alpha && after->pixels[far].alpha)
        sum += 1 / (1 + dapple_vector_distance2 (
                            dapple_color_to_lab (before->pixels[near].color),
                            dapple_color_to_lab (after->pixels[far].color)) /
                            (CALM_DISTANCE * CALM_DISTANCE));
    }

  return sum;
}

static void
measure_borders (DappleCensus *census, const DappleConversion *conversion)
{
  gint count = 0;

  for (gint place = 0; place < conversion->tiled->n_places; place++)
    for (gint is_below = 0; is_below < 2; is_below++)
      {
        gint   next = dapple_conversion_get_neighbor (conversion, place,
                                                      ! is_below, is_below);
        gint   sides[2] = { census->area_numbers[place],
                            census->area_numbers[next < 0 ? place : next] };
        gfloat calm;

        if (sides[0] == sides[1])
          continue;

        calm = measure_calm (&conversion->source[place],
                             &conversion->source[next], is_below);
        for (gint i = 0; i < 2; i++)
          {
            census->borders[count] = (DappleBorder) {
              sides[! i], calm, census->areas[sides[i]].first_border
            };
            census->areas[sides[i]].first_border = count++;
          }
      }
}

DappleCensus *
dapple_census_new (const DappleConversion *conversion)
{
  DappleCensus    *census = g_new0 (DappleCensus, 1);
  gsize            n_places = conversion->tiled->n_places;
  g_autofree gint *copies = NULL;

  census->bins = g_new0 (guint16, conversion->n_pixels);
  census->areas = g_new0 (DappleArea, n_places);
  census->area_numbers = g_new0 (gint, n_places);
  census->borders = g_new (DappleBorder, 4 * n_places);

  sort_into_bins (census, conversion);
  copies = number_areas (census, conversion);
  tally_areas (census, conversion, copies);
  measure_borders (census, conversion);

  return census;
}

void
dapple_census_free (DappleCensus *census)
{
  for (gint i = 0; i < census->n_areas; i++)
    g_free (census->areas[i].tallies);
  g_free (census->bins);
  g_free (census->areas);
  g_free (census->area_numbers);
  g_free (census->borders);
  g_free (census);
}
