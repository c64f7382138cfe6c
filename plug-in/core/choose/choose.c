/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A greedy pick makes the start. Offered colours are then swapped for others
 * while that helps. Made-up ones go through k-means in CIELAB, and for `dither`
 * through a compass search as well. fit.h is the judge of swaps and of the
 * search.
 */

#include "core/choose/choose.h"

#include <math.h>
#include <stdlib.h>

#include <glib/gi18n-lib.h>

#include "core/choose/fit.h"
#include "core/error.h"
#include "core/mix/gamut.h"

#define MIN_BINS       1500
#define BINS_PER_COLOR 32

#define K_MEANS_ROUNDS 20

/* The search's first step, in levels, for a palette of one colour. */
#define FIRST_STEP 24

/* The most colours that are tried in one place at a time. */
#define MAX_RIVALS 32

static gint
compare_tones (gconstpointer a, gconstpointer b)
{
  const DappleColor *first = a;
  const DappleColor *second = b;
  gint32             difference = dapple_color_get_luma (*first) -
                      dapple_color_get_luma (*second);

  return difference ? difference : memcmp (a, b, sizeof (DappleColor));
}

void
dapple_palette_tidy (DapplePalette *palette)
{
  guint16 entries[DAPPLE_MAX_COLORS];

  qsort (palette->colors, palette->n_colors, sizeof (DappleColor),
         compare_tones);
  palette->n_colors = dapple_palette_list_distinct (palette, entries);

  for (gint i = 0; i < palette->n_colors; i++)
    palette->colors[i] = palette->colors[entries[i]];
}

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

static DappleVector
get_lab (DappleColor color)
{
  return dapple_linear_to_lab (dapple_color_to_linear (color), NULL);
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
  DappleVector lab = get_lab (color);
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

static DappleColor
nudge (DappleColor color, const gint way[3], gint step)
{
  return (DappleColor) { CLAMP (color.r + way[0] * step, 0, 255),
                         CLAMP (color.g + way[1] * step, 0, 255),
                         CLAMP (color.b + way[2] * step, 0, 255) };
}

/* Steps each colour along each way for as long as that helps. A colour that
 * could not move gets half the step.
 */
static void
search (DapplePaletteFit *fit, gint n_kept, DapplePalette *palette)
{
  static const gint ways[][3] = {
    { 2, 2, 2 }, { 1, 0, -1 }, { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 }
  };
  gint     steps[DAPPLE_MAX_COLORS];
  gboolean goes_on = TRUE;

  for (gint i = n_kept; i < palette->n_colors; i++)
    steps[i] = (gint) (FIRST_STEP / sqrt (palette->n_colors)) + 1;

  while (goes_on && ! dapple_palette_fit_is_spent (fit))
    {
      goes_on = FALSE;

      for (gint i = n_kept;
           i < palette->n_colors && ! dapple_palette_fit_is_spent (fit); i++)
        {
          gint n_moves = 0;

          for (gsize way = 0; steps[i] > 0 && way < G_N_ELEMENTS (ways); way++)
            for (gint before = n_moves, sign = 1;
                 sign >= -1 && n_moves == before; sign -= 2)
              while (dapple_palette_fit_try (
                  fit, i,
                  nudge (palette->colors[i], ways[way], sign * steps[i]), TRUE))
                n_moves++;

          goes_on |= n_moves > 0 || steps[i] > 1;
          if (n_moves == 0)
            steps[i] = MAX (steps[i] / 2, 1);
        }

      dapple_palette_fit_refresh (fit);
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
    {
      g_autoptr (DapplePaletteFit) fit = dapple_palette_fit_new (histogram,
                                                                 TRUE, palette);

      search (fit, n_kept, palette);
    }
}

/* Of the colours of @from that @palette lacks, the @n nearest to @color. */
static void
list_nearest (const DapplePalette *from,
              const DapplePalette *palette,
              DappleColor          color,
              gint                 n,
              DapplePalette       *nearest)
{
  DappleVector lab = get_lab (color);
  gfloat       distances[DAPPLE_MAX_COLORS];

  nearest->n_colors = 0;

  for (gint i = 0; i < from->n_colors; i++)
    if (dapple_palette_find (palette, from->colors[i]) < 0)
      {
        gfloat distance = dapple_vector_distance2 (lab,
                                                   get_lab (from->colors[i]));
        gint   place = nearest->n_colors;

        for (; place > 0 && distances[place - 1] > distance; place--)
          {
            distances[place] = distances[place - 1];
            nearest->colors[place] = nearest->colors[place - 1];
          }

        distances[place] = distance;
        nearest->colors[place] = from->colors[i];
        nearest->n_colors = MIN (nearest->n_colors + 1, n);
      }
}

/* Each pass tries twice as many of the nearest rivals in each place. */
static void
select_from (const DappleHistogram      *histogram,
             const DapplePaletteRequest *request,
             DapplePalette              *palette)
{
  g_autoptr (DapplePaletteFit) fit = NULL;
  gint                         n_kept = palette->n_colors;

  pick_greedily (histogram, request->from.colors, request->from.n_colors,
                 request->count, palette);
  fit = dapple_palette_fit_new (
      histogram, request->method == DAPPLE_METHOD_DITHER, palette);

  for (gint n_rivals = 2; n_rivals <= MAX_RIVALS; n_rivals *= 2)
    for (gint place = n_kept;
         place < palette->n_colors && ! dapple_palette_fit_is_spent (fit);
         place++)
      {
        DapplePalette rivals;

        list_nearest (&request->from, palette, palette->colors[place], n_rivals,
                      &rivals);
        for (gint i = 0; i < rivals.n_colors; i++)
          dapple_palette_fit_try (fit, place, rivals.colors[i], FALSE);
      }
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

  *result = request->keep;
  dapple_palette_tidy (result);

  if (request->from.n_colors == 0)
    invent (histogram, request, result);
  else
    select_from (histogram, request, result);

  dapple_palette_tidy (result);
}
