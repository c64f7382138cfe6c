/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/reduce/lines.h"

#include <complex.h>
#include <math.h>

/* What it costs a drifting cell to be twice as wide as the rest, in edges. */
#define STIFFNESS 2.0

/* A place with this share of an average line's edges has half an edge. */
#define FAINT 0.3

/* A cell's width says something of those this many cells away. */
#define REACH 5

typedef double complex Complex;

static Complex
turn (gdouble turns)
{
  return cos (2 * G_PI * turns) + I * sin (2 * G_PI * turns);
}

/* Cooley and Tukey's fast Fourier transform of every @stride-th of the @values.
 * @roots holds the first half of the roots of unity, as far apart.
 */
static void
transform (const gdouble *values,
           const Complex *roots,
           gsize          count,
           gsize          stride,
           Complex       *result)
{
  gsize half = count / 2;

  if (count == 1)
    {
      *result = *values;
      return;
    }

  transform (values, roots, half, 2 * stride, result);
  transform (values + stride, roots, half, 2 * stride, result + half);

  for (gsize i = 0; i < half; i++)
    {
      Complex odd = result[half + i] * roots[i * stride];

      result[half + i] = result[i] - odd;
      result[i] += odd;
    }
}

gdouble *
dapple_lines_get_spectrum (const DappleEdges *edges, gint size)
{
  gsize               count = (gsize) size * DAPPLE_EDGE_BINS;
  g_autofree gdouble *values = g_new0 (gdouble, count);
  g_autofree Complex *roots = g_new (Complex, count / 2);
  g_autofree Complex *waves = g_new (Complex, count);
  gdouble            *spectrum = g_new (gdouble, size);

  memcpy (values, edges->bins, edges->n_bins * sizeof (gdouble));
  for (gsize i = 0; i < count / 2; i++)
    roots[i] = turn ((gdouble) i / (gdouble) count);

  transform (values, roots, count, 1, waves);
  for (gint i = 0; i < size; i++)
    spectrum[i] = cabs (waves[i]);

  return spectrum;
}

static Complex
correlate (const DappleEdges *edges, gdouble frequency)
{
  Complex step = turn (frequency / DAPPLE_EDGE_BINS);
  Complex sum = 0;

  for (gint i = edges->n_bins - 1; i >= 0; i--)
    sum = sum * step + edges->bins[i];

  return sum;
}

static GArray *
new_lines (void)
{
  return g_array_set_size (g_array_new (FALSE, TRUE, sizeof (gdouble)), 1);
}

static GArray *
add_line (GArray *lines, gdouble place)
{
  return g_array_append_val (lines, place);
}

GArray *
dapple_lines_new_even (const DappleEdges *edges, gint count)
{
  GArray *lines = new_lines ();

  for (gint i = 1; i <= count; i++)
    add_line (lines, (gdouble) edges->length * i / count);

  return lines;
}

GArray *
dapple_lines_new_regular (const DappleEdges *edges, gdouble frequency)
{
  gdouble length = edges->length, rough = frequency;
  gint    count = MAX ((gint) lround (frequency * length), 1);
  Complex best = 0;
  gdouble phase;
  GArray *lines;

  /* Rounding a picture's size gives each axis a slightly different factor. */
  for (gint i = -16; i <= 16; i++)
    {
      Complex wave = correlate (edges, rough + i / (32 * length));

      if (cabs (wave) > cabs (best))
        {
          best = wave;
          frequency = rough + i / (32 * length);
        }
    }

  /* Most pictures were not cropped. Where the art has wide margins, that says
   * more about the number of cells than the edges do.
   */
  for (gint i = 0; i < 3; i++)
    {
      gint near = count + (i == 2 ? -1 : i);

      if (near > 0 &&
          creal (correlate (edges, near / length)) > 0.9 * cabs (best))
        return dapple_lines_new_even (edges, near);
    }

  lines = new_lines ();
  phase = carg (best) / (2 * G_PI);
  for (gint i = 0; i + phase < length * frequency - 0.4; i++)
    if (i + phase > 0.4)
      add_line (lines, (i + phase) / frequency);

  return add_line (lines, length);
}

/* The edges within @reach of a @place, of which the nearest count most. */
static gdouble
gather (const DappleEdges *edges, gdouble place, gdouble reach, gdouble *offset)
{
  gdouble mass = 0, moment = 0;

  for (gint i = MAX ((gint) ceil ((place - reach) * DAPPLE_EDGE_BINS), 0);
       i < edges->n_bins && i < (place + reach) * DAPPLE_EDGE_BINS; i++)
    {
      gdouble distance = (gdouble) i / DAPPLE_EDGE_BINS - place;
      gdouble weight = edges->bins[i] *
                       (1 - distance * distance / (reach * reach));

      mass += weight;
      moment += weight * distance;
    }

  if (offset)
    *offset = mass > 0 ? moment / mass : 0;

  return mass;
}

/* The places that a drifting line can take. Lengths are in these steps. */
typedef struct
{
  gint     end;
  gdouble  step;
  gdouble *gains;   /* from 0 to 1: how surely an edge is there */
  gdouble *pitches; /* the width that a cell is expected to have there */
  gint    *before;  /* the line before one that is there */
} Track;

