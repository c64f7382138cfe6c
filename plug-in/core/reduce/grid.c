/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The edges of enlarged art keep step with its grid, so the grid's frequency
 * stands out in their spectrum. So do its multiples, a JPEG's blocks and the
 * art's own tiles. The grid is therefore the coarsest of those that stand out
 * whose cells hide no detail.
 *
 * The limits were set on sprites, screens and photographs; see test-grid.c.
 */

#include "core/reduce/grid.h"

#include <math.h>

#include "core/reduce/lines.h"

#define MIN_CELLS 4

#define N_SCANS       128
#define N_QUICK_SCANS 12

/* Edges from this width on may be broken by noise. */
#define WIDE_EDGE 3

/* Below these sizes of a cell, edges that fit prove nothing. */
#define MIN_EXACT_PITCH    1.25
#define MIN_PITCH          1.9
#define MIN_DRIFTING_PITCH 2.8

#define JPEG_BLOCK 8

#define MIN_QUICK_FIT    0.18
#define MIN_REGULAR_FIT  0.3
#define MIN_BLOCK_FIT    0.45
#define MIN_DRIFTING_FIT 0.55
#define MAX_LOSS         0.06

/* The @edges here are two: across, and down. */

static DappleGrid *
grid_new (const DappleEdges *edges, GArray *across, GArray *down)
{
  DappleGrid grid = {
    .width = (gint) across->len - 1,
    .height = (gint) down->len - 1,
    .lines = { across, down },
    .edge_width = (edges[0].width + edges[1].width) / 2,
  };

  return g_memdup2 (&grid, sizeof grid);
}

void
dapple_grid_free (DappleGrid *grid)
{
  g_array_unref (grid->lines[0]);
  g_array_unref (grid->lines[1]);
  g_free (grid);
}

static gdouble
measure_fit (const DappleGrid *grid, const DappleEdges *edges)
{
  return (dapple_lines_measure_fit (grid->lines[0], &edges[0]) +
          dapple_lines_measure_fit (grid->lines[1], &edges[1])) /
         2;
}

static gdouble
count_edges (const DappleEdges *edges)
{
  return edges[0].n_effective + edges[1].n_effective;
}

/* Takes the @grid, and returns it if the edges fit it and it hides no detail.
 */
static DappleGrid *
confirm (DappleGrid *grid, const DappleEdges *edges, gdouble min_fit)
{
  gboolean is_noiseless = edges[0].is_noiseless && edges[1].is_noiseless;
  gdouble  loss = 0, fit = measure_fit (grid, edges);

  /* A JPEG's own blocks are a faint grid. */
  if (edges[0].length % (JPEG_BLOCK * grid->width) == 0)
    min_fit = MAX (min_fit, MIN_BLOCK_FIT);

  grid->fit = fit;
  for (gint i = 0; i < 2 && fit >= min_fit; i++)
    {
      dapple_lines_nudge (grid->lines[i], &edges[i]);
      loss += dapple_edges_measure_loss (&edges[i], grid->lines[i]) / 2;
    }

  grid->is_lossless = loss == 0 && grid->edge_width < 1.01;
  if (fit < min_fit ||
      loss > (is_noiseless && grid->edge_width < 1.2 ? 0 : MAX_LOSS))
    g_clear_pointer (&grid, dapple_grid_free);

  return grid;
}

/* How many places change, if each is where repeating pixels to make @count
 * cells would put it. Otherwise -1. Programs round to the nearest place, or up.
 */
static gint
count_exact_changes (const DappleEdges *edges, gint count)
{
  gint64 length = edges->length, lowest = 0, highest = 0, last = 0;
  gint   n_changes = 0, n_adjacent = 0;

  for (gint64 x = 1; x < length; x++)
    if (edges->changes[x])
      {
        gint64 line = (x * count + length / 2) / length;
        gint64 miss = x * count - line * length;

        lowest = MIN (lowest, miss);
        highest = MAX (highest, miss);
        if (line == last ||
            (highest - lowest >= count && 2 * MAX (highest, -lowest) > count))
          return -1;

        n_adjacent += line == last + 1;
        last = line;
        n_changes++;
      }

  /* Edges that are far apart fit many a fine grid. */
  return length % count == 0 || 4 * n_adjacent > n_changes ? n_changes : -1;
}

/* For art whose pixels were only repeated, however few its edges. */
static DappleGrid *
find_exact (const DappleEdges *edges)
{
  const DappleEdges *across = &edges[0], *down = &edges[1];

  for (gint width = 1; width <= across->length / MIN_EXACT_PITCH; width++)
    {
      gdouble  pitch = (gdouble) across->length / width;
      gint     height = MAX ((gint) lround (down->length / pitch), 1);
      gint     n_across = count_exact_changes (across, width);
      gint     n_down = n_across < 0 ? -1 : count_exact_changes (down, height);
      gboolean is_whole = across->length % width == 0 &&
                          down->length == height * (across->length / width);

      /* Each change has one chance in @pitch to fit by accident. */
      if (n_down >= 0 &&
          (n_across + n_down) * log (pitch) > (is_whole ? 0 : 16))
        {
          DappleGrid *grid = grid_new (edges,
                                       dapple_lines_new_even (across, width),
                                       dapple_lines_new_even (down, height));

          grid->is_lossless = TRUE;
          return grid;
        }
    }

  return NULL;
}

