/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/likeness.h"

#include <stdlib.h>

#define NODE_SPACING 17
#define WHOLE        G_MAXUINT16

/* Of a layer, for its histogram. */
#define MAX_SAMPLES 16384

/* The side of a machine's tile, and of the corner in which those are hashed. */
#define BLOCK           8
#define MAX_BLOCKS_SIDE 512

#define FNV_PRIME G_GUINT64_CONSTANT (0x100000001b3)

/* Levels by which noise may move a colour. */
#define NOISE 8

/* Sides that differ by more meet only if they are far more varied than that. */
#define MAX_SEAM 16

typedef struct
{
  guint8 c[4];
} Pixel;

typedef struct
{
  const DappleLayerSet *picture;
  Pixel                 backdrop; /* clear if there is none */
} Reader;

static gint
get_distance (const guint8 *a, const guint8 *b)
{
  return dapple_color_get_difference ((DappleColor) { a[0], a[1], a[2] },
                                      (DappleColor) { b[0], b[1], b[2] });
}

static Pixel
read_pixel (const Reader *reader, gint layer, gint x, gint y)
{
  const DappleView *view = &reader->picture->layers[layer];
  Pixel             pixel = { 0 };

  if (dapple_rect_get_area (
          dapple_rect_intersect (view->rect, (DappleRect) { x, y, 1, 1 })) > 0)
    dapple_view_read_rgba8 (view, x, y, 1, pixel.c);

  return reader->backdrop.c[3] &&
                 get_distance (pixel.c, reader->backdrop.c) <= NOISE ?
             (Pixel) { 0 } :
             pixel;
}

/* A grey or a key's pure hue, which strangers have in common too. */
static gboolean
is_plain (const guint8 *color)
{
  gint low = MIN (color[0], MIN (color[1], color[2]));
  gint high = MAX (color[0], MAX (color[1], color[2]));

  return high - low <= NOISE || high - low >= 255 - NOISE || high < 48;
}

/* The mean of part @i of a side, @depth pixels in. */
static Pixel
sample_side (const Reader *reader, gint side, gint i, gint depth)
{
  gint   size[] = { reader->picture->width, reader->picture->height };
  gint64 length = size[1 - side % 2];
  gint   across = side < 2 ? depth : size[side % 2] - 1 - depth;
  gint   start = (gint) (length * i / DAPPLE_SIDE_SAMPLES);
  gint   end = MAX (start + 1, (gint) (length * (i + 1) / DAPPLE_SIDE_SAMPLES));
  gint64 sums[4] = { 0 };
  Pixel  mean;

  for (gint along = start; along < end; along++)
    {
      Pixel pixel = side % 2 ? read_pixel (reader, 0, along, across) :
                               read_pixel (reader, 0, across, along);

      for (gint c = 0; c < 4; c++)
        sums[c] += c < 3 ? pixel.c[c] * pixel.c[3] : pixel.c[3];
    }

  for (gint c = 0; c < 4; c++)
    mean.c[c] = (guint8) (sums[c] / (c < 3 ? MAX (sums[3], 1) : end - start));

  return mean;
}

static gint
compare_samples (const guint8 *a, const guint8 *b)
{
  return MAX (get_distance (a, b) * MIN (a[3], b[3]) / 255,
              abs (a[3] - b[3]) / 4);
}

static void
read_side (const Reader *reader, gint number, DappleSide *side)
{
  const guint8 *first = NULL;
  gboolean      tells = FALSE;

  for (gint i = 0; i < DAPPLE_SIDE_SAMPLES; i++)
    {
      Pixel   inner = sample_side (reader, number, i, 1);
      Pixel   outer = sample_side (reader, number, i, 0);
      guint8 *sample = memcpy (side->samples[i], outer.c, sizeof outer);

      side->roughness =
          (gint16) (side->roughness + compare_samples (sample, inner.c));
      side->tone = (gint16) (side->tone + (sample[0] + sample[1] + sample[2]) *
                                              sample[3] / (3 * 255));
      if (sample[3] < 128)
        continue;

      side->n_visible++;
      first = first ? first : sample;
      tells |= ! is_plain (sample) || get_distance (sample, first) > NOISE;
    }

  for (gint i = 0, half = DAPPLE_SIDE_SAMPLES / 2; i < half; i++)
    side->variety = (gint16) (side->variety +
                              2 * compare_samples (side->samples[i],
                                                   side->samples[i + half]));

  if (tells && side->n_visible >= 2)
    side->length = (gint16) MIN (number % 2 ? reader->picture->width :
                                              reader->picture->height,
                                 G_MAXINT16);
}

