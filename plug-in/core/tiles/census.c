/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/census.h"

#define MAX_BINS 4096

/* Twice the most bins, so that a search soon meets an empty entry. */
#define TABLE_BITS 13

/* A border is half as calm when the colours across it differ by this much. */
#define CALM_DISTANCE 6.0f

#define NO_BIN G_MAXUINT16

/* Colours share a bin if they agree after division by @step. Returns FALSE if
 * that makes too many.
 */
static gboolean
sort_into_bins (DappleCensus           *census,
                const DappleConversion *conversion,
                gint                    step,
                guint16                *bins)
{
  guint32 keys[1 << TABLE_BITS] = { 0 };
  guint16 numbers[1 << TABLE_BITS];

  census->n_bins = 0;
  census->is_exact = step == 1;

  for (gint place = 0; place < conversion->tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
      {
        DappleColor color = conversion->source[place].pixels[i].color;
        guint32     key = 1 + (color.r / step << 16 | color.g / step << 8 |
                           color.b / step);
        guint       entry = dapple_scramble (key) >> (32 - TABLE_BITS);

        if (! conversion->source[place].pixels[i].alpha)
          {
            *bins++ = NO_BIN;
            continue;
          }

        while (keys[entry] && keys[entry] != key)
          entry = (entry + 1) % G_N_ELEMENTS (keys);

        if (! keys[entry])
          {
            if (census->n_bins == MAX_BINS)
              return FALSE;

            keys[entry] = key;
            census->colors[census->n_bins] = color;
            numbers[entry] = (guint16) census->n_bins++;
          }

        *bins++ = numbers[entry];
      }

  return TRUE;
}

/* The means are running ones, which are exact for a single colour. */
static void
find_means (DappleCensus           *census,
            const DappleConversion *conversion,
            const guint16          *bins)
{
  g_autofree gint *counts = g_new0 (gint, MAX_BINS);

  for (gint place = 0; place < conversion->tiled->n_places; place++)
    for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++, bins++)
      if (*bins != NO_BIN)
        census->linear[*bins] +=
            (dapple_color_to_linear (
                 conversion->source[place].pixels[i].color) -
             census->linear[*bins]) /
            (gfloat) ++counts[*bins];
}

static void
tally_areas (DappleCensus      *census,
             const DappleTiled *tiled,
             const guint16     *bins)
{
  gint             across = tiled->machine.area_width / DAPPLE_TILE;
  gint             down = tiled->machine.area_height / DAPPLE_TILE;
  g_autofree gint *latest = g_new0 (gint, MAX_BINS); /* tallies from 1 */
  gint             n_tallies = 0;

  for (gint area = 0; area < census->n_areas; area++)
    {
      for (gint part = 0; part < across * down; part++)
        {
          gint  column = area % census->columns * across + part % across;
          gint  row = area / census->columns * down + part / across;
          gsize place = (gsize) row * tiled->columns + column;

          if (column >= tiled->columns || row >= tiled->rows)
            continue;

          for (gint i = 0; i < DAPPLE_TILE_PIXELS; i++)
            {
              guint16 bin = bins[place * DAPPLE_TILE_PIXELS + i];

              if (bin == NO_BIN)
                continue;

              if (latest[bin] <= census->starts[area])
                {
                  census->tallies[n_tallies++] = (DappleTally) { bin, 0 };
                  latest[bin] = n_tallies;
                }

              census->tallies[latest[bin] - 1].count++;
              census->n_pixels[area]++;
            }
        }

      census->starts[area + 1] = n_tallies;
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
  const DappleTiled *tiled = conversion->tiled;

  for (gint place = 0; place < tiled->n_places; place++)
    for (gint is_below = 0; is_below < 2; is_below++)
      {
        gint area = dapple_tiled_get_area (tiled, place);
        gint next = place + (is_below ? tiled->columns : 1);

        if ((is_below ? next < tiled->n_places : next % tiled->columns != 0) &&
            dapple_tiled_get_area (tiled, next) != area)
          census->calm[area][is_below] += measure_calm (
              &conversion->source[place], &conversion->source[next], is_below);
      }
}

DappleCensus *
dapple_census_new (const DappleConversion *conversion)
{
  /* The last leaves 16 levels in a channel, which always fit. */
  static const gint steps[] = { 1, 3, 5, 8, 11, 16 };

  DappleCensus *census = g_new0 (DappleCensus, 1);
  gsize n_pixels = (gsize) conversion->tiled->n_places * DAPPLE_TILE_PIXELS;
  g_autofree guint16 *bins = g_new0 (guint16, n_pixels);

  census->columns = dapple_tiled_count_area_columns (conversion->tiled);
  census->n_areas = dapple_tiled_count_areas (conversion->tiled);
  census->linear = g_new0 (DappleVector, MAX_BINS);
  census->colors = g_new (DappleColor, MAX_BINS);
  census->starts = g_new0 (gint, census->n_areas + 1);
  census->tallies = g_new0 (DappleTally, n_pixels);
  census->n_pixels = g_new0 (gint, census->n_areas);
  census->calm = g_malloc0_n (census->n_areas, sizeof *census->calm);

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    if (sort_into_bins (census, conversion, steps[i], bins))
      break;

  find_means (census, conversion, bins);
  tally_areas (census, conversion->tiled, bins);
  measure_borders (census, conversion);

  return census;
}

void
dapple_census_free (DappleCensus *census)
{
  g_free (census->linear);
  g_free (census->colors);
  g_free (census->starts);
  g_free (census->tallies);
  g_free (census->n_pixels);
  g_free (census->calm);
  g_free (census);
}