/* Cells of uneven sizes spread their frequency over a band. */
static void
widen_peaks (gdouble *spectrum, gint size)
{
  g_autofree gdouble *sums = g_new0 (gdouble, size + 1);

  for (gint i = 0; i < size; i++)
    sums[i + 1] = sums[i] + spectrum[i] * spectrum[i];

  for (gint i = 0; i < size / 2; i++)
    {
      gdouble power = 0;

      for (gint reach = i / 24 + 1, n = 1; n <= 3; n++)
        power += (sums[i + n * reach + 1] - sums[MAX (i - n * reach, 0)]) /
                 (2 * n * reach + 1);
      spectrum[i] = sqrt (power / 3);
    }
}

/* Whether nothing within a sixth of its frequency is stronger. */
static gboolean
is_peak (const gdouble *spectrum, gint place)
{
  for (gint i = 1; i <= place / 6; i++)
    if (spectrum[place - i] >= spectrum[place] ||
        spectrum[place + i] > spectrum[place])
      return FALSE;

  return TRUE;
}

/* The frequencies that stand out, from the lowest, and then 0. */
static gdouble *
list_peaks (const gdouble *spectrum, gint size, gint length, gdouble min_pitch)
{
  GArray *peaks = g_array_new (TRUE, FALSE, sizeof (gdouble));
  gdouble strongest = 0;

  /* A strong low frequency may only be the outline of the whole figure. */
  for (gint i = (gint) (size / min_pitch);
       i >= MAX (MIN_CELLS * size / length, 6); i--)
    if (spectrum[i] > 0.6 * strongest && is_peak (spectrum, i))
      {
        strongest = MAX (strongest, spectrum[i]);
        g_array_prepend_vals (peaks, &(gdouble) { (gdouble) i / size }, 1);
      }

  return (gdouble *) g_array_free (peaks, FALSE);
}

static DappleGrid *
try_regular (const DappleEdges *edges, gdouble across, gdouble down)
{
  /* Among so many frequencies, some fit a few edges by accident. */
  return confirm (grid_new (edges, dapple_lines_new_regular (&edges[0], across),
                            dapple_lines_new_regular (&edges[1], down)),
                  edges,
                  MAX (MIN_REGULAR_FIT, sqrt (12 / count_edges (edges))));
}

static gdouble
get_min_drifting_fit (const DappleEdges *edges, const DappleGrid *regular)
{
  gdouble least = MAX (MIN_DRIFTING_FIT, 0.4 + sqrt (5 / count_edges (edges)));

  /* Lines that only stray from a regular grid are counted better by that. */
  if (regular && regular->fit > 0.55)
    least = MAX (least, measure_fit (regular, edges) + 0.05);

  return MAX (least, regular ? regular->fit + 0.2 : 0);
}

/* Takes both. */
static DappleGrid *
prefer (DappleGrid *grid, DappleGrid *other)
{
  if (grid && other)
    dapple_grid_free (other);

  return grid ? grid : other;
}

static DappleGrid *
try_drifting (const DappleEdges *edges,
              gdouble            frequency,
              const DappleGrid  *regular)
{
  return confirm (
      grid_new (edges, dapple_lines_new_drifting (&edges[0], frequency, 0),
                dapple_lines_new_drifting (&edges[1], frequency, 0)),
      edges, get_min_drifting_fit (edges, regular));
}

/* The coarsest frequency that suits one axis, whatever the other's is. */
static gdouble
find_own_frequency (const DappleEdges *edges,
                    const gdouble     *spectrum,
                    gint               size)
{
  g_autofree gdouble *peaks = list_peaks (spectrum, size, edges->length,
                                          MIN_PITCH);

  for (const gdouble *peak = peaks; *peak > 0; peak++)
    {
      g_autoptr (GArray) lines = dapple_lines_new_regular (edges, *peak);
      gdouble            fit = dapple_lines_measure_fit (lines, edges);

      if (fit > MAX (0.6, sqrt (10 / edges->n_effective)) &&
          dapple_edges_measure_loss (edges, lines) < MAX_LOSS)
        return *peak;
    }

  return 0;
}

