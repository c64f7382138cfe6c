/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Pixels are taken four at a time, as a quad. */

#include "core/sprite/sampler.h"

#include "core/block.h"
#include "core/pattern/matrix.h"
#include "core/simd/kernels.h"
#include "core/sprite/bins.h"

/* A layer's first quads are all taken, and of the rest about so many. */
#define N_DENSE_QUADS  12288
#define N_SPARSE_QUADS 4096

/* Past this, half are dropped, so that any number of layers fits. */
#define MAX_SAMPLES 65536

/* A larger picture counts as this many pixels, like a sprite. */
#define MAX_WEIGHT 16384

/* The weight of an opaque pixel. */
#define OPAQUE_WEIGHT 64

/* Shades that are this near may be of one surface. */
#define ALIKE 8

/* A sample reads a quad to each side, one row up and three down. */
#define MARGIN 4
#define N_ROWS 5

/* Its arrays start with a clear margin. */
typedef struct
{
  DapplePixel *pixels;
  guint32     *guide;

  /* For each quad, whether the rest is filled in. */
  guint8  *is_ready;
  gfloat  *planes[3]; /* the shades, with no lightness where little shows */
  guint16 *bins, *bins_that_show;
} Row;

struct _DappleSampler
{
  gint                       block_size;
  const DappleSpriteKernels *kernels;
  DappleBinTable            *table;
  DappleColorTally          *tally;
  GArray                    *samples;
  gint                       n_halvings, n_layers;
  DappleSamples             *finished;

  /* The layer that is being added. */
  Row     rows[N_ROWS];
  gint    width, height, n_quads;
  guint   first_sample;
  guint32 n_seen; /* of its quads that show */
  guint32 hash;
};

static const gint offsets[DAPPLE_N_NEIGHBORS][2] = {
  { 1, 0 }, { 0, 1 }, { 3, 0 }, { 0, 3 }, { 2, 2 }, { -2, 2 },
};

DappleSampler *
dapple_sampler_new (const DappleSettings *settings)
{
  DappleSampler *sampler = g_atomic_rc_box_new0 (DappleSampler);

  sampler->block_size = settings->pixel_size;
  sampler->kernels = &dapple_kernels_choose ()->sprite;
  sampler->table = dapple_bin_table_new ();
  sampler->tally = dapple_tally_new ();
  sampler->samples = g_array_new (FALSE, FALSE, sizeof (DappleSample));

  return sampler;
}

DappleSampler *
dapple_sampler_ref (DappleSampler *sampler)
{
  return g_atomic_rc_box_acquire (sampler);
}

static void
sampler_clear (gpointer data)
{
  DappleSampler *sampler = data;

  if (sampler->finished)
    dapple_samples_clear (sampler->finished);

  g_free (sampler->finished);
  g_clear_pointer (&sampler->table, dapple_bin_table_free);
  g_clear_pointer (&sampler->tally, dapple_tally_free);
  g_array_unref (sampler->samples);
}

void
dapple_sampler_unref (DappleSampler *sampler)
{
  g_atomic_rc_box_release_full (sampler, sampler_clear);
}

gboolean
dapple_sampler_suits (const DappleSampler  *sampler,
                      const DappleSettings *settings)
{
  return settings->pixel_size == sampler->block_size;
}

gint
dapple_sampler_get_block_size (const DappleSampler *sampler)
{
  return sampler->block_size;
}

static DappleSample *
get_array (const DappleSampler *sampler)
{
  return (DappleSample *) (gpointer) sampler->samples->data;
}

static inline gboolean
shows (const DapplePixel *quad)
{
  return (quad[0].a | quad[1].a | quad[2].a | quad[3].a) != 0;
}

static inline DappleVector
load (const Row *row, gint lane, gint x)
{
  return *(const DappleVector *) (row->planes[lane] + x);
}

static void
find_bins (DappleBinTable *table, Row *row, gint left)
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
prepare (DappleSampler *sampler, Row *row, gint x, gboolean is_dense)
{
  gint left = x - 4, right = x + 8;

  while (row->is_ready[left / 4])
    left += 4;
  while (is_dense && right < 4 * sampler->n_quads &&
         shows (row->pixels + right - 4) && ! row->is_ready[right / 4])
    right += 4;

  sampler->kernels->to_shades (row->pixels + left, right - left,
                               (DapplePlanes) { row->planes[0] + left,
                                                row->planes[1] + left,
                                                row->planes[2] + left });

  for (; left < right; left += 4)
    find_bins (sampler->table, row, left);
}

/* Which pixels of a quad are dapple_shade_is_blend() along some line through
 * them, and which are like no neighbour.
 */
static void
judge_quad (const Row   *rows,
            gint         x,
            DappleLanes *is_blend,
            DappleLanes *is_speck)
{
  static const gint lines[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } };

  *is_blend = (DappleLanes) { 0 };
  *is_speck = ~*is_blend;

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      const Row *above = &rows[1 - lines[i][1]],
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

