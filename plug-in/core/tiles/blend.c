/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A quick estimate of how well a few colours dither.
 *
 * It is the mixer's problem without its costs of hue, and solved only roughly:
 * from the nearest colour, a few Frank-Wolfe steps towards whichever colour
 * helps most. That is quick enough to try thousands of sub-palettes.
 */

#include "core/tiles/fit.h"

#define MAX_STEPS 3

/* The mixer shuns dots that are so much lighter than their pixel. */
#define SPECK_RISE 35.0f
#define SPECK_COST 3.0f

/* A colour or a mix as four goals see it: how far off it is, with CIELAB made
 * linear at the goal, and the cost of its grain.
 */
typedef struct
{
  DappleVector error[3];
  DappleVector grain;
} Point;

void
dapple_goals_set (DappleGoals            *goals,
                  gint                    lane,
                  DappleVector            linear,
                  const DappleBlendCosts *costs)
{
  DappleVector scale = costs->scale;
  DappleVector slopes[3];
  DappleVector lab = dapple_linear_to_lab (linear, slopes);

  for (gint i = 0; i < 3; i++)
    {
      goals->linear[i][lane] = linear[i];
      goals->lab[i][lane] = lab[i] * scale[i];

      for (gint axis = 0; axis < 3; axis++)
        goals->slopes[i][axis][lane] = slopes[i][axis] * scale[axis];
    }
}

static inline Point
measure (const DappleGoals *goals,
         DappleVector       linear,
         DappleVector       lab,
         gfloat             distance_cost)
{
  const DappleVector (*slopes)[3] = goals->slopes;
  DappleVector red = linear[0] - goals->linear[0];
  DappleVector green = linear[1] - goals->linear[1];
  DappleVector blue = linear[2] - goals->linear[2];
  DappleVector lightness = lab[0] - goals->lab[0];
  DappleVector a = lab[1] - goals->lab[1];
  DappleVector b = lab[2] - goals->lab[2];
  DappleVector speck = dapple_vector_rectify (lightness - SPECK_RISE);

  return (Point) {
    { red * slopes[0][0] + green * slopes[1][0] + blue * slopes[2][0],
      red * slopes[0][1] + green * slopes[1][1] + blue * slopes[2][1],
      red * slopes[0][2] + green * slopes[1][2] + blue * slopes[2][2] },
    distance_cost * (lightness * lightness + a * a + b * b) +
        SPECK_COST * speck * speck
  };
}

/* Moves each lane's @mix by its share of the way to its @chosen colour. */
static inline void
move (Point        *mix,
      DappleVector *weights,
      const Point  *points,
      gint          n_colors,
      DappleLanes   chosen,
      DappleVector  share)
{
  const Point *p[4] = { &points[chosen[0]], &points[chosen[1]],
                        &points[chosen[2]], &points[chosen[3]] };

#define MOVE(part)                                                             \
  (mix->part += share * ((DappleVector) { p[0]->part[0], p[1]->part[1],        \
                                          p[2]->part[2], p[3]->part[3] } -     \
                         mix->part))
  MOVE (error[0]);
  MOVE (error[1]);
  MOVE (error[2]);
  MOVE (grain);
#undef MOVE

  for (gint i = 0; i < n_colors; i++)
    weights[i] += (DappleVector) ((DappleLanes) share & (chosen == i)) -
                  weights[i] * share;
}

static inline void
step (Point *mix, DappleVector *weights, const Point *points, gint n_colors)
{
  const DappleVector one = { 1, 1, 1, 1 };
  DappleVector       most = { 0 }, best_share = { 0 };
  DappleLanes        chosen = { 0 };

  for (gint i = 0; i < n_colors; i++)
    {
      DappleVector x = mix->error[0] - points[i].error[0];
      DappleVector y = mix->error[1] - points[i].error[1];
      DappleVector z = mix->error[2] - points[i].error[2];
      DappleVector length = x * x + y * y + z * z + 1e-3f;
      DappleVector pull = dapple_vector_rectify (
          x * mix->error[0] + y * mix->error[1] + z * mix->error[2] +
          0.5f * (mix->grain - points[i].grain));
      DappleVector share = one - dapple_vector_rectify (one - pull / length);
      DappleVector gain = share * (pull + pull - share * length);
      DappleLanes  is_better = gain > most;

      most = dapple_vector_choose (is_better, gain, most);
      best_share = dapple_vector_choose (is_better, share, best_share);
      chosen = (is_better & i) | (~is_better & chosen);
    }

  move (mix, weights, points, n_colors, chosen, best_share);
}

void
dapple_blend (const DappleGoals       *goals,
              const DappleBlendColors *palette,
              const DappleBlendCosts  *costs,
              DappleBlend             *blend)
{
  gint         n_colors = palette->n_colors;
  Point        points[DAPPLE_MAX_SLOTS] = { 0 };
  Point        mix = { 0 };
  DappleVector least = { G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT };
  DappleLanes  nearest = { 0 };

  for (gint i = 0; i < n_colors; i++)
    {
      DappleLanes is_nearer;

      points[i] = measure (goals, palette->linear[i], palette->lab[i],
                           costs->distance_cost);
      is_nearer = points[i].grain < least;
      least = dapple_vector_choose (is_nearer, points[i].grain, least);
      nearest = (is_nearer & i) | (~is_nearer & nearest);
      blend->weights[i] = (DappleVector) { 0 };
    }

  move (&mix, blend->weights, points, n_colors, nearest,
        (DappleVector) { 1, 1, 1, 1 });

  for (gint i = 0; i < MIN (n_colors - 1, MAX_STEPS); i++)
    step (&mix, blend->weights, points, n_colors);

  /* Far from the goal the linear CIELAB is no judge, so the real one is. */
  for (gint lane = 0; lane < 4; lane++)
    {
      DappleVector mixed = { 0 };
      DappleVector error;

      for (gint i = 0; i < n_colors; i++)
        mixed += palette->linear[i] * blend->weights[i][lane];

      error = dapple_linear_to_lab (mixed, NULL) * costs->scale -
              dapple_goals_get_lab (goals, lane);
      error[3] = dapple_vector_dot (error, error) + mix.grain[lane];
      blend->errors[lane] = error;
    }
}