static DappleGrid *
find_by_spectrum (const DappleEdges *edges)
{
  gint                length = MAX (edges[0].length, edges[1].length);
  gint                size = 1 << g_bit_storage (4 * (gulong) length);
  g_autofree gdouble *across = dapple_lines_get_spectrum (&edges[0], size);
  g_autofree gdouble *down = dapple_lines_get_spectrum (&edges[1], size);
  g_autofree gdouble *both = g_new (gdouble, size);
  g_autofree gdouble *peaks = NULL;
  g_autofree gdouble *bands = NULL;
  gdouble             own_across = find_own_frequency (&edges[0], across, size);
  gdouble             own_down = find_own_frequency (&edges[1], down, size);
  DappleGrid         *regular = NULL, *drifting = NULL;

  for (gint i = 0; i < size; i++)
    both[i] = hypot (across[i], down[i]);

  peaks = list_peaks (both, size, length, MIN_PITCH);
  widen_peaks (both, size);
  bands = list_peaks (both, size, length, MIN_DRIFTING_PITCH);

  /* A picture may have been stretched, as old screens are to 4:3. */
  if (own_across > 0 && own_down > 0 &&
      MAX (own_across, own_down) < 1.8 * MIN (own_across, own_down))
    regular = try_regular (edges, own_across, own_down);

  for (const gdouble *peak = peaks; *peak > 0 && ! regular; peak++)
    regular = try_regular (edges, *peak, *peak);
  for (const gdouble *band = bands; *band > 0 && ! drifting; band++)
    drifting = try_drifting (edges, *band, regular);

  return prefer (drifting, regular);
}

static GArray *
drift_to_count (const DappleEdges *edges, gint count)
{
  return dapple_lines_new_drifting (edges, (gdouble) count / edges->length,
                                    count);
}

static DappleGrid *
find_by_count (const DappleEdges *edges, gint width, gint height)
{
  const DappleEdges *across = &edges[0], *down = &edges[1];
  DappleGrid        *drifting = NULL;
  DappleGrid        *regular =
      confirm (grid_new (edges, dapple_lines_new_even (across, width),
                         dapple_lines_new_even (down, height)),
               edges, MAX (MIN_REGULAR_FIT, sqrt (6 / count_edges (edges))));

  if (across->length >= MIN_DRIFTING_PITCH * width &&
      down->length >= MIN_DRIFTING_PITCH * height)
    drifting = confirm (grid_new (edges, drift_to_count (across, width),
                                  drift_to_count (down, height)),
                        edges, get_min_drifting_fit (edges, regular));

  return prefer (drifting, regular);
}

/* With a @width of 0, any number of cells will do. */
static DappleGrid *
find_inexact (DappleEdges *edges, gint width, gint height)
{
  DappleGrid *grid = width ? find_by_count (edges, width, height) :
                             find_by_spectrum (edges);

  if ((grid && grid->fit > 0.5) || edges[0].width < WIDE_EDGE)
    return grid;

  dapple_edges_smooth (&edges[0]);
  dapple_edges_smooth (&edges[1]);

  return prefer (width ? find_by_count (edges, width, height) :
                         find_by_spectrum (edges),
                 grid);
}

static gboolean
are_cells_plausible (DappleRect canvas, gint width, gint height)
{
  return MIN (width, height) >= MIN_CELLS &&
         canvas.width >= MIN_PITCH * width &&
         canvas.height >= MIN_PITCH * height;
}

DappleGrid *
dapple_grid_find (const DappleView *layers,
                  gint              n_layers,
                  DappleRect        canvas,
                  gint              width,
                  gint              height)
{
  DappleEdges edges[2];
  DappleGrid *grid = NULL;

  if (width > 0 && ! are_cells_plausible (canvas, width, height))
    return NULL;

  for (gint i = 0; i < 2; i++)
    dapple_edges_init (&edges[i], layers, n_layers, canvas, i, N_SCANS);

  if (count_edges (edges) > 0 && (width > 0 || ! (grid = find_exact (edges))))
    grid = find_inexact (edges, width, height);

  for (gint i = 0; i < 2; i++)
    dapple_edges_clear (&edges[i]);

  return grid;
}

gboolean
dapple_grid_may_be_even (const DappleView *layers,
                         gint              n_layers,
                         DappleRect        canvas,
                         gint              width,
                         gint              height)
{
  g_auto (DappleEdges) edges = { 0 };
  g_autoptr (GArray)   lines = NULL;

  if (! are_cells_plausible (canvas, width, height))
    return FALSE;

  dapple_edges_init (&edges, layers, n_layers, canvas, FALSE, N_QUICK_SCANS);
  lines = dapple_lines_new_even (&edges, width);

  /* So few scans may have missed a small figure. */
  if (edges.n_effective < 2 * MIN_CELLS ||
      dapple_lines_measure_fit (lines, &edges) > MIN_QUICK_FIT)
    return TRUE;
  if (edges.width < WIDE_EDGE)
    return FALSE;

  dapple_edges_smooth (&edges);

  return dapple_lines_measure_fit (lines, &edges) > MIN_QUICK_FIT;
}
