/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/rank.h"

#define RADIUS DAPPLE_RANK_RADIUS

/* A Gaussian with a sigma of 1.5, and the sum of all its products. */
static const guint16 bell[2 * RADIUS + 1] = { 2, 8, 26, 52, 64, 52, 26, 8, 2 };
#define CENTRE (64 * 64)
#define TOTAL  (240 * 240)

/* No rank comes closer than this to either end. */
#define LEAST_RANK (CENTRE / 2 * DAPPLE_THRESHOLD_ONE / TOTAL)

/* The mean difference between neighbours below which a pattern is smooth. White
 * noise has a third, and `halftone` less than a quarter.
 */
#define SMOOTH (0.28 * DAPPLE_THRESHOLD_ONE)

gboolean
dapple_pattern_can_be_ranked (const DapplePattern *pattern)
{
  const DappleMatrix *matrix = pattern->matrix;
  gint64              across = 0;
  gint64              down = 0;

  if (! matrix)
    return TRUE;

  for (gint y = 0; y < matrix->height; y++)
    for (gint x = 0; x < matrix->width; x++)
      {
        gint threshold = dapple_pattern_get (pattern, x, y);
        gint right = dapple_pattern_get (pattern, x + 1, y);
        gint below = dapple_pattern_get (pattern, x, y + 1);

        across += ABS (right - threshold);
        down += ABS (below - threshold);
      }

  return (gdouble) MAX (across, down) > SMOOTH * matrix->width * matrix->height;
}

/* Adds one neighbour's weight, for a whole row, in a way that compilers
 * vectorize. An equal threshold counts half.
 */
static void
weigh (const guint16 *restrict own,
       const guint16 *restrict faces,
       gssize  offset,
       guint16 weight,
       gint    count,
       guint16 *restrict lower,
       guint16 *restrict foreign)
{
  guint16 half = weight / 2;

  for (gint x = 0; x < count; x++)
    {
      guint16 same = -(faces[x + offset] == faces[x]);
      guint16 below = -(own[x + offset] < own[x]) & weight;
      guint16 equal = -(own[x + offset] == own[x]) & half;

      lower[x] += (below | equal) & same;
      foreign[x] += weight & ~same;
    }
}

/* The block itself counts half, and neighbours on other faces are taken to be
 * spread evenly.
 */
static guint16
get_rank (guint threshold, guint lower, guint foreign)
{
  guint rank =
      (lower + CENTRE / 2 + foreign * threshold / DAPPLE_THRESHOLD_ONE) *
      DAPPLE_THRESHOLD_ONE / TOTAL;

  return (guint16) rank;
}

/* Thresholds beyond all ranks must stay, or the faintest tones would get no
 * dots. Where a cell covers several blocks, one dot is enough.
 */
static gboolean
must_stay (const guint16 *own, gssize stride)
{
  return (*own < LEAST_RANK || *own > DAPPLE_THRESHOLD_ONE - LEAST_RANK) &&
         own[-1] != *own && own[-stride] != *own;
}

static void
rank_row (const guint16 *own,
          const guint16 *faces,
          gssize         stride,
          gint           count,
          guint16       *ranks)
{
  g_autofree guint16 *lower = g_new0 (guint16, count);
  g_autofree guint16 *foreign = g_new0 (guint16, count);

  for (gint y = -RADIUS; y <= RADIUS; y++)
    for (gint x = -RADIUS; x <= RADIUS; x++)
      if (x || y)
        weigh (own, faces, y * stride + x, bell[y + RADIUS] * bell[x + RADIUS],
               count, lower, foreign);

  for (gint x = 0; x < count; x++)
    if (faces[x] != DAPPLE_FACE_SCREEN && ! must_stay (own + x, stride))
      ranks[x] = get_rank (own[x], lower[x], foreign[x]);
}

void
dapple_rank (const DappleSpots *spots, guint16 *thresholds)
{
  gint width = spots->blocks.width;

  for (gint margin = RADIUS; margin <= DAPPLE_RANK_MARGIN; margin += RADIUS)
    {
      g_autofree guint16 *before = g_memdup2 (
          thresholds, sizeof (guint16) * dapple_rect_get_area (spots->blocks));

      for (gint y = margin; y < spots->blocks.height - margin; y++)
        {
          gsize start = (gsize) y * width + margin;

          rank_row (before + start, spots->faces + start, width,
                    width - 2 * margin, thresholds + start);
        }
    }
}
