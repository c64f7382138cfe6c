/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/reduce/shape.h"

#include <math.h>

/* A twig that is thinner than this, in 255ths of a pixel, is left off. */
#define MIN_TWIG 64

/* A loose piece that covers less than this in all is a crumb. */
#define MIN_PIECE 255

/* Alpha that varies less within a pixel is an even veil, and no edge. */
#define EVEN 24

typedef struct
{
  guint8 low, mean, high;
} Cover;

static Cover *
measure_covers (const DappleFineGrid *grid)
{
  gint   factor = grid->factor;
  Cover *covers = g_new0 (Cover, (gsize) grid->width * grid->height);
  Cover *cover = covers;

  for (gint y = 0; y < grid->height; y++)
    for (gint x = 0; x < grid->width; x++, cover++)
      {
        gint low = 255, high = 0, sum = 0;

        for (gint v = 0; v < factor; v++)
          {
            const guint8 *row = dapple_view_at (&grid->samples, x * factor,
                                                y * factor + v);

            for (gint u = 0; u < factor; u++)
              {
                low = MIN (low, row[4 * u + 3]);
                high = MAX (high, row[4 * u + 3]);
                sum += row[4 * u + 3];
              }
          }

        *cover = (Cover) { (guint8) low, (guint8) (sum / (factor * factor)),
                           (guint8) high };
      }

  return covers;
}

static DappleRect
get_neighbors (const DappleFineGrid *grid, gint x, gint y)
{
  return dapple_rect_intersect (
      (DappleRect) { x - 1, y - 1, 3, 3 },
      (DappleRect) { 0, 0, grid->width, grid->height });
}

static gboolean
is_veil (Cover cover)
{
  return cover.low > 0 && cover.high - cover.low < MIN (EVEN, cover.low);
}

/* The alpha of the glass, ghost or shadow that a pixel is part of, or 0. */
static guint8
find_veil (const DappleFineGrid *grid, const Cover *covers, gint x, gint y)
{
  DappleRect near = get_neighbors (grid, x, y);
  Cover      own = covers[(gsize) y * grid->width + x];
  guint8     veil = 0;

  if (is_veil (own))
    return own.mean;

  for (gint v = near.y; own.high > 0 && v < near.y + near.height; v++)
    for (gint u = near.x; u < near.x + near.width; u++)
      {
        Cover other = covers[(gsize) v * grid->width + u];

        if (is_veil (other) && 2 * own.mean >= other.mean &&
            (veil == 0 || ABS (other.mean - own.mean) < ABS (veil - own.mean)))
          veil = other.mean;
      }

  return veil;
}

/* Fills @piece with the pixels that are joined to @start, and returns how much
 * they cover.
 */
static gint64
gather_piece (const DappleFineGrid *grid,
              const Cover          *covers,
              guint32               start,
              guint8               *unseen,
              GArray               *piece)
{
  gint64 sum = 0;

  g_array_set_size (piece, 0);
  g_array_append_val (piece, start);
  unseen[start] = 0;

  for (guint i = 0; i < piece->len; i++)
    {
      guint32    place = g_array_index (piece, guint32, i);
      DappleRect near = get_neighbors (grid, (gint) place % grid->width,
                                       (gint) place / grid->width);

      sum += covers[place].mean;

      for (gint y = near.y; y < near.y + near.height; y++)
        for (gint x = near.x; x < near.x + near.width; x++)
          {
            guint32 other = y * grid->width + x;

            if (unseen[other])
              g_array_append_val (piece, other);
            unseen[other] = 0;
          }
    }

  return sum;
}

static void
sweep_crumbs (const DappleFineGrid *grid, const Cover *covers, guint8 *alphas)
{
  guint32            area = grid->width * grid->height;
  g_autofree guint8 *unseen = g_memdup2 (alphas, area);
  g_autoptr (GArray) piece = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 start = 0; start < area; start++)
    if (unseen[start] &&
        gather_piece (grid, covers, start, unseen, piece) < MIN_PIECE &&
        piece->len < area)
      for (guint i = 0; i < piece->len; i++)
        alphas[g_array_index (piece, guint32, i)] = 0;
}

guint8 *
dapple_shape_find (const DappleFineGrid *grid, const DappleReduction *how)
{
  gsize                  area = (gsize) grid->width * grid->height;
  g_autofree Cover      *covers = measure_covers (grid);
  guint8                *alphas = g_malloc0 (area);
  glong                  cut = MAX (lrint (how->alpha_threshold * 255), 1);
  g_auto (DappleStrokes) twigs = { 0 };
  gboolean               is_opaque = TRUE;
  gsize                  place = 0;

  for (gint y = 0; y < grid->height; y++)
    for (gint x = 0; x < grid->width; x++, place++)
      {
        guint8 veil = how->keeps_veils ? find_veil (grid, covers, x, y) : 0;

        if (veil > 0 && veil < 255 - EVEN)
          alphas[place] = veil;
        else
          alphas[place] = covers[place].mean >= cut ? 255 : 0;

        is_opaque &= alphas[place] == 255;
      }

  if (is_opaque)
    return alphas;

  twigs = dapple_strokes_find (grid, DAPPLE_STROKES_OPAQUE, MIN_TWIG, alphas);
  for (gsize i = 0; i < area; i++)
    if (twigs.masses[i] > 0 && alphas[i] == 0)
      alphas[i] = 255;

  sweep_crumbs (grid, covers, alphas);

  return alphas;
}
