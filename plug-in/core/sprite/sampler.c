/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/sampler.h"

#include "core/block.h"
#include "core/pattern/matrix.h"
#include "core/sprite/window.h"

/* A layer's first quads are all taken, and of the rest about so many. */
#define N_DENSE_QUADS  12288
#define N_SPARSE_QUADS 4096

/* Past this, half are dropped, so that any number of layers fits. */
#define MAX_SAMPLES 65536

/* A larger picture counts as this many pixels, like a sprite. */
#define MAX_WEIGHT 16384

#define MARGIN DAPPLE_WINDOW_MARGIN

struct _DappleSampler
{
  gint              block_size;
  DappleBinTable   *table;
  DappleColorTally *tally;
  GArray           *samples;
  gint              n_halvings, n_layers;
  DappleSamples    *finished;

  /* The layer that is being added. */
  DappleWindow window;
  gint         width, height;
  guint        first_sample;
  guint32      n_seen; /* of its quads that show */
};

DappleSampler *
dapple_sampler_new (const DappleSettings *settings)
{
  DappleSampler *sampler = g_atomic_rc_box_new0 (DappleSampler);

  sampler->block_size = settings->pixel_size;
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

/* The stride goes by what shows, so a figure's place does not matter. */
static void
sample_row (DappleSampler *sampler)
{
  const DapplePixel *pixels = sampler->window.rows[1].pixels;
  guint              length = sampler->samples->len;
  guint32            count = 0, stride = 1, wait;
  DappleSample      *next;

  for (gint x = MARGIN; x < MARGIN + sampler->width; x += 4)
    count += dapple_quad_shows (pixels + x);

  if (sampler->n_seen > N_DENSE_QUADS)
    stride += (guint32) ((guint64) count * sampler->height / N_SPARSE_QUADS);

  wait = dapple_scramble (sampler->n_seen) % stride;
  sampler->n_seen += count;
  if (wait >= count)
    return;

  g_array_set_size (sampler->samples, length + 4 * (count / stride + 1));
  next = get_array (sampler) + length;

  for (gint x = MARGIN; x < MARGIN + sampler->width; x += 4)
    if (dapple_quad_shows (pixels + x) && wait-- == 0)
      {
        next = dapple_window_take_quad (&sampler->window, x, stride, next);
        wait = stride - 1;
      }

  g_array_set_size (sampler->samples, (guint) (next - get_array (sampler)));
}

/* Samples the row that has all its neighbours, and returns one to be filled. */
static DappleWindowRow *
advance (DappleSampler *sampler)
{
  sample_row (sampler);

  return dapple_window_advance (&sampler->window);
}

void
dapple_sampler_begin_layer (DappleSampler *sampler, DappleRect bounds)
{
  gint size = sampler->block_size;

  sampler->width = (bounds.width + size - 1) / size;
  sampler->height = (bounds.height + size - 1) / size;
  sampler->first_sample = sampler->samples->len;
  sampler->n_seen = 0;
  dapple_window_init (&sampler->window, sampler->width, sampler->table);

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
      const DappleWindowRow *row = advance (sampler);
      DapplePixel           *pixels = row->pixels + MARGIN;
      gboolean               has_guide = guide && guide->data;
      gboolean               has_selection = selection && selection->data;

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
  guint32 hash = 0;

  for (gint i = 1; i < DAPPLE_WINDOW_ROWS; i++)
    memset (advance (sampler)->pixels + MARGIN, 0,
            sampler->width * sizeof (DapplePixel));

  dapple_window_clear (&sampler->window);

  /* Lots go by the layer alone, and differ from one frame to the next. */
  for (guint i = sampler->first_sample; i < sampler->samples->len; i++)
    hash = hash * 31 + sampler->table->sums[get_array (sampler)[i].bin].key;
  for (guint i = sampler->first_sample; i < sampler->samples->len; i++)
    get_array (sampler)[i].lot =
        dapple_scramble (hash + i - sampler->first_sample);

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

  scale = MIN (1.0f / DAPPLE_OPAQUE_WEIGHT,
               MAX_WEIGHT / (gfloat) MAX (total, 1));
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
