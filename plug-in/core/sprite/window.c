/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/window.h"

#include "core/simd/kernels.h"

/* Shades that are this near may be of one surface. */
#define ALIKE 8

static const gint offsets[DAPPLE_N_NEIGHBORS][2] = {
  { 1, 0 }, { 0, 1 }, { 3, 0 }, { 0, 3 }, { 2, 2 }, { -2, 2 },
};

void
dapple_window_init (DappleWindow *window, gint width, DappleBinTable *table)
{
  gsize length;

  window->kernels = &dapple_kernels_choose ()->sprite;
  window->table = table;
  window->n_quads = (width + 3 + 2 * DAPPLE_WINDOW_MARGIN) / 4;
  length = 4 * (gsize) window->n_quads;

  for (gint i = 0; i < DAPPLE_WINDOW_ROWS; i++)
    {
      gfloat  *planes = g_new (gfloat, 3 * length);
      guint16 *bins = g_new (guint16, 2 * length);

      window->rows[i] = (DappleWindowRow) {
        .pixels = g_new0 (DapplePixel, length),
        .guide = g_new0 (guint32, length),
        .is_ready = g_new0 (guint8, window->n_quads),
        .planes = { planes, planes + length, planes + 2 * length },
        .bins = bins,
        .bins_that_show = bins + length,
      };
    }
}

void
dapple_window_clear (DappleWindow *window)
{
  for (gint i = 0; i < DAPPLE_WINDOW_ROWS; i++)
    {
      g_free (window->rows[i].pixels);
      g_free (window->rows[i].guide);
      g_free (window->rows[i].is_ready);
      g_free (window->rows[i].planes[0]);
      g_free (window->rows[i].bins);
    }
}

DappleWindowRow *
dapple_window_advance (DappleWindow *window)
{
  DappleWindowRow *last = &window->rows[DAPPLE_WINDOW_ROWS - 1],
                  oldest = window->rows[0];

  memmove (window->rows, window->rows + 1,
           (DAPPLE_WINDOW_ROWS - 1) * sizeof oldest);
  memset (oldest.is_ready, FALSE, window->n_quads);
  *last = oldest;

  return last;
}

static inline DappleVector
load (const DappleWindowRow *row, gint lane, gint x)
{
  return *(const DappleVector *) (row->planes[lane] + x);
}

static void
find_bins (DappleBinTable *table, DappleWindowRow *row, gint left)
{
  DappleLanes keys = dapple_bin_get_keys ((DappleVector[]) {
      load (row, 0, left), load (row, 1, left), load (row, 2, left) });

  for (gint x = left; x < left + 4; x++)
    {
      guint16 alpha = row->pixels[x].a;

      row->bins[x] = row->bins_that_show[x] =
          alpha ? dapple_bin_table_find (table, keys[x - left], row->guide[x]) :
                  0;
      if (alpha <= DAPPLE_FULL / 2)
        {
          row->bins_that_show[x] = 0;
          row->planes[0][x] = DAPPLE_NO_LIGHTNESS;
        }
    }

  row->is_ready[left / 4] = TRUE;
}

/* Fills in the quads on either side of @x. @is_dense, it goes on as far as they
 * show, since long runs are quicker.
 */
static void
prepare (DappleWindow *window, DappleWindowRow *row, gint x, gboolean is_dense)
{
  gint left = x - 4, right = x + 8;

  while (row->is_ready[left / 4])
    left += 4;
  while (is_dense && right < 4 * window->n_quads &&
         dapple_quad_shows (row->pixels + right - 4) &&
         ! row->is_ready[right / 4])
    right += 4;

  window->kernels->to_shades (row->pixels + left, right - left,
                              (DapplePlanes) { row->planes[0] + left,
                                               row->planes[1] + left,
                                               row->planes[2] + left });

  for (; left < right; left += 4)
    find_bins (window->table, row, left);
}

/* Which pixels of a quad are dapple_shade_is_blend() along some line through
 * them, and which are like no neighbour.
 */
static void
judge_quad (const DappleWindowRow *rows,
            gint                   x,
            DappleLanes           *is_blend,
            DappleLanes           *is_speck)
{
  static const gint lines[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } };

  *is_blend = (DappleLanes) { 0 };
  *is_speck = ~*is_blend;

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      const DappleWindowRow *above = &rows[1 - lines[i][1]],
                            *below = &rows[1 + lines[i][1]];
      DappleVector from2 = { 0 }, length2 = { 0 }, along = { 0 };

      for (gint lane = 0; lane < 3; lane++)
        {
          DappleVector before = load (above, lane, x - lines[i][0]);
          DappleVector from = load (&rows[1], lane, x) - before;
          DappleVector edge = load (below, lane, x + lines[i][0]) - before;

          from2 += from * from;
          length2 += edge * edge;
          along += from * edge;
        }

      *is_speck &= (from2 > ALIKE * ALIKE) &
                   (from2 + length2 - 2 * along > ALIKE * ALIKE);
      *is_blend |= (load (above, 0, x - lines[i][0]) > 0) &
                   (load (below, 0, x + lines[i][0]) > 0) &
                   (length2 > 20 * 20) & (along > 0.15f * length2) &
                   (along < 0.85f * length2) &
                   (from2 * length2 - along * along < length2 * length2 / 16);
    }
}

DappleSample *
dapple_window_take_quad (DappleWindow *window,
                         gint          x,
                         guint32       stride,
                         DappleSample *sample)
{
  DappleWindowRow *rows = window->rows;
  DappleLanes      is_blend, is_speck;
  const guint16   *neighbors[DAPPLE_N_NEIGHBORS];

  for (gint y = 0; y < DAPPLE_WINDOW_ROWS; y++)
    if (! (rows[y].is_ready[x / 4 - 1] & rows[y].is_ready[x / 4] &
           rows[y].is_ready[x / 4 + 1]))
      prepare (window, &rows[y], x, stride == 1);

  judge_quad (rows, x, &is_blend, &is_speck);
  for (gint n = 0; n < DAPPLE_N_NEIGHBORS; n++)
    neighbors[n] = rows[1 + offsets[n][1]].bins_that_show + offsets[n][0];

  for (gint i = 0; i < 4; i++, x++)
    if (rows[1].bins[x])
      {
        DapplePixel    pixel = rows[1].pixels[x];
        DappleBinSums *bin = &window->table->sums[rows[1].bins[x]];
        guint32        opacity = 1 + (guint32) pixel.a * pixel.a /
                                  (G_MAXUINT32 / DAPPLE_OPAQUE_WEIGHT);

        sample->bin = rows[1].bins[x];
        sample->is_stray = (is_blend[i] | is_speck[i]) & 1;
        sample->weight = opacity * stride;
        for (gint n = 0; n < DAPPLE_N_NEIGHBORS; n++)
          sample->neighbors[n] = neighbors[n][x];

        dapple_bin_sums_add (bin, pixel, sample->weight, sample->is_stray);
        bin->is_firm |= opacity > DAPPLE_OPAQUE_WEIGHT * 9 / 10 &&
                        ! is_blend[i];
        sample++;
      }

  return sample;
}
