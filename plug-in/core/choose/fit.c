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

/* What a bin adds to the loss, and with which entries. */
typedef struct
{
  gfloat  tone;
  gfloat  grain2;
  guint16 entries[DAPPLE_MIX_SIZE];
} Share;

struct _DapplePaletteFit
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
};

static Share
measure_bin (const DapplePaletteFit *fit, const DappleBin *bin)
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
measure (DapplePaletteFit *fit, gint entry)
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
accept_trial (DapplePaletteFit *fit, gdouble loss)
{
  memcpy (fit->shares, fit->trial, fit->histogram->n_bins * sizeof (Share));
  fit->loss = loss;
}

DapplePaletteFit *
dapple_palette_fit_new (const DappleHistogram *histogram,
                        gboolean               dithers,
                        DapplePalette         *palette)
{
  DapplePaletteFit *fit = g_new0 (DapplePaletteFit, 1);

  fit->histogram = histogram;
  fit->dithers = dithers;
  fit->palette = palette;
  fit->shares = g_new0 (Share, histogram->n_bins);
  fit->trial = g_new (Share, histogram->n_bins);
  dapple_settings_init (&fit->defaults);
  accept_trial (fit, measure (fit, -1));

  return fit;
}

void
dapple_palette_fit_free (DapplePaletteFit *fit)
{
  dapple_settings_clear (&fit->defaults);
  g_free (fit->shares);
  g_free (fit->trial);
  g_free (fit);
}

gboolean
dapple_palette_fit_try (DapplePaletteFit *fit,
                        gint              entry,
                        DappleColor       color,
                        gboolean          is_near)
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

void
dapple_palette_fit_refresh (DapplePaletteFit *fit)
{
  accept_trial (fit, measure (fit, -1));
}

gboolean
dapple_palette_fit_is_spent (const DapplePaletteFit *fit)
{
  return fit->work > MAX_WORK;
}