/* It runs round most of the border, but does not fill the picture. */
static Pixel
find_backdrop (const Reader *reader)
{
  const DappleLayerSet *picture = reader->picture;
  Pixel                 corner = read_pixel (reader, 0, 0, 0);
  gint                  n_round = 0, n_within = 0;

  if (corner.c[3] < 255 || ! is_plain (corner.c))
    return (Pixel) { 0 };

  for (gint i = 0; i < 4 * DAPPLE_SIDE_SAMPLES; i++)
    {
      Pixel side = sample_side (reader, i % 4, i / 4, 0);
      Pixel inner = read_pixel (reader, 0, picture->width * (i % 8 + 1) / 9,
                                picture->height * (i / 8 + 1) / 9);

      n_round += compare_samples (side.c, corner.c) <= NOISE;
      n_within += compare_samples (inner.c, corner.c) > NOISE;
    }

  return n_round >= 3 * DAPPLE_SIDE_SAMPLES && n_within > 0 ? corner :
                                                              (Pixel) { 0 };
}

/* A colour is shared among the eight nodes round it, so noise moves little. */
static void
add_color (DappleColorGrid *grid, Pixel pixel)
{
  for (gint corner = 0; corner < 8 && pixel.c[3] > 0; corner++)
    {
      gint weight = pixel.c[3], node = 0;

      for (gint c = 0; c < 3; c++)
        {
          gint is_above = corner >> c & 1, rest = pixel.c[c] % NODE_SPACING;

          weight *= is_above ? rest : NODE_SPACING - rest;
          node = node * 16 + pixel.c[c] / NODE_SPACING + is_above;
        }

      if (weight > 0)
        grid->weights[node] += weight;
    }
}

static void
add_layer (DappleLikeness  *likeness,
           DappleColorGrid *grid,
           const Reader    *reader,
           gint             number)
{
  const DappleView *layer = &reader->picture->layers[number];
  DappleRect        rect = layer->rect;
  gsize             area = dapple_rect_get_area (rect);
  gsize             n_words = area * dapple_format_get_size (layer->format) / 4;
  gint              step = 1;

  while (area / step / step > MAX_SAMPLES)
    step += 2;

  for (gint y = rect.y; y < rect.y + rect.height; y += step)
    for (gint x = rect.x; x < rect.x + rect.width; x += step)
      add_color (grid, read_pixel (reader, number, x, y));

  /* FNV-1a, a word at a time. */
  for (gsize i = 0; i < n_words; i++)
    likeness->digest = (likeness->digest ^ ((const guint32 *) layer->data)[i]) *
                       FNV_PRIME;

  likeness->area += area;
}

/* Strangers have black and white too. */
static gboolean
is_telling (guint32 probe)
{
  return probe > 0xff000000 && probe < 0xffffffff;
}

static void
find_flat_colors (DappleLikeness *likeness)
{
  const guint32 *probes = likeness->probes;

  for (gint i = 0, n_found = 0; i < DAPPLE_N_PROBES; i++)
    {
      gint n_before = 0;

      for (gint n = 0; n < i; n++)
        n_before += probes[n] == probes[i];

      if (is_telling (probes[i]) &&
          n_before == DAPPLE_N_PROBES / DAPPLE_N_MARKS)
        likeness->flat_colors[n_found++] = probes[i];
    }
}

/* 0 for one that is not solid, or has nothing on it that would be chance. */
static guint64
hash_block (const DappleView *layer, gint left, gint top)
{
  Pixel    block[BLOCK * BLOCK];
  guint64  hash = 0;
  gint     n_changes = 0;
  gboolean tells = FALSE;

  for (gsize y = 0; y < BLOCK; y++)
    dapple_view_read_rgba8 (layer, left, top + (gint) y, BLOCK,
                            block[y * BLOCK].c);

  for (gint i = 0; i < BLOCK * BLOCK; i++)
    {
      const guint8 *c = block[i].c;

      if (c[3] < 255)
        return 0;

      hash = (hash ^ (guint64) (c[0] << 16 | c[1] << 8 | c[2])) * FNV_PRIME;
      tells = tells || ! is_plain (c);

      /* Stripes, checkers and gradients repeat two pixels on, across or down.
       */
      n_changes += i % BLOCK >= 2 && i >= 2 * BLOCK &&
                   get_distance (c, block[i - 2].c) > 0 &&
                   get_distance (c, block[i - 2 * BLOCK].c) > 0;
    }

  return tells && n_changes >= 4 ? hash : 0;
}

static void
find_blocks (DappleLikeness *likeness, const DappleView *layer)
{
  DappleRect rect = layer->rect;

  for (gint y = 0; y + BLOCK <= MIN (rect.height, MAX_BLOCKS_SIDE); y += BLOCK)
    for (gint x = 0; x + BLOCK <= MIN (rect.width, MAX_BLOCKS_SIDE); x += BLOCK)
      {
        guint64 hash = hash_block (layer, rect.x + x, rect.y + y);

        for (guint64 *kept = likeness->blocks;
             hash && kept < likeness->blocks + DAPPLE_N_MARKS && *kept != hash;
             kept++)
          if (! *kept || hash < *kept)
            {
              guint64 higher = *kept;

              *kept = hash;
              hash = higher;
            }
      }
}

