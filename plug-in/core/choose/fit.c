/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/choose/fit.h"

#include <math.h>

#include "core/mix/solver.h"

/* What a rise of the grain by 1 costs in tone, over the root of the number of
 * colours up to a limit. It is fitted to the photographs of
 * tests/formats/test_extract.py.
 */
#define GRAIN_PRICE       0.62
#define MAX_PRICED_COLORS 16

/* A mix from n colours is n + MIX_WORK of work. */
#define MIX_WORK 48
#define MAX_WORK 50000000

/* The search's first step, in levels, for a palette of one colour. */
#define FIRST_STEP 24

/* The most colours that are tried in one place at a time. */
#define MAX_RIVALS 32

/* What a bin adds to the loss, and with which entries. */
typedef struct
{
  gfloat  tone;
  gfloat  grain2;
  guint16 entries[DAPPLE_MIX_SIZE];
} Share;

typedef struct
{
  const DappleHistogram *histogram;
  gboolean               dithers;
  DapplePalette         *palette;
  DappleSettings         defaults;
  DappleSolver           solver;
  Share                 *shares;
  Share                 *trial;
  gdouble                loss;
  gint64                 work;
} Fit;

static Share
measure_bin (const Fit *fit, const DappleBin *bin)
{
  const DappleGamut *gamut = &fit->solver.gamut;
  DappleMix          mix = { .n_colors = 1, .weights = { 1 } };
  DappleVector       linear = { 0 };
  Share              share = { 0 };

  if (fit->dithers)
    dapple_solver_solve (&fit->solver, dapple_color_to_pixel (bin->color),
                         &mix);
  else
    mix.colors[0] = dapple_gamut_find_nearest (gamut, bin->lab);

  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    share.entries[i] = gamut->entries[mix.colors[MIN (i, mix.n_colors - 1)]];

  for (gint i = 0; i < mix.n_colors; i++)
    {
      linear += gamut->linear[mix.colors[i]] * mix.weights[i];
      share.grain2 += bin->weight * mix.weights[i] *
                      dapple_vector_distance2 (gamut->lab[mix.colors[i]],
                                               bin->lab);
    }

  if (fit->dithers)
    share.tone = bin->weight *
                 sqrtf (dapple_vector_distance2 (
                     dapple_linear_to_lab (linear, NULL), bin->lab));

  return share;
}

static gboolean
uses (const Share *share, gint entry)
{
  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    if (share->entries[i] == entry)
      return TRUE;

  return FALSE;
}

/* Fills the trial's shares and returns their loss. Unless @entry is -1, the
 * bins that did not use it stay as they were. */
static gdouble
measure (Fit *fit, gint entry)
{
  gdouble tone = 0, grain2 = 0;

  dapple_solver_init (&fit->solver, fit->palette, &fit->defaults);
  fit->work += fit->histogram->n_bins + (gint64) fit->palette->n_colors *
                                            (fit->palette->n_colors + MIX_WORK);

  for (gint i = 0; i < fit->histogram->n_bins; i++)
    {
      if (entry < 0 || uses (&fit->shares[i], entry))
        {
          fit->trial[i] = measure_bin (fit, &fit->histogram->bins[i]);
          fit->work += fit->palette->n_colors + MIX_WORK;
        }
      else
        fit->trial[i] = fit->shares[i];

      tone += fit->trial[i].tone;
      grain2 += fit->trial[i].grain2;
    }

  return tone + GRAIN_PRICE * sqrt (grain2 * MIN (fit->palette->n_colors,
                                                  MAX_PRICED_COLORS));
}

static void
accept_trial (Fit *fit, gdouble loss)
{
  memcpy (fit->shares, fit->trial, fit->histogram->n_bins * sizeof (Share));
  fit->loss = loss;
}

static Fit *
fit_new (const DappleHistogram *histogram,
         gboolean               dithers,
         DapplePalette         *palette)
{
  Fit *fit = g_new0 (Fit, 1);

  fit->histogram = histogram;
  fit->dithers = dithers;
  fit->palette = palette;
  fit->shares = g_new0 (Share, histogram->n_bins);
  fit->trial = g_new (Share, histogram->n_bins);
  dapple_settings_init (&fit->defaults);
  accept_trial (fit, measure (fit, -1));

  return fit;
}

static void
fit_free (Fit *fit)
{
  dapple_settings_clear (&fit->defaults);
  g_free (fit->shares);
  g_free (fit->trial);
  g_free (fit);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Fit, fit_free)

/* Puts @color at the palette's @entry if that lowers the loss, and tells
 * whether it did. If it @is_near the old one, only the bins which used that are
 * asked.
 */
static gboolean
try_color (Fit *fit, gint entry, DappleColor color, gboolean is_near)
{
  DappleColor old = fit->palette->colors[entry];
  gdouble     loss;

  if (dapple_palette_find (fit->palette, color) >= 0)
    return FALSE;

  fit->palette->colors[entry] = color;
  loss = measure (fit, is_near ? entry : -1);

  if (loss >= fit->loss)
    {
      fit->palette->colors[entry] = old;
      return FALSE;
    }

  accept_trial (fit, loss);

  return TRUE;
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
void
dapple_palette_search (DapplePalette         *palette,
                       gint                   n_kept,
                       const DappleHistogram *histogram)
{
  static const gint ways[][3] = {
    { 2, 2, 2 }, { 1, 0, -1 }, { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 }
  };
  g_autoptr (Fit) fit = fit_new (histogram, TRUE, palette);
  gint            steps[DAPPLE_MAX_COLORS];
  gboolean        goes_on = TRUE;

  for (gint i = n_kept; i < palette->n_colors; i++)
    steps[i] = (gint) (FIRST_STEP / sqrt (palette->n_colors)) + 1;

  while (goes_on && fit->work <= MAX_WORK)
    {
      goes_on = FALSE;

      for (gint i = n_kept; i < palette->n_colors && fit->work <= MAX_WORK; i++)
        {
          gint n_moves = 0;

          for (gsize way = 0; steps[i] > 0 && way < G_N_ELEMENTS (ways); way++)
            for (gint before = n_moves, sign = 1;
                 sign >= -1 && n_moves == before; sign -= 2)
              while (try_color (
                  fit, i,
                  nudge (palette->colors[i], ways[way], sign * steps[i]), TRUE))
                n_moves++;

          goes_on |= n_moves > 0 || steps[i] > 1;
          if (n_moves == 0)
            steps[i] = MAX (steps[i] / 2, 1);
        }

      /* Other bins may have come to use a colour that moved. */
      accept_trial (fit, measure (fit, -1));
    }
}

/* Each pass tries twice as many of the nearest rivals in each place. */
void
dapple_palette_swap (DapplePalette         *palette,
                     gint                   n_kept,
                     const DappleHistogram *histogram,
                     const DapplePalette   *offer,
                     gboolean               dithers)
{
  g_autoptr (Fit) fit = fit_new (histogram, dithers, palette);

  for (gint n_rivals = 2; n_rivals <= MAX_RIVALS; n_rivals *= 2)
    for (gint place = n_kept;
         place < palette->n_colors && fit->work <= MAX_WORK; place++)
      {
        DapplePalette rivals = { 0 };

        for (gint i = 0; i < offer->n_colors; i++)
          if (dapple_palette_find (palette, offer->colors[i]) < 0)
            rivals.colors[rivals.n_colors++] = offer->colors[i];

        dapple_palette_keep_nearest (&rivals, palette->colors[place], n_rivals);
        for (gint i = 0; i < rivals.n_colors; i++)
          try_color (fit, place, rivals.colors[i], FALSE);
      }
}
