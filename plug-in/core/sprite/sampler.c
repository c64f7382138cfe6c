/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/sampler.h"

#include "core/adjust.h"
#include "core/block.h"
#include "core/pattern/matrix.h"
#include "core/sprite/shade.h"

/* Past this, half are dropped, so that any picture is analysed as quickly. */
#define MAX_SAMPLES 16384

/* Shades that are this near may be of one surface. */
#define ALIKE 8

/* A sample reads this far to each side and down, and one row up. */
#define REACH  3
#define N_ROWS (REACH + 2)

typedef struct
{
  DapplePixel  *pixels;
  DappleVector *shades; /* zeros until a sample needs them */
} Row;

struct _DappleSampler
{
  DappleSettings   settings;
  DappleAdjustment adjustment;
  GArray          *samples;
  guint32          n_seen;
  guint32          highest_lot;

  /* The last rows of the layer that is being added, with clear margins. */
  Row  rows[N_ROWS];
  gint width;
};

static const gint offsets[DAPPLE_N_NEIGHBORS][2] = {
  { 1, 0 }, { 0, 1 }, { 3, 0 }, { 0, 3 }, { 2, 2 }, { -2, 2 },
};

DappleSampler *
dapple_sampler_new (const DappleSettings *settings)
{
  DappleSampler *sampler = g_atomic_rc_box_new0 (DappleSampler);

  dapple_settings_init_copy (&sampler->settings, settings);
  dapple_settings_round (&sampler->settings);
  dapple_adjustment_init (&sampler->adjustment, &sampler->settings, 0);
  sampler->samples = g_array_new (FALSE, FALSE, sizeof (DappleSample));
  sampler->highest_lot = G_MAXUINT32;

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

  dapple_sampler_end_layer (sampler);
  dapple_settings_clear (&sampler->settings);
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
  g_auto (DappleSettings) rounded = { 0 };

  dapple_settings_init_copy (&rounded, settings);
  dapple_settings_round (&rounded);

  return settings->pixel_size == sampler->settings.pixel_size &&
         dapple_arguments_agree (dapple_settings_table, DAPPLE_ADJUSTS_TONE,
                                 &rounded, &sampler->settings);
}

static void
drop_half (DappleSampler *sampler)
{
  DappleSample *samples = (DappleSample *) (gpointer) sampler->samples->data;
  guint         n_kept = 0;

  sampler->highest_lot /= 2;
  for (guint i = 0; i < sampler->samples->len; i++)
    if (samples[i].lot <= sampler->highest_lot)
      samples[n_kept++] = samples[i];

  g_array_set_size (sampler->samples, n_kept);
}

static DappleVector
get_shade (DappleSampler *sampler, gint x, gint dy)
{
  DapplePixel   pixel = sampler->rows[1 + dy].pixels[REACH + x];
  DappleVector *shade = &sampler->rows[1 + dy].shades[REACH + x];

  if ((*shade)[0] == 0 && pixel.a > DAPPLE_FULL / 2)
    *shade = dapple_pixel_to_shade (pixel);

  return *shade;
}

static void
judge_sample (DappleSampler *sampler, gint x, DappleSample *sample)
{
  static const gint lines[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } };
  DappleVector      shade = sample->shade;
  gboolean          is_speck = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (lines) && ! sample->is_blend; i++)
    {
      DappleVector before = get_shade (sampler, x - lines[i][0], -lines[i][1]);
      DappleVector after = get_shade (sampler, x + lines[i][0], lines[i][1]);

      sample->is_blend = before[0] > 0 && after[0] > 0 &&
                         dapple_shade_is_blend (before, shade, after);
      is_speck &= MIN (dapple_vector_distance2 (before, shade),
                       dapple_vector_distance2 (after, shade)) > ALIKE * ALIKE;
    }

  sample->is_stray = sample->is_blend || is_speck;
}