static gint
compare_descending (gconstpointer a, gconstpointer b)
{
  guint64 first = *(const guint64 *) a, second = *(const guint64 *) b;

  return (first < second) - (first > second);
}

static void
histogram_init (DappleHistogram *histogram, const DappleColorGrid *grid)
{
  const guint64       n_nodes = DAPPLE_HISTOGRAM_NODES;
  g_autofree guint64 *keys = g_new (guint64, n_nodes);
  guint64             total = 0;
  gsize               count = 0;

  for (guint64 node = 0; node < n_nodes; node++)
    if (grid->weights[node] > 0)
      keys[count++] = grid->weights[node] * n_nodes + node;

  qsort (keys, count, sizeof *keys, compare_descending);
  count = MIN (count, DAPPLE_HISTOGRAM_BINS);
  for (gsize i = 0; i < count; i++)
    total += keys[i] / n_nodes;

  *histogram = (DappleHistogram) { 0 };
  for (gsize i = 0; i < count; i++)
    {
      histogram->bins[i].node = keys[i] % n_nodes;
      histogram->bins[i].weight = keys[i] / n_nodes * WHOLE / MAX (total, 1);
    }
}

DappleLikeness *
dapple_likeness_new (const DappleLayerSet *picture)
{
  DappleLikeness             *likeness = g_new0 (DappleLikeness, 1);
  g_autofree DappleColorGrid *grid = g_new0 (DappleColorGrid, 1);
  Reader                      reader = { .picture = picture };

  reader.backdrop = find_backdrop (&reader);
  likeness->width = picture->width;
  likeness->height = picture->height;
  likeness->digest = picture->width;

  for (gint i = 0; i < picture->n_layers; i++)
    add_layer (likeness, grid, &reader, i);
  histogram_init (&likeness->histogram, grid);

  for (gint i = 0; i < 4; i++)
    {
      read_side (&reader, i, &likeness->sides[i]);
      likeness->is_tile |= likeness->sides[i].n_visible >=
                           DAPPLE_SIDE_SAMPLES - 1;
    }

  for (gint i = 0, n = DAPPLE_PROBES_ACROSS; i < DAPPLE_N_PROBES; i++)
    {
      Pixel   pixel = read_pixel (&reader, 0,
                                  picture->width * (i % n * 2 + 1) / (2 * n),
                                  picture->height * (i / n * 2 + 1) / (2 * n));
      guint32 rgb = pixel.c[0] << 16 | pixel.c[1] << 8 | pixel.c[2];

      if (pixel.c[3] >= 128)
        likeness->probes[i] = 0xff000000 | rgb;
    }

  if (likeness->is_tile)
    find_flat_colors (likeness);
  find_blocks (likeness, picture->layers);

  return likeness;
}

gboolean
dapple_likeness_is_in_register (const DappleLikeness *a,
                                const DappleLikeness *b)
{
  gint n_both = 0, n_either = 0, n_same = 0;

  for (gint i = 0; i < DAPPLE_N_PROBES; i++)
    {
      n_both += a->probes[i] && b->probes[i];
      n_either += a->probes[i] || b->probes[i];
      n_same += is_telling (a->probes[i]) && a->probes[i] == b->probes[i];
    }

  return a->width == b->width && a->height == b->height &&
         ((n_same >= 2 && n_same * 10 >= n_both) ||
          (n_both > 0 && n_both * 10 >= n_either * 8 && ! a->is_tile &&
           ! b->is_tile));
}

gboolean
dapple_sides_meet (const DappleSide *a, const DappleSide *b)
{
  gint count = MAX (a->n_visible, b->n_visible);
  gint slack = MIN (3 * count + a->roughness + b->roughness,
                    MAX (MAX_SEAM * count, MIN (a->variety, b->variety) / 2));

  for (gint i = 0; i < DAPPLE_SIDE_SAMPLES && slack >= 0; i++)
    slack -= compare_samples (a->samples[i], b->samples[i]);

  return slack >= 0;
}

void
dapple_color_grid_add (DappleColorGrid       *grid,
                       const DappleHistogram *histogram,
                       gint                   times)
{
  for (gint i = 0; i < DAPPLE_HISTOGRAM_BINS; i++)
    grid->weights[histogram->bins[i].node] += (gint64) times *
                                              histogram->bins[i].weight;
}

gfloat
dapple_histogram_measure_lack (const DappleHistogram *histogram,
                               const DappleColorGrid *grid,
                               gfloat                 enough)
{
  guint64 lack = 0, limit = (guint64) (enough * WHOLE);

  for (gint i = 0; i < DAPPLE_HISTOGRAM_BINS && lack <= limit; i++)
    lack += histogram->bins[i].weight -
            MIN (histogram->bins[i].weight,
                 grid->weights[histogram->bins[i].node]);

  return (gfloat) lack / WHOLE;
}