/* Adds the quad at @x, which stands for @stride of them. */
static DappleSample *
add_quad (DappleSampler *sampler, gint x, guint32 stride, DappleSample *sample)
{
  Row           *rows = sampler->rows;
  DappleLanes    is_blend, is_speck;
  const guint16 *neighbors[DAPPLE_N_NEIGHBORS];

  for (gint y = 0; y < N_ROWS; y++)
    if (! (rows[y].is_ready[x / 4 - 1] & rows[y].is_ready[x / 4] &
           rows[y].is_ready[x / 4 + 1]))
      prepare (sampler, &rows[y], x, stride == 1);

  judge_quad (rows, x, &is_blend, &is_speck);
  for (gint n = 0; n < DAPPLE_N_NEIGHBORS; n++)
    neighbors[n] = rows[1 + offsets[n][1]].bins_that_show + offsets[n][0];

  for (gint i = 0; i < 4; i++, x++)
    if (rows[1].bins[x])
      {
        DapplePixel    pixel = rows[1].pixels[x];
        DappleBinSums *bin = &sampler->table->sums[rows[1].bins[x]];
        guint32        opacity = 1 + (guint32) pixel.a * pixel.a /
                                  (G_MAXUINT32 / OPAQUE_WEIGHT);

        sample->bin = rows[1].bins[x];
        sample->is_stray = (is_blend[i] | is_speck[i]) & 1;
        sample->weight = opacity * stride;
        for (gint n = 0; n < DAPPLE_N_NEIGHBORS; n++)
          sample->neighbors[n] = neighbors[n][x];

        dapple_bin_sums_add (bin, pixel, sample->weight, sample->is_stray);
        bin->is_firm |= opacity > OPAQUE_WEIGHT * 9 / 10 && ! is_blend[i];
        sampler->hash = sampler->hash * 31 + bin->key;
        sample++;
      }

  return sample;
}

/* The stride goes by what shows, so a figure's place does not matter. */
static void
sample_row (DappleSampler *sampler)
{
  const DapplePixel *pixels = sampler->rows[1].pixels;
  guint              length = sampler->samples->len;
  guint32            count = 0, stride = 1, wait;
  DappleSample      *next;

  for (gint x = MARGIN; x < MARGIN + sampler->width; x += 4)
    count += shows (pixels + x);

  if (sampler->n_seen > N_DENSE_QUADS)
    stride += (guint32) ((guint64) count * sampler->height / N_SPARSE_QUADS);

  wait = dapple_scramble (sampler->n_seen) % stride;
  sampler->n_seen += count;
  if (wait >= count)
    return;

  g_array_set_size (sampler->samples, length + 4 * (count / stride + 1));
  next = get_array (sampler) + length;

  for (gint x = MARGIN; x < MARGIN + sampler->width; x += 4)
    if (shows (pixels + x) && wait-- == 0)
      {
        next = add_quad (sampler, x, stride, next);
        wait = stride - 1;
      }

  g_array_set_size (sampler->samples, (guint) (next - get_array (sampler)));
}

/* Samples the row that has all its neighbours, and returns one to be filled. */
static Row *
advance (DappleSampler *sampler)
{
  Row oldest;

  sample_row (sampler);

  oldest = sampler->rows[0];
  memmove (sampler->rows, sampler->rows + 1, (N_ROWS - 1) * sizeof (Row));
  sampler->rows[N_ROWS - 1] = oldest;
  memset (oldest.is_ready, FALSE, sampler->n_quads);

  return &sampler->rows[N_ROWS - 1];
}

void
dapple_sampler_begin_layer (DappleSampler *sampler, DappleRect bounds)
{
  gint size = sampler->block_size, length;

  sampler->width = (bounds.width + size - 1) / size;
  sampler->height = (bounds.height + size - 1) / size;
  sampler->n_quads = (sampler->width + 3 + 2 * MARGIN) / 4;
  sampler->first_sample = sampler->samples->len;
  sampler->n_seen = sampler->hash = 0;
  length = 4 * sampler->n_quads;

  for (gint i = 0; i < N_ROWS; i++)
    {
      gfloat  *planes = g_new (gfloat, 3 * (gsize) length);
      guint16 *bins = g_new (guint16, 2 * (gsize) length);

      sampler->rows[i] =
          (Row) { g_new0 (DapplePixel, length),
                  g_new0 (guint32, length),
                  g_new0 (guint8, sampler->n_quads),
                  { planes, planes + length, planes + length + length },
                  bins,
                  bins + length };
    }

  if (sampler->tally)
    dapple_tally_begin_layer (sampler->tally, sampler->width);
}