static void
add_sample (DappleSampler *sampler, gint x, guint32 lot)
{
  DapplePixel  pixel = sampler->rows[1].pixels[REACH + x];
  gfloat       opacity = (gfloat) pixel.a / DAPPLE_FULL;
  DappleSample sample = {
    .shade = dapple_pixel_to_shade (pixel),
    .color = { pixel.r >> 8, pixel.g >> 8, pixel.b >> 8 },
    .weight = opacity * opacity,
    .lot = lot,
  };

  for (gint i = 0; i < DAPPLE_N_NEIGHBORS; i++)
    sample.neighbors[i] = get_shade (sampler, x + offsets[i][0], offsets[i][1]);

  judge_sample (sampler, x, &sample);

  g_array_append_val (sampler->samples, sample);
  if (sampler->samples->len > MAX_SAMPLES)
    drop_half (sampler);
}

/* Samples the row that has all its neighbours, and returns a new, clear row.
 * Lots go by the count of visible pixels, so a figure's place does not matter.
 */
static DapplePixel *
advance (DappleSampler *sampler)
{
  Row oldest = sampler->rows[0];

  for (gint x = 0; x < sampler->width; x++)
    if (sampler->rows[1].pixels[REACH + x].a > 0)
      {
        guint32 lot = dapple_scramble (sampler->n_seen++);

        if (lot <= sampler->highest_lot)
          add_sample (sampler, x, lot);
      }

  memmove (sampler->rows, sampler->rows + 1, (N_ROWS - 1) * sizeof (Row));
  sampler->rows[N_ROWS - 1] = oldest;

  memset (oldest.shades + REACH, 0, sampler->width * sizeof (DappleVector));

  return memset (oldest.pixels + REACH, 0,
                 sampler->width * sizeof (DapplePixel));
}

void
dapple_sampler_add_strip (DappleSampler          *sampler,
                          const DappleView       *strip,
                          const DappleView       *selection,
                          const DappleView *guide G_GNUC_UNUSED)
{
  DappleRect rect = strip->rect;
  gint       size = sampler->settings.pixel_size;

  sampler->width = (rect.width + size - 1) / size;
  for (gint i = 0; i < N_ROWS; i++)
    if (! sampler->rows[i].pixels)
      sampler->rows[i] =
          (Row) { g_new0 (DapplePixel, sampler->width + 2 * REACH),
                  g_new0 (DappleVector, sampler->width + 2 * REACH) };

  for (gint top = 0; top < rect.height; top += size)
    {
      DapplePixel *row = advance (sampler);
      gint         y = rect.y + top;

      if (size == 1)
        dapple_view_read (strip, rect.x, y, rect.width, row);
      else
        for (gint i = 0; i < sampler->width; i++)
          row[i] = dapple_block_average (
              strip, (DappleRect) { rect.x + i * size, y,
                                    MIN (size, rect.width - i * size),
                                    MIN (size, rect.height - top) });

      if (sampler->adjustment.active)
        dapple_adjustment_apply (&sampler->adjustment, row, sampler->width,
                                 row);

      for (gint i = 0; selection && selection->data && i < sampler->width; i++)
        row[i].a = (guint16) (row[i].a *
                              *(const guint8 *) dapple_view_at (
                                  selection, rect.x + i * size, y) /
                              255);
    }
}

void
dapple_sampler_end_layer (DappleSampler *sampler)
{
  for (gint i = 1; sampler->rows[0].pixels && i < N_ROWS; i++)
    advance (sampler);

  for (gint i = 0; i < N_ROWS; i++)
    {
      g_clear_pointer (&sampler->rows[i].pixels, g_free);
      g_clear_pointer (&sampler->rows[i].shades, g_free);
    }
}

void
dapple_sampler_add (DappleSampler    *sampler,
                    const DappleView *layer,
                    const DappleView *selection)
{
  dapple_sampler_add_strip (sampler, layer, selection, NULL);
  dapple_sampler_end_layer (sampler);
}

const DappleSample *
dapple_sampler_get_samples (const DappleSampler *sampler, gint *count)
{
  *count = (gint) sampler->samples->len;

  return (const DappleSample *) (gpointer) sampler->samples->data;
}

gint
dapple_sampler_get_block_size (const DappleSampler *sampler)
{
  return sampler->settings.pixel_size;
}
