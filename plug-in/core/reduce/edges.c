/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/reduce/edges.h"

#include <math.h>

#include "core/pattern/matrix.h"

/* A step of this many levels counts as half an edge. Noise counts for little.
 */
#define HALF_EDGE 20.0f

/* Artists do not put colours side by side that are nearer than this. */
#define NOISE 2.5f

/* A JPEG keeps luma sharp, and smears chroma. */
static const DappleVector channel_weights = { 1, 0.35f, 0.35f, 0.7f };

typedef struct
{
  gdouble weight, widths;
  gsize   n_changes, n_faint;
} Tally;

DappleVector
dapple_color_to_ycc (DappleColor color)
{
  gfloat red = color.r, green = color.g, blue = color.b;
  gfloat luma = 0.299f * red + 0.587f * green + 0.114f * blue;

  return (DappleVector) { luma, (blue - luma) * 0.564f, (red - luma) * 0.713f,
                          255 };
}

DappleVector
dapple_view_get_ycc (const DappleView *layer, gint x, gint y)
{
  guint32 word = dapple_view_get_word (layer, x, y);

  return dapple_color_to_ycc (dapple_color_from_word (word)) *
         ((gfloat) (word >> 24) / 255);
}

static inline gfloat
dot (DappleVector a, DappleVector b)
{
  return dapple_vector_dot (a, b) + a[3] * b[3];
}

static void
add_edge (DappleEdges *edges,
          gfloat       place,
          gfloat       size,
          gfloat       width,
          Tally       *tally)
{
  gdouble weight = size * size / (size * size + HALF_EDGE * HALF_EDGE);

  /* One that is wider than most may be several, whose centre says nothing. */
  gdouble trust = MIN (MAX (0.8 * edges->width, 1) / width, 1);

  weight *= weight;
  trust *= trust;
  edges->bins[lround (place * DAPPLE_EDGE_BINS)] += weight * trust * trust;
  tally->weight += weight;
  tally->widths += weight * width;
}

/* An edge is a run of steps in one direction, up to the next dip in their size.
 * Its centre of mass is the same however it was blurred.
 */
static void
add_scan (DappleEdges *edges, const DappleVector *scan, Tally *tally)
{
  DappleVector direction = { 0 };
  gfloat       size = 0, moment = 0, peak = 0, last = 0;

  for (gint x = 1; x <= edges->length; x++)
    {
      DappleVector step = x < edges->length ? scan[x] - scan[x - 1] :
                                              (DappleVector) { 0 };
      gfloat       height = sqrtf (dot (step, step));

      if (size > 0 && (dot (step, direction) <= 0.5f * height * peak ||
                       (height > last && last < 0.8f * peak)))
        {
          add_edge (edges, moment / size, size, size / peak, tally);
          size = moment = peak = 0;
        }

      direction = height > peak ? step : direction;
      peak = MAX (peak, height);
      size += height;
      moment += height * (gfloat) x;
      last = height;

      edges->changes[x] |= height > 0;
      tally->n_changes += height > 0;
      tally->n_faint += height > 0 && height < NOISE;
    }
}

/* One long edge, such as a horizon, must not outweigh many short ones. */
static void
even_out (DappleEdges *edges)
{
  g_autofree gdouble *near = g_new0 (gdouble, edges->n_bins);
  gdouble             total = 0, squares = 0;
  gint reach = (gint) ((1 + MIN (edges->width, 16)) * DAPPLE_EDGE_BINS);

  for (gint i = 0; i < edges->n_bins; i++)
    for (gint j = MAX (i - reach + 1, 0); j < MIN (i + reach, edges->n_bins);
         j++)
      near[i] += edges->bins[j];

  for (gint i = 0; i < edges->n_bins; i++)
    total += edges->bins[i] /= sqrt (near[i] + 0.5);

  for (gint x = 0; total > 0 && x < edges->length; x++)
    {
      gdouble share = 0;

      for (gint i = x * DAPPLE_EDGE_BINS; i < (x + 1) * DAPPLE_EDGE_BINS; i++)
        share += edges->bins[i] /= total;
      squares += share * share;
    }

  edges->n_effective = squares > 0 ? 1 / squares : 0;
}