void
dapple_sampler_add_strip (DappleSampler    *sampler,
                          const DappleView *strip,
                          const DappleView *selection,
                          const DappleView *guide)
{
  DappleRect rect = strip->rect;
  gint       size = sampler->block_size;

  for (gint y = rect.y; y < rect.y + rect.height; y += size)
    {
      const Row   *row = advance (sampler);
      DapplePixel *pixels = row->pixels + MARGIN;
      gboolean     has_guide = guide && guide->data;
      gboolean     has_selection = selection && selection->data;

      if (size == 1)
        dapple_view_read (strip, rect.x, y, rect.width, pixels);

      for (gint i = 0;
           (size > 1 || has_guide || has_selection) && i < sampler->width; i++)
        {
          DappleRect block = dapple_rect_intersect (
              (DappleRect) { rect.x + i * size, y, size, size }, rect);

          if (size > 1)
            pixels[i] = dapple_block_average (strip, block);
          if (has_selection)
            pixels[i].a = (guint16) (pixels[i].a *
                                     *(const guint8 *) dapple_view_at (
                                         selection, block.x, y) /
                                     255);
          if (has_guide)
            row->guide[MARGIN + i] =
                GUINT32_FROM_LE (*(const DappleWord *) dapple_view_at (
                    guide, block.x + block.width / 2, y + block.height / 2));
        }

      if (sampler->tally &&
          ! dapple_tally_add_row (sampler->tally, pixels,
                                  has_guide ? row->guide + MARGIN : NULL))
        g_clear_pointer (&sampler->tally, dapple_tally_free);
    }
}

static void
drop_samples (DappleSampler *sampler, guint first)
{
  DappleSample *samples = get_array (sampler);
  guint         n_kept = first;

  for (guint i = first; i < sampler->samples->len; i++)
    if (samples[i].lot <= G_MAXUINT32 >> sampler->n_halvings)
      samples[n_kept++] = samples[i];

  g_array_set_size (sampler->samples, n_kept);
}

void
dapple_sampler_end_layer (DappleSampler *sampler)
{
  for (gint i = 1; i < N_ROWS; i++)
    memset (advance (sampler)->pixels + MARGIN, 0,
            sampler->width * sizeof (DapplePixel));

  for (Row *row = sampler->rows; row < sampler->rows + N_ROWS; row++)
    {
      g_free (row->pixels);
      g_free (row->guide);
      g_free (row->is_ready);
      g_free (row->planes[0]);
      g_free (row->bins);
    }

  /* Lots go by the layer alone, and differ from one frame to the next. */
  for (guint i = sampler->first_sample; i < sampler->samples->len; i++)
    get_array (sampler)[i].lot =
        dapple_scramble (sampler->hash + i - sampler->first_sample);

  sampler->n_layers += sampler->n_seen > 0;
  if (sampler->n_halvings > 0)
    drop_samples (sampler, sampler->first_sample);

  while (sampler->samples->len > MAX_SAMPLES && sampler->n_halvings < 31)
    {
      sampler->n_halvings++;
      drop_samples (sampler, 0);
    }
}

void
dapple_sampler_add (DappleSampler    *sampler,
                    const DappleView *layer,
                    const DappleView *guide)
{
  dapple_sampler_begin_layer (sampler, layer->rect);
  dapple_sampler_add_strip (sampler, layer, NULL, guide);
  dapple_sampler_end_layer (sampler);
}

static gint
compare_samples (gconstpointer one, gconstpointer other)
{
  const DappleSample *a = one, *b = other;

  return a->lot != b->lot ? (a->lot < b->lot ? -1 : 1) :
                            memcmp (a, b, sizeof *a);
}

static DappleSamples *
finish (DappleSampler *sampler)
{
  DappleBinTable *table = sampler->table;
  DappleSamples  *samples = g_new (DappleSamples, 1);
  guint64         total = 0;
  gfloat          scale;

  /* Sums of floats depend on their order. */
  if (sampler->n_layers > 1)
    {
      dapple_bin_table_sort (table, get_array (sampler),
                             (gint) sampler->samples->len);
      g_array_sort (sampler->samples, compare_samples);
    }

  for (gint i = 1; i < table->count; i++)
    total += table->sums[i].weight / 2;

  scale = MIN (1.0f / OPAQUE_WEIGHT, MAX_WEIGHT / (gfloat) MAX (total, 1));
  *samples = (DappleSamples) {
    .n_bins = table->count,
    .count = (gint) sampler->samples->len,
    .bins = dapple_bin_table_finish (table, scale),
    .pixels = get_array (sampler),
    .unit = scale * (gfloat) (1u << sampler->n_halvings),
    .tally = sampler->tally,
  };

  for (gint i = 1; i < table->count; i++)
    samples->trust += samples->bins[i].trust;

  g_clear_pointer (&sampler->table, dapple_bin_table_free);

  return samples;
}

DappleSamples
dapple_sampler_get_samples (const DappleSampler *sampler)
{
  DappleSampler *own = (DappleSampler *) sampler;
  DappleSamples  samples = { 0 };

  if (! sampler)
    return samples;

  if (g_once_init_enter (&own->finished))
    g_once_init_leave (&own->finished, finish (own));

  samples = *own->finished;
  samples.bins = g_memdup2 (samples.bins, samples.n_bins * sizeof (DappleBin));

  return samples;
}
