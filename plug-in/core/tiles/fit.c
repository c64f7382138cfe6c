/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/tiles/fit.h"

/* The constants were fitted to the tone, grain and seams of photographs, and
 * then by eye to their skies.
 */

/* An error that a whole area has in common does not blur away. */
#define CAST_COST 1.5f

/* For each pixel of a calm border: the cost of a jump in the mean error, and
 * that of any change of sub-palette, as a share of what the two sides cost.
 */
#define JUMP_COST   2.0f
#define CHANGE_COST 1.0f

#define N_SWEEPS 4

/* Of grain at the default settings, where an error of the mix costs 1. */
#define DISTANCE_COST 0.36f

/* With two colours to an area, grain cannot be helped, it is lightness that
 * makes a picture read, and every change of pair is a blot.
 */
#define PAIR_DISTANCE_COST 0.12f
#define PAIR_CHANGE_COST   8.0f
#define PAIR_CHROMA        0.4f

/* Where a drawing must lose colours, it keeps its darks and lights. */
#define FLAT_CHROMA 0.75f

/* Factors of cost for the Spectrum's pairs with no black, in which shapes are
 * hard to read: white and a hue, or two hues. */
#define WHITE_HANDICAP 3.0f
#define HUES_HANDICAP  6.0f

static gfloat
get_handicap (const DappleSubPalette *pair)
{
  if (dapple_color_pack (pair->colors[1]) == 0)
    return 1;

  return dapple_color_is_grey (pair->colors[0]) ? WHITE_HANDICAP :
                                                  HUES_HANDICAP;
}

static DappleBlendCosts
get_costs (const DappleConversion *conversion)
{
  const DappleSettings *settings = &conversion->settings;
  gboolean              is_pair = conversion->tiled->machine.n_slots == 2;
  gdouble               calm = 1 - settings->grain;
  gdouble               strength = settings->pattern == DAPPLE_PATTERN_NONE ?
                                       0 :
                                       settings->strength;
  gfloat                chroma = is_pair ? PAIR_CHROMA :
                                 conversion->is_flat &&
                          conversion->tiled->machine.n_slots <= 4 ?
                                           FLAT_CHROMA :
                                           1;

  return (DappleBlendCosts) {
    (gfloat) ((1 + (is_pair ? PAIR_DISTANCE_COST : DISTANCE_COST) *
                       (0.5 + 2 * calm * calm)) /
                  MAX (strength, 0.05) -
              1),
    { 1, chroma, chroma, 0 }
  };
}

DappleFit *
dapple_fit_new (const DappleConversion *conversion, const DappleCensus *census)
{
  const DappleMachine *machine = &conversion->tiled->machine;
  DappleFit           *fit = g_new0 (DappleFit, 1);
  gint                 n_quads = (census->n_bins + 3) / 4;

  fit->conversion = conversion;
  fit->census = census;
  fit->costs = get_costs (conversion);
  fit->goals = g_new0 (DappleGoals, n_quads);
  fit->first_slot = dapple_conversion_get_first_slot (conversion);
  fit->n_slots = machine->n_slots;
  fit->shares_color = machine->shares_color && fit->first_slot == 0;
  fit->palettes = conversion->tiled->palettes;
  fit->choices = g_new0 (guint8, census->n_areas);

  for (gint bin = 0; bin < census->n_bins; bin++)
    dapple_goals_set (&fit->goals[bin / 4], bin % 4, census->linear[bin],
                      &fit->costs);

  for (gint i = 0; i < machine->n_palettes; i++)
    {
      fit->settled[i] = (guint16) ((1 << fit->palettes[i].n_locked) - 1);
      fit->handicaps[i] = machine->colors == DAPPLE_COLORS_SPECTRUM ?
                              get_handicap (&fit->palettes[i]) :
                              1;
      fit->errors[i] = g_new0 (DappleVector, census->n_areas);
    }

  return fit;
}

void
dapple_fit_free (DappleFit *fit)
{
  for (gint i = 0; i < DAPPLE_MAX_SUB_PALETTES; i++)
    {
      g_free (fit->errors[i]);
      g_free (fit->members[i].goals);
      g_free (fit->members[i].counts);
    }

  g_free (fit->goals);
  g_free (fit->choices);
  g_free (fit);
}

