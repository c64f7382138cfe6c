/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Moving the colours of sub-palettes to suit their members. */

#include <math.h>

#include "core/tiles/fit.h"

/* A search tries all the colours of a short list, and the nearest of a long. */
#define SHORT_LIST 64
#define N_NEAR     10

/* No colour moves further in one step, in CIELAB. */
#define MAX_MOVE 12.0f

/* The slope of the cost in a colour's CIELAB, and in the last lane, its
 * curvature.
 */
typedef DappleVector Pull;

static gboolean
is_settled (const DappleFit *fit, gint number, gint slot)
{
  return fit->settled[number] >> slot & 1;
}

static gboolean
is_shared (const DappleFit *fit, gint slot)
{
  return fit->shares_color && slot == 0;
}

static void
set_color (DappleFit *fit, gint number, gint slot, DappleColor color)
{
  fit->palettes[number].colors[slot] = color;

  for (gint i = 0; is_shared (fit, slot) && i < fit->n_palettes; i++)
    fit->palettes[i].colors[0] = color;
}

static DappleColor
get_goal_color (const DappleFit *fit, const DappleGoals *goals, gint lane)
{
  DappleColor color = dapple_linear_to_color (
      (DappleVector) { goals->linear[0][lane], goals->linear[1][lane],
                       goals->linear[2][lane], 0 });

  return dapple_legal_approach (&fit->conversion->legal, color,
                                dapple_color_to_lab (color));
}

/* Puts in @slot the colour of the members that the slots before @end_slot serve
 * worst. With none of those, it is the darkest, which makes a good backdrop.
 */
static void
take_worst (DappleFit *fit, gint number, gint slot, gint end_slot)
{
  const DappleMembers *members = &fit->members[number];
  gfloat               most = 0;
  gint                 worst = -1;
  DappleBlendColors    palette;

  dapple_fit_get_colors (fit, number, end_slot, &palette);

  for (gint i = 0; i < 4 * members->n_quads; i++)
    {
      DappleVector lab = dapple_goals_get_lab (&members->goals[i / 4], i % 4);
      gfloat       count = members->counts[i / 4][i % 4];
      gfloat       need = G_MAXFLOAT;

      for (gint n = 0; n < palette.n_colors; n++)
        need = MIN (need, dapple_vector_distance2 (palette.lab[n], lab));

      need = palette.n_colors > 0 ? need * count :
                                    (101 - lab[0]) * MIN (count, 4);
      if (need > most)
        {
          most = need;
          worst = i;
        }
    }

  if (worst >= 0)
    set_color (fit, number, slot,
               get_goal_color (fit, &members->goals[worst / 4], worst % 4));
  else if (slot == end_slot && slot > fit->first_slot)
    set_color (fit, number, slot, fit->palettes[number].colors[slot - 1]);
}

void
dapple_recolor_seed (DappleFit *fit, gint number)
{
  for (gint slot = fit->first_slot; slot < fit->n_slots; slot++)
    if (is_shared (fit, slot) && number > 0)
      fit->palettes[number].colors[0] = fit->palettes[0].colors[0];
    else if (! is_settled (fit, number, slot))
      take_worst (fit, number, slot, slot);
}

/* The weights of the blends are held. Light mixes linearly and CIELAB is its
 * cube root, so a colour moves a mix by its weight times the square of the
 * ratio of their lightnesses.
 */
static void
measure_pulls (const DappleFit *fit, gint number, Pull *pulls)
{
  const DappleMembers *members = &fit->members[number];
  gfloat               distance_cost = fit->costs.distance_cost;
  DappleBlendColors    palette;

  dapple_fit_get_colors (fit, number, fit->n_slots, &palette);

  for (gint quad = 0; quad < members->n_quads; quad++)
    {
      DappleBlend blend;

      dapple_blend (&members->goals[quad], &palette, &fit->costs, &blend);

      for (gint lane = 0; lane < 4; lane++)
        {
          DappleVector lab = dapple_goals_get_lab (&members->goals[quad], lane);
          gfloat       root = MAX (lab[0] + blend.errors[lane][0], 8) + 16;

          for (gint i = 0; i < palette.n_colors; i++)
            {
              gfloat weight = blend.weights[i][lane];
              gfloat ratio;
              Pull   pull;

              if (weight == 0)
                continue;

              ratio = (MAX (palette.lab[i][0], 8) + 16) / root;
              ratio *= ratio;
              pull = blend.errors[lane] * ratio +
                     (palette.lab[i] - lab) * distance_cost;
              pull[3] = ratio * ratio * weight + distance_cost;
              pulls[fit->first_slot + i] += pull * weight *
                                            members->counts[quad][lane];
            }
        }
    }
}