/* The first round learns how wide edges are. */
static Tally
add_scans (DappleEdges *edges)
{
  Tally tally;

  for (gint round = 0; round < 2; round++)
    {
      tally = (Tally) { 0 };
      memset (edges->bins, 0, edges->n_bins * sizeof (gdouble));
      for (gint i = 0; i < edges->n_scans; i++)
        add_scan (edges, edges->scans + (gsize) i * edges->length, &tally);

      edges->width = tally.weight > 0 ? tally.widths / tally.weight : 1;
    }

  even_out (edges);

  return tally;
}

void
dapple_edges_init (DappleEdges      *edges,
                   const DappleView *layers,
                   gint              n_layers,
                   DappleRect        canvas,
                   gboolean          is_down,
                   gint              max_scans)
{
  gint   length = is_down ? canvas.height : canvas.width;
  gint   breadth = is_down ? canvas.width : canvas.height;
  gint64 n_all = (gint64) breadth * n_layers;
  gint   n_scans = (gint) MIN (n_all, max_scans);
  Tally  tally;

  *edges = (DappleEdges) {
    .length = length,
    .n_scans = n_scans,
    .scans = g_new (DappleVector, (gsize) n_scans * length),
    .changes = g_new0 (gboolean, length + 1),
    .bins = g_new0 (gdouble, (gsize) length * DAPPLE_EDGE_BINS),
    .n_bins = length * DAPPLE_EDGE_BINS,
  };

  for (gint i = 0; i < n_scans; i++)
    {
      /* Unevenly, or the scans might keep step with the picture's cells. */
      gint64 place = i * n_all / n_scans +
                     dapple_scramble (i) % (n_all / n_scans);
      const DappleView *layer = &layers[place / breadth];
      gint              at = (gint) (place % breadth);
      DappleVector     *scan = edges->scans + (gsize) i * length;

      for (gint x = 0; x < length; x++)
        scan[x] = dapple_view_get_ycc (layer, is_down ? at : x,
                                       is_down ? x : at) *
                  channel_weights;
    }

  tally = add_scans (edges);
  edges->is_noiseless = tally.n_faint <= tally.n_changes / 100;
}

void
dapple_edges_smooth (DappleEdges *edges)
{
  gint n_passes = (gint) MIN (edges->width * edges->width / 8, 16);

  for (gint i = 0; i < edges->n_scans * n_passes; i++)
    {
      DappleVector *scan = edges->scans +
                           (gsize) (i / n_passes) * edges->length;
      DappleVector last = scan[0];

      for (gint x = 1; x + 1 < edges->length; x++)
        {
          DappleVector here = scan[x];

          scan[x] = (last + here + scan[x + 1]) / 3;
          last = here;
        }
    }

  add_scans (edges);
}

void
dapple_edges_clear (DappleEdges *edges)
{
  g_free (edges->scans);
  g_free (edges->changes);
  g_free (edges->bins);
}

gdouble
dapple_edges_measure_loss (const DappleEdges *edges, const GArray *lines)
{
  const gdouble *line = (const gdouble *) lines->data;
  gdouble        lost = 0, contrast = 0;

  for (gint i = 0; i < edges->n_scans; i++)
    {
      const DappleVector *scan = edges->scans + (gsize) i * edges->length;
      gint                from = -1;

      /* Between two centres, any blend of their colours is expected. */
      for (guint cell = 0; cell < lines->len; cell++)
        {
          gint         to = cell + 1 < lines->len ?
                                (gint) ((line[cell] + line[cell + 1]) / 2) :
                                from;
          gint         end = cell + 1 < lines->len ? to : edges->length;
          DappleVector start = scan[from < 0 ? to : from];
          DappleVector span = scan[to] - start;
          gfloat       span2 = dot (span, span), worst = 0;

          for (gint x = from + 1; x < end; x++)
            {
              gfloat share = dot (scan[x] - start, span) / (span2 + 1e-6f);
              DappleVector miss = scan[x] - start - span * CLAMP (share, 0, 1);

              worst = MAX (worst, dot (miss, miss));
            }

          lost += worst > 0.01f ? worst : 0;
          contrast += span2;
          from = to;
        }
    }

  return lost / (contrast + 1);
}
