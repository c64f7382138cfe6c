/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/survey.h"

#include "core/adjust.h"
#include "core/block.h"
#include "core/pattern/matrix.h"
#include "core/sprite/shade.h"

/* Past this, half of them are dropped, so any picture is analysed as quickly.
 */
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

struct _DappleSurvey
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

DappleSurvey *
dapple_survey_new (const DappleSettings *settings)
{
  DappleSurvey *survey = g_atomic_rc_box_new0 (DappleSurvey);

  dapple_settings_init_copy (&survey->settings, settings);
  dapple_settings_round (&survey->settings);
  dapple_adjustment_init (&survey->adjustment, &survey->settings, 0);
  survey->samples = g_array_new (FALSE, FALSE, sizeof (DappleSample));
  survey->highest_lot = G_MAXUINT32;

  return survey;
}

DappleSurvey *
dapple_survey_ref (DappleSurvey *survey)
{
  return g_atomic_rc_box_acquire (survey);
}

static void
survey_clear (gpointer data)
{
  DappleSurvey *survey = data;

  dapple_survey_end_layer (survey);
  dapple_settings_clear (&survey->settings);
  g_array_unref (survey->samples);
}

void
dapple_survey_unref (DappleSurvey *survey)
{
  g_atomic_rc_box_release_full (survey, survey_clear);
}

gboolean
dapple_survey_suits (const DappleSurvey *survey, const DappleSettings *settings)
{
  g_auto (DappleSettings) rounded = { 0 };

  dapple_settings_init_copy (&rounded, settings);
  dapple_settings_round (&rounded);

  return settings->pixel_size == survey->settings.pixel_size &&
         dapple_arguments_agree (dapple_settings_table, DAPPLE_ADJUSTS_TONE,
                                 &rounded, &survey->settings);
}

static void
drop_half (DappleSurvey *survey)
{
  DappleSample *samples = (DappleSample *) (gpointer) survey->samples->data;
  guint         n_kept = 0;

  survey->highest_lot /= 2;
  for (guint i = 0; i < survey->samples->len; i++)
    if (samples[i].lot <= survey->highest_lot)
      samples[n_kept++] = samples[i];

  g_array_set_size (survey->samples, n_kept);
}

static DappleVector
get_shade (DappleSurvey *survey, gint x, gint dy)
{
  DapplePixel   pixel = survey->rows[1 + dy].pixels[REACH + x];
  DappleVector *shade = &survey->rows[1 + dy].shades[REACH + x];

  if ((*shade)[0] == 0 && pixel.a > DAPPLE_FULL / 2)
    *shade = dapple_pixel_to_shade (pixel);

  return *shade;
}

static void
judge_sample (DappleSurvey *survey, gint x, DappleSample *sample)
{
  static const gint lines[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } };
  DappleVector      shade = sample->shade;
  gboolean          is_speck = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (lines) && ! sample->is_blend; i++)
    {
      DappleVector before = get_shade (survey, x - lines[i][0], -lines[i][1]);
      DappleVector after = get_shade (survey, x + lines[i][0], lines[i][1]);

      sample->is_blend = before[0] > 0 && after[0] > 0 &&
                         dapple_shade_is_blend (before, shade, after);
      is_speck &= MIN (dapple_vector_distance2 (before, shade),
                       dapple_vector_distance2 (after, shade)) > ALIKE * ALIKE;
    }

  sample->is_stray = sample->is_blend || is_speck;
}

static void
add_sample (DappleSurvey *survey, gint x, guint32 lot)
{
  DapplePixel  pixel = survey->rows[1].pixels[REACH + x];
  gfloat       opacity = (gfloat) pixel.a / DAPPLE_FULL;
  DappleSample sample = {
    .shade = dapple_pixel_to_shade (pixel),
    .color = { pixel.r >> 8, pixel.g >> 8, pixel.b >> 8 },
    .weight = opacity * opacity,
    .lot = lot,
  };

  for (gint i = 0; i < DAPPLE_N_NEIGHBORS; i++)
    sample.neighbors[i] = get_shade (survey, x + offsets[i][0], offsets[i][1]);

  judge_sample (survey, x, &sample);

  g_array_append_val (survey->samples, sample);
  if (survey->samples->len > MAX_SAMPLES)
    drop_half (survey);
}

/* Samples the row that has all its neighbours, and returns a new, clear row.
 * Lots go by the count of visible pixels, so a figure's place does not matter.
 */
static DapplePixel *
advance (DappleSurvey *survey)
{
  Row oldest = survey->rows[0];

  for (gint x = 0; x < survey->width; x++)
    if (survey->rows[1].pixels[REACH + x].a > 0)
      {
        guint32 lot = dapple_scramble (survey->n_seen++);

        if (lot <= survey->highest_lot)
          add_sample (survey, x, lot);
      }

  memmove (survey->rows, survey->rows + 1, (N_ROWS - 1) * sizeof (Row));
  survey->rows[N_ROWS - 1] = oldest;

  memset (oldest.shades + REACH, 0, survey->width * sizeof (DappleVector));

  return memset (oldest.pixels + REACH, 0,
                 survey->width * sizeof (DapplePixel));
}

void
dapple_survey_add_strip (DappleSurvey     *survey,
                         const DappleView *strip,
                         const DappleView *selection)
{
  DappleRect rect = strip->rect;
  gint       size = survey->settings.pixel_size;

  survey->width = (rect.width + size - 1) / size;
  for (gint i = 0; i < N_ROWS; i++)
    if (! survey->rows[i].pixels)
      survey->rows[i] =
          (Row) { g_new0 (DapplePixel, survey->width + 2 * REACH),
                  g_new0 (DappleVector, survey->width + 2 * REACH) };

  for (gint top = 0; top < rect.height; top += size)
    {
      DapplePixel *row = advance (survey);
      gint         y = rect.y + top;

      if (size == 1)
        dapple_view_read (strip, rect.x, y, rect.width, row);
      else
        for (gint i = 0; i < survey->width; i++)
          row[i] = dapple_block_average (
              strip, (DappleRect) { rect.x + i * size, y,
                                    MIN (size, rect.width - i * size),
                                    MIN (size, rect.height - top) });

      if (survey->adjustment.active)
        dapple_adjustment_apply (&survey->adjustment, row, survey->width, row);

      for (gint i = 0; selection && selection->data && i < survey->width; i++)
        row[i].a = (guint16) (row[i].a *
                              *(const guint8 *) dapple_view_at (
                                  selection, rect.x + i * size, y) /
                              255);
    }
}

void
dapple_survey_end_layer (DappleSurvey *survey)
{
  for (gint i = 1; survey->rows[0].pixels && i < N_ROWS; i++)
    advance (survey);

  for (gint i = 0; i < N_ROWS; i++)
    {
      g_clear_pointer (&survey->rows[i].pixels, g_free);
      g_clear_pointer (&survey->rows[i].shades, g_free);
    }
}

void
dapple_survey_add (DappleSurvey     *survey,
                   const DappleView *layer,
                   const DappleView *selection)
{
  dapple_survey_add_strip (survey, layer, selection);
  dapple_survey_end_layer (survey);
}

const DappleSample *
dapple_survey_get_samples (const DappleSurvey *survey, gint *count)
{
  *count = (gint) survey->samples->len;

  return (const DappleSample *) (gpointer) survey->samples->data;
}

gint
dapple_survey_get_block_size (const DappleSurvey *survey)
{
  return survey->settings.pixel_size;
}
