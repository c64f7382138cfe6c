/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A greedy pick makes the start. Offered colours are then swapped for others
 * while that helps. Made-up ones go through k-means in CIELAB, and for `dither`
 * through a compass search as well. fit.h has the swaps and the search.
 */

#include "core/choose/choose.h"

#include <glib/gi18n-lib.h>

#include "core/choose/fit.h"
#include "core/error.h"
#include "core/mix/gamut.h"

#define MIN_BINS       1500
#define BINS_PER_COLOR 32

#define K_MEANS_ROUNDS 20

static gboolean
is_on_offer (const DapplePaletteRequest *request, DappleColor color)
{
  return request->from.n_colors == 0 ||
         dapple_palette_find (&request->from, color) >= 0;
}

gboolean
dapple_palette_request_check (const DapplePaletteRequest *request,
                              GError                    **error)
{
  gint n_kept = dapple_palette_list_distinct (&request->keep, NULL);

  if (n_kept > request->count)
    return dapple_fail_at (error, "keep", DAPPLE_ERROR_INVALID,
                           _("“keep” has %d colours, but “count” is %d. Keep "
                             "fewer, or raise the count."),
                           n_kept, request->count);

  for (gint i = 0; i < request->keep.n_colors; i++)
    if (! is_on_offer (request, request->keep.colors[i]))
      return dapple_fail_at (
          error, "keep", DAPPLE_ERROR_INVALID,
          _("“keep” has %06x, which “from” lacks. Remove it "
            "from the one, or add it to the other."),
          dapple_color_pack (request->keep.colors[i]));

  return TRUE;
}

gboolean
dapple_palette_request_accepts (const DapplePaletteRequest *request,
                                const DapplePalette        *own,
                                DapplePalette              *result)
{
  DapplePalette both = request->keep;

  dapple_palette_tidy (&both);

  for (gint i = 0; i < own->n_colors; i++)
    if (dapple_palette_find (&both, own->colors[i]) < 0)
      {
        if (both.n_colors == request->count ||
            ! is_on_offer (request, own->colors[i]))
          return FALSE;

        both.colors[both.n_colors++] = own->colors[i];
      }

  dapple_palette_tidy (&both);
  *result = both;

  return TRUE;
}

/* Returns by how much @color would shorten the bins' squared @distances from
 * the palette. If it is @taken, it does.
 */
static gdouble
offer (const DappleHistogram *histogram,
       DappleColor            color,
       gboolean               taken,
       gfloat                *distances)
{
  DappleVector lab = dapple_color_to_lab (color);
  gdouble      gain = 0;

  for (gint i = 0; i < histogram->n_bins; i++)
    {
      gfloat distance = MIN (
          dapple_vector_distance2 (histogram->bins[i].lab, lab), distances[i]);

      gain += histogram->bins[i].weight * (distances[i] - distance);
      if (taken)
        distances[i] = distance;
    }

  return gain;
}

/* Fills @palette up to @count, each time with the candidate that gains most. A
 * gain can only shrink, so only the leader's needs working out again.
 */
static void
pick_greedily (const DappleHistogram *histogram,
               const DappleColor     *candidates,
               gint                   n_candidates,
               gint                   count,
               DapplePalette         *palette)
{
  const gfloat        beyond_any = 1e5f;
  g_autofree gfloat  *distances = g_new (gfloat, histogram->n_bins);
  g_autofree gdouble *gains = g_new (gdouble, n_candidates);

  for (gint i = 0; i < histogram->n_bins; i++)
    distances[i] = beyond_any;
  for (gint i = 0; i < palette->n_colors; i++)
    offer (histogram, palette->colors[i], TRUE, distances);
  for (gint i = 0; i < n_candidates; i++)
    gains[i] = G_MAXDOUBLE;

  for (gint last = -1; n_candidates > 0 && palette->n_colors < count;)
    {
      gint leader = 0;

      for (gint i = 1; i < n_candidates; i++)
        if (gains[i] > gains[leader])
          leader = i;

      if (gains[leader] < 0)
        break;

      if (dapple_palette_find (palette, candidates[leader]) >= 0)
        gains[leader] = -1;
      else
        {
          gains[leader] = offer (histogram, candidates[leader], leader == last,
                                 distances);
          if (leader == last)
            palette->colors[palette->n_colors++] = candidates[leader];
        }

      last = leader;
    }
}

/* Moves each colour but the first @n_kept to the mean of the bins nearest to
 * it. */
static void
move_to_means (const DappleHistogram *histogram,
               gint                   n_kept,
               DapplePalette         *palette)
{
  g_autofree DappleGamut *gamut = g_new (DappleGamut, 1);
  DappleVector            sums[DAPPLE_MAX_COLORS] = { 0 };

  dapple_gamut_init (gamut, palette);

  for (const DappleBin *bin = histogram->bins;
       bin < histogram->bins + histogram->n_bins; bin++)
    sums[gamut->entries[dapple_gamut_find_nearest (gamut, bin->lab)]] +=
        (DappleVector) { bin->color.r, bin->color.g, bin->color.b, 1 } *
        bin->weight;

  for (gint i = n_kept; i < palette->n_colors; i++)
    if (sums[i][3] > 0)
      {
        DappleVector mean = sums[i] / sums[i][3] + 0.5f;

        palette->colors[i] = (DappleColor) { (guint8) mean[0], (guint8) mean[1],
                                             (guint8) mean[2] };
      }
}

static void
invent (const DappleHistogram      *histogram,
        const DapplePaletteRequest *request,
        DapplePalette              *palette)
{
  g_autofree DappleColor *candidates = g_new (DappleColor, histogram->n_bins);
  gint                    n_kept = palette->n_colors;

  for (gint i = 0; i < histogram->n_bins; i++)
    candidates[i] = histogram->bins[i].color;

  pick_greedily (histogram, candidates, histogram->n_bins,
                 MIN (request->count, n_kept + DAPPLE_MAX_INVENTED), palette);

  for (gint round = 0; round < K_MEANS_ROUNDS; round++)
    move_to_means (histogram, n_kept, palette);

  if (request->method == DAPPLE_METHOD_DITHER)
    dapple_palette_search (palette, n_kept, histogram);
}

void
dapple_palette_choose (const DapplePaletteRequest *request,
                       const DappleColor          *pixels,
                       gsize                       n_pixels,
                       DapplePalette              *result)
{
  g_autofree DappleHistogram *histogram = dapple_histogram_new (
      pixels, n_pixels,
      MIN_BINS + BINS_PER_COLOR * MIN (request->count, DAPPLE_MAX_INVENTED));
  gint n_kept = dapple_palette_list_distinct (&request->keep, NULL);

  *result = request->keep;
  dapple_palette_tidy (result);

  if (request->from.n_colors == 0)
    {
      invent (histogram, request, result);
    }
  else
    {
      pick_greedily (histogram, request->from.colors, request->from.n_colors,
                     request->count, result);
      dapple_palette_swap (result, n_kept, histogram, &request->from,
                           request->method == DAPPLE_METHOD_DITHER);
    }

  dapple_palette_tidy (result);
}
