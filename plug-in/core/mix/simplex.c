/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/simplex.h"

static inline DappleVector
cross (DappleVector a, DappleVector b)
{
  DappleVector turned = a * __builtin_shufflevector (b, b, 1, 2, 0, 3) -
                        b * __builtin_shufflevector (a, a, 1, 2, 0, 3);

  return __builtin_shufflevector (turned, turned, 1, 2, 0, 3);
}

/* The dot product of @vector with each edge. */
static inline DappleVector
along_edges (const DappleSimplex *simplex, DappleVector vector)
{
  return (DappleVector) { dapple_vector_dot (simplex->edges[0], vector),
                          dapple_vector_dot (simplex->edges[1], vector),
                          dapple_vector_dot (simplex->edges[2], vector), 0 };
}

static void
simplex_measure (DappleSimplex *simplex)
{
  static const DappleVector unit[3] = { { 1, 0, 0, 0 },
                                        { 0, 1, 0, 0 },
                                        { 0, 0, 1, 0 } };
  DappleVector              gram[3];
  gfloat                    scale;

  for (gint i = 0; i < 3; i++)
    simplex->edges[i] = i + 1 < simplex->size ?
                            simplex->points[i + 1] - simplex->points[0] :
                            (DappleVector) { 0 };

  /* A little more on the diagonal keeps missing and parallel edges harmless. */
  for (gint i = 0; i < 3; i++)
    gram[i] = along_edges (simplex, simplex->edges[i]) * (1 + unit[i] * 1e-5f) +
              unit[i] * 1e-4f;

  simplex->inverse[0] = cross (gram[1], gram[2]);
  simplex->inverse[1] = cross (gram[2], gram[0]);
  simplex->inverse[2] = cross (gram[0], gram[1]);
  scale = dapple_vector_dot (gram[0], simplex->inverse[0]);
  scale = scale > 0 ? 1 / scale : 0;

  for (gint i = 0; i < 3; i++)
    simplex->inverse[i] *= i + 1 < simplex->size ? scale : 0;
}

DappleVector
dapple_simplex_respond (const DappleSimplex *simplex,
                        DappleVector         shift,
                        DappleVector         costs)
{
  DappleVector pull =
      along_edges (simplex, shift) -
      0.5f * (__builtin_shufflevector (costs, costs, 1, 2, 3, 0) - costs[0]);
  DappleVector change = simplex->inverse[0] * pull[0] +
                        simplex->inverse[1] * pull[1] +
                        simplex->inverse[2] * pull[2];

  return (DappleVector) { -(change[0] + change[1] + change[2]), change[0],
                          change[1], change[2] };
}

/* Moves the weights by up to @step times @way. If one would turn negative, it
 * stops there and drops that colour. Returns the step that it took.
 */
static gfloat
simplex_move (DappleSimplex *simplex, DappleVector way, gfloat step)
{
  gint dropped = -1;

  for (gint i = 0; i < simplex->size; i++)
    if (way[i] < 0 && simplex->weights[i] < -way[i] * step)
      {
        step = MAX (simplex->weights[i], 0) / -way[i];
        dropped = i;
      }

  simplex->weights += way * step;

  if (dropped >= 0)
    {
      gint last = --simplex->size;

      simplex->colors[dropped] = simplex->colors[last];
      simplex->weights[dropped] = simplex->weights[last];
      simplex->costs[dropped] = simplex->costs[last];
      simplex->points[dropped] = simplex->points[last];
      simplex->weights[last] = 0;
    }

  return step;
}

void
dapple_simplex_settle (DappleSimplex *simplex)
{
  gint size;

  do
    {
      size = simplex->size;
      simplex_measure (simplex);
      simplex_move (simplex,
                    (DappleVector) { 1, 0, 0, 0 } +
                        dapple_simplex_respond (simplex, -simplex->points[0],
                                                simplex->costs) -
                        simplex->weights,
                    1);
    }
  while (simplex->size < size);
}

void
dapple_simplex_add (DappleSimplex *simplex,
                    gint           color,
                    DappleVector   point,
                    gfloat         cost,
                    gfloat         gain)
{
  DappleVector shares = (DappleVector) { 1, 0, 0, 0 } +
                        dapple_simplex_respond (simplex,
                                                point - simplex->points[0],
                                                (DappleVector) { 0 });
  DappleVector move =
      point - simplex->points[0] - simplex->edges[0] * shares[1] -
      simplex->edges[1] * shares[2] - simplex->edges[2] * shares[3];
  gint   size = simplex->size;
  gfloat curvature = size < DAPPLE_MIX_SIZE ?
                         2 * dapple_vector_dot (move, move) :
                         0;

  /* The shares are 1 in sum, so a step of 2 is sure to drop a colour. */
  gfloat step = simplex_move (simplex, -shares,
                              gain < 2 * curvature ? gain / curvature : 2);
  gint   place = MIN (simplex->size, DAPPLE_MIX_SIZE - 1);

  simplex->colors[place] = color;
  simplex->weights[place] = step;
  simplex->costs[place] = cost;
  simplex->points[place] = point;
  simplex->size = place + 1;

  if (simplex->size > size)
    simplex_measure (simplex);
  else
    dapple_simplex_settle (simplex);
}

DappleVector
dapple_simplex_get_error (const DappleSimplex *simplex)
{
  DappleVector error = { 0 };

  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    error += simplex->points[i] * simplex->weights[i];

  return error;
}