void
dapple_fit_get_colors (const DappleFit   *fit,
                       gint               number,
                       gint               end_slot,
                       DappleBlendColors *palette)
{
  const DappleColor *colors = fit->palettes[number].colors + fit->first_slot;

  palette->n_colors = end_slot - fit->first_slot;
  for (gint i = 0; i < palette->n_colors; i++)
    {
      palette->linear[i] = dapple_color_to_linear (colors[i]);
      palette->lab[i] = dapple_linear_to_lab (palette->linear[i], NULL) *
                        fit->costs.scale;
    }
}

void
dapple_fit_measure (DappleFit *fit, gint number)
{
  const DappleCensus      *census = fit->census;
  g_autofree DappleVector *errors = g_new0 (DappleVector, census->n_bins + 3);
  DappleBlendColors        palette;

  dapple_fit_get_colors (fit, number, fit->n_slots, &palette);

  for (gint bin = 0; bin < census->n_bins; bin += 4)
    {
      DappleBlend blend;

      dapple_blend (&fit->goals[bin / 4], &palette, &fit->costs, &blend);
      memcpy (errors + bin, blend.errors, sizeof blend.errors);
    }

  for (gint area = 0; area < census->n_areas; area++)
    {
      DappleVector sum = { 0 };

      for (gint i = 0; i < census->areas[area].n_tallies; i++)
        sum += errors[census->areas[area].tallies[i].bin] *
               (gfloat) census->areas[area].tallies[i].count;

      fit->errors[number][area] =
          sum / (gfloat) MAX (census->areas[area].n_pixels, 1);
    }
}

gfloat
dapple_fit_get_cost (const DappleFit *fit, gint number, gint area)
{
  DappleVector error = fit->errors[number][area];

  return (error[3] + CAST_COST * dapple_vector_dot (error, error)) *
         fit->handicaps[number] * (gfloat) fit->census->areas[area].n_pixels;
}

static gfloat
get_seams (const DappleFit *fit, gint number, gint area)
{
  const DappleBorder *borders = fit->census->borders;
  DappleVector        here = fit->errors[number][area];
  gfloat change_cost = fit->n_slots == 2 ? PAIR_CHANGE_COST : CHANGE_COST;
  gfloat sum = 0;

  for (gint i = fit->census->areas[area].first_border; i >= 0;
       i = borders[i].next)
    {
      gint         other = fit->choices[borders[i].other];
      DappleVector there = fit->errors[other][borders[i].other];

      if (other != number)
        sum += borders[i].calm *
               (JUMP_COST * dapple_vector_distance2 (here, there) +
                change_cost * (here[3] + there[3]));
    }

  return sum;
}

/* Iterated conditional modes, from the choices that leave borders aside. */
void
dapple_fit_assign (DappleFit *fit, gboolean minds_seams)
{
  gint n_areas = fit->census->n_areas;

  for (gint sweep = 0; sweep < (minds_seams ? N_SWEEPS : 1); sweep++)
    for (gint i = 0; i < n_areas; i++)
      {
        gint   area = sweep % 2 ? n_areas - 1 - i : i;
        gfloat least = G_MAXFLOAT;

        for (gint number = 0; number < fit->n_palettes; number++)
          {
            gfloat cost = dapple_fit_get_cost (fit, number, area);

            if (sweep > 0 && cost < least)
              cost += get_seams (fit, number, area);

            if (cost < least)
              {
                least = cost;
                fit->choices[area] = (guint8) number;
              }
          }
      }
}

void
dapple_fit_gather (DappleFit *fit, gint number, const guint8 *choices)
{
  const DappleCensus *census = fit->census;
  DappleMembers      *members = &fit->members[number];
  g_autofree gint    *counts = g_new0 (gint, census->n_bins);
  gint                size = 0;

  for (gint area = 0; area < census->n_areas; area++)
    for (gint i = 0;
         choices[area] == number && i < census->areas[area].n_tallies; i++)
      {
        size += counts[census->areas[area].tallies[i].bin] == 0;
        counts[census->areas[area].tallies[i].bin] +=
            census->areas[area].tallies[i].count;
      }

  g_free (members->goals);
  g_free (members->counts);
  members->n_quads = (size + 3) / 4;
  members->goals = g_new0 (DappleGoals, members->n_quads);
  members->counts = g_new0 (DappleVector, members->n_quads);

  for (gint bin = 0, i = 0; bin < census->n_bins; bin++)
    if (counts[bin] > 0)
      {
        dapple_goals_set (&members->goals[i / 4], i % 4, census->linear[bin],
                          &fit->costs);
        members->counts[i / 4][i % 4] = (gfloat) counts[bin];
        i++;
      }
}