/* Finds the best lines by dynamic programming, and counts their cells. */
static gint
lay_lines (const Track *track, gdouble scale)
{
  g_autofree gdouble *scores = g_new0 (gdouble, track->end + 1);
  gint                count = 0;

  for (gint i = 1; i <= track->end; i++)
    {
      gdouble pitch = scale * track->pitches[i];

      scores[i] = -G_MAXFLOAT;
      for (gint j = MAX (i - (gint) (1.6 * pitch), 0); j <= i - 0.55 * pitch;
           j++)
        {
          gdouble strain = (i - j) / pitch - 1;
          gdouble score = scores[j] + track->gains[i] -
                          STIFFNESS * strain * strain;

          if (score > scores[i])
            {
              scores[i] = score;
              track->before[i] = j;
            }
        }
    }

  for (gint i = track->end; i > 0; i = track->before[i])
    count++;

  return count;
}

/* Cells with an edge on both sides show how wide those near them are. */
static void
learn_pitches (const Track *track)
{
  g_autofree gdouble *widths = g_new0 (gdouble, track->end + 1);
  g_autofree gdouble *weights = g_new0 (gdouble, track->end + 1);
  gdouble             total = 0.5, mean = total * track->pitches[0];

  for (gint i = track->end; i > 0; i = track->before[i])
    {
      gint start = track->before[i], reach = (gint) (REACH * track->pitches[0]);
      gint middle = (start + i) / 2;
      gdouble weight = track->gains[start] * track->gains[i];

      total += weight;
      mean += weight * (i - start);

      for (gint j = MAX (middle - reach, 0);
           j <= MIN (middle + reach, track->end); j++)
        {
          gdouble share = weight * (1 - (gdouble) ABS (j - middle) / reach);

          widths[j] += share * (i - start);
          weights[j] += share;
        }
    }

  for (gint i = 0; i <= track->end; i++)
    track->pitches[i] = (widths[i] + mean / total) / (weights[i] + 1);
}

/* Bisects for the scale at which there are @count cells. */
static gboolean
lay_so_many (const Track *track, gint count)
{
  gdouble low = 0.8, high = 1.2;

  for (gint round = 0; round < 10; round++)
    {
      gdouble middle = (low + high) / 2;
      gint    excess = lay_lines (track, middle) - count;

      if (excess == 0)
        return TRUE;

      *(excess > 0 ? &low : &high) = middle;
    }

  return FALSE;
}

GArray *
dapple_lines_new_drifting (const DappleEdges *edges,
                           gdouble            frequency,
                           gint               count)
{
  gdouble             n_cells = frequency * edges->length;
  gint                end = (gint) ceil (MIN (2 * edges->length, 24 * n_cells));
  g_autofree gdouble *gains = g_new (gdouble, end + 1);
  g_autofree gdouble *pitches = g_new (gdouble, end + 1);
  g_autofree gint    *before = g_new0 (gint, end + 1);
  Track track = { end, (gdouble) edges->length / end, gains, pitches, before };
  GArray *lines;

  for (gint i = 0; i <= end; i++)
    {
      gdouble mass = n_cells *
                     gather (edges, i * track.step, 0.25 / frequency, NULL);

      gains[i] = mass * mass / (mass * mass + FAINT * FAINT) *
                 (0.8 + 0.2 * mass / (mass + 1));
      pitches[i] = end / n_cells;
    }

  lay_lines (&track, 1);
  for (gint round = 0; round < 3; round++)
    {
      learn_pitches (&track);
      lay_lines (&track, 1);
    }

  if (count > 0 && ! lay_so_many (&track, count))
    return dapple_lines_new_even (edges, count);

  lines = new_lines ();
  for (gint i = end; i > 0; i = before[i])
    g_array_insert_vals (lines, 1, &(gdouble) { i * track.step }, 1);

  return lines;
}

void
dapple_lines_nudge (GArray *lines, const DappleEdges *edges)
{
  gdouble *line = (gdouble *) lines->data;
  gdouble  pitch = (gdouble) edges->length / (lines->len - 1);

  for (guint i = 1; i + 1 < lines->len; i++)
    {
      gdouble offset;
      gdouble mass = gather (edges, line[i], 0.45 * pitch, &offset);

      if (mass * lines->len > 0.2 && fabs (offset) > 0.1 * pitch &&
          line[i] + offset > line[i - 1] && line[i] + offset < line[i + 1])
        line[i] += offset;
    }
}

gdouble
dapple_lines_measure_fit (const GArray *lines, const DappleEdges *edges)
{
  const gdouble *line = (const gdouble *) lines->data;
  gdouble        fit = 0;

  for (gint i = 0; i < edges->n_bins; i++)
    {
      gdouble place = (gdouble) i / DAPPLE_EDGE_BINS;

      while (place > line[1])
        line++;
      if (edges->bins[i] > 0)
        fit += edges->bins[i] *
               cos (2 * G_PI * (place - line[0]) / (line[1] - line[0]));
    }

  return fit;
}