static void
measure_all_pulls (const DappleFit *fit,
                   gint             first,
                   Pull             pulls[][DAPPLE_MAX_SLOTS])
{
  for (gint number = first; number < fit->n_palettes; number++)
    {
      measure_pulls (fit, number, pulls[number]);

      if (fit->shares_color && number > 0)
        pulls[0][0] += pulls[number][0];
    }
}

/* Sub-palette 0 speaks for the shared colour. */
static gboolean
can_move (const DappleFit *fit, gint number, gint slot)
{
  return ! is_settled (fit, number, slot) &&
         ! (is_shared (fit, slot) && number > 0);
}

static DappleVector
follow (const DappleFit *fit, DappleColor color, Pull pull)
{
  DappleVector move = pull / MAX (pull[3], 1e-6f);
  gfloat       length2 = dapple_vector_dot (move, move);

  if (length2 > MAX_MOVE * MAX_MOVE)
    move *= MAX_MOVE / sqrtf (length2);

  return dapple_color_to_lab (color) -
         (DappleVector) { move[0], move[1] / fit->costs.scale[1],
                          move[2] / fit->costs.scale[1], 0 };
}

void
dapple_recolor_step (DappleFit *fit, gint first)
{
  Pull pulls[DAPPLE_MAX_SUB_PALETTES][DAPPLE_MAX_SLOTS] = { 0 };

  measure_all_pulls (fit, first, pulls);

  for (gint number = first; number < fit->n_palettes; number++)
    for (gint slot = fit->first_slot; slot < fit->n_slots; slot++)
      {
        DappleColor color = fit->palettes[number].colors[slot];
        Pull        pull = pulls[number][slot];

        if (! can_move (fit, number, slot))
          continue;

        if (pull[3] > 0)
          set_color (fit, number, slot,
                     dapple_legal_approach (&fit->conversion->legal, color,
                                            follow (fit, color, pull)));
        else
          take_worst (fit, number, slot, fit->n_slots);
      }
}

void
dapple_recolor_snap (DappleFit *fit, gint many)
{
  const DappleLegalColors *legal = &fit->conversion->legal;
  Pull pulls[DAPPLE_MAX_SUB_PALETTES][DAPPLE_MAX_SLOTS] = { 0 };

  measure_all_pulls (fit, 0, pulls);

  for (gint number = 0; number < fit->n_palettes; number++)
    for (gint i = 0; i < many; i++)
      {
        gint best = -1;

        /* The most used go first, and the rest can make up for them. */
        for (gint slot = fit->first_slot; slot < fit->n_slots; slot++)
          if (can_move (fit, number, slot) &&
              (best < 0 || pulls[number][slot][3] > pulls[number][best][3]))
            best = slot;

        if (best < 0)
          break;

        set_color (
            fit, number, best,
            dapple_legal_find (legal, fit->palettes[number].colors[best]));
        fit->settled[number] |= 1 << best;
      }
}

/* What the members that use a slot cost. It gives up once that passes @bound.
 */
static gfloat
get_cost (const DappleFit *fit, gint number, gint slot, gfloat bound)
{
  gint   end = is_shared (fit, slot) ? fit->n_palettes : number + 1;
  gfloat sum = 0;

  for (; number < end; number++)
    {
      const DappleMembers *members = &fit->members[number];
      DappleBlendColors    palette;

      dapple_fit_get_colors (fit, number, fit->n_slots, &palette);

      for (gint quad = 0; quad < members->n_quads && sum < bound; quad++)
        {
          DappleBlend blend;

          dapple_blend (&members->goals[quad], &palette, &fit->costs, &blend);

          for (gint lane = 0; lane < 4; lane++)
            sum += blend.errors[lane][3] * members->counts[quad][lane];
        }
    }

  return sum;
}

static void
search_slot (DappleFit *fit, gint number, gint slot)
{
  DapplePalette near = fit->conversion->legal.list;
  DappleColor   best = fit->palettes[number].colors[slot];
  gfloat        least = get_cost (fit, number, slot, G_MAXFLOAT);

  dapple_palette_keep_nearest (
      &near, best, near.n_colors <= SHORT_LIST ? SHORT_LIST : N_NEAR);

  /* The nearest is the colour itself. */
  for (gint i = 1; i < near.n_colors; i++)
    {
      gfloat cost;

      set_color (fit, number, slot, near.colors[i]);
      cost = get_cost (fit, number, slot, least);
      if (cost < least)
        {
          least = cost;
          best = near.colors[i];
        }
    }

  set_color (fit, number, slot, best);
}

void
dapple_recolor_search (DappleFit *fit)
{
  for (gint number = 0; number < fit->n_palettes; number++)
    for (gint slot = MAX (fit->first_slot, fit->palettes[number].n_locked);
         slot < fit->n_slots &&
         ! dapple_conversion_is_stopped (fit->conversion);
         slot++)
      if (number == 0 || ! is_shared (fit, slot))
        search_slot (fit, number, slot);
}
