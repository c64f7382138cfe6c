/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/survey.h"

#include "core/sprite/analysis.h"

/* Rows that are held at a time. */
#define STRIP_HEIGHT 128

struct _DappleSurvey
{
  DappleShowFunc show;
  gpointer       pictures;
  GDestroyNotify free_pictures;

  GRecMutex      lock;
  DappleTraits  *traits;
  DappleSampler *sampler;
  gboolean       is_sampling; /* or the layers are shown for their traits */

  /* The last analysis, since most changes of a setting leave it as it is. */
  DapplePalette palette;
  gchar        *given_ramps, *found_ramps;
};

typedef struct
{
  DappleRect      bounds;
  DappleStripFunc read;
  gconstpointer   data;
  gboolean       *has_guide;
} Layer;

typedef struct
{
  const DappleView *layers, *guides;
  gint              count;
} Views;

DappleSurvey *
dapple_survey_new (DappleShowFunc show,
                   gpointer       pictures,
                   GDestroyNotify free_pictures)
{
  DappleSurvey *survey = g_atomic_rc_box_new0 (DappleSurvey);

  survey->show = show;
  survey->pictures = pictures;
  survey->free_pictures = free_pictures;
  g_rec_mutex_init (&survey->lock);

  return survey;
}

static void
show_views (DappleSurvey *survey, gpointer data)
{
  const Views *views = data;

  for (gint i = 0; i < views->count; i++)
    dapple_survey_add_view (survey, &views->layers[i],
                            views->guides ? &views->guides[i] : NULL);
}

DappleSurvey *
dapple_survey_new_for_views (const DappleView *layers,
                             const DappleView *guides,
                             gint              n_layers)
{
  Views views = { layers, guides, n_layers };

  return dapple_survey_new (show_views, g_memdup2 (&views, sizeof views),
                            g_free);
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

  if (survey->free_pictures)
    survey->free_pictures (survey->pictures);

  g_rec_mutex_clear (&survey->lock);
  g_clear_pointer (&survey->sampler, dapple_sampler_unref);
  g_free (survey->traits);
  g_free (survey->given_ramps);
  g_free (survey->found_ramps);
}

void
dapple_survey_unref (DappleSurvey *survey)
{
  g_atomic_rc_box_release_full (survey, survey_clear);
}

static void
strip_clear (DappleStrip *strip)
{
  dapple_view_clear (&strip->pixels);
  dapple_view_clear (&strip->selection);
  dapple_view_clear (&strip->guide);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleStrip, strip_clear)

static DappleStrip
read_rows (const Layer *layer, gint top, gint height)
{
  DappleRect rows = { layer->bounds.x, layer->bounds.y + top,
                      layer->bounds.width, height };

  return layer->read (layer->data, dapple_rect_intersect (rows, layer->bounds));
}

/* The selection has no say: part of a sprite is still part of a sprite. */
static void
read_row (gconstpointer data, gint y, DapplePixel *row)
{
  const Layer         *layer = data;
  g_auto (DappleStrip) strip = read_rows (layer, y, 1);

  dapple_view_read (&strip.pixels, layer->bounds.x, layer->bounds.y + y,
                    layer->bounds.width, row);
  *layer->has_guide |= strip.guide.data != NULL;
}

static void
sample_layer (DappleSampler *sampler, const Layer *layer)
{
  gint size = dapple_sampler_get_block_size (sampler);
  gint height = STRIP_HEIGHT / size * size;

  for (gint top = 0; top < layer->bounds.height; top += height)
    {
      g_auto (DappleStrip) strip = read_rows (layer, top, height);

      dapple_sampler_add_strip (sampler, &strip.pixels, &strip.selection,
                                &strip.guide);
    }

  dapple_sampler_end_layer (sampler);
}

void
dapple_survey_add (DappleSurvey   *survey,
                   DappleRect      bounds,
                   DappleStripFunc read,
                   gconstpointer   data)
{
  gboolean has_guide = FALSE;
  Layer    layer = { bounds, read, data, &has_guide };

  if (bounds.width <= 0 || bounds.height <= 0)
    return;

  if (survey->is_sampling)
    {
      sample_layer (survey->sampler, &layer);
      return;
    }

  dapple_traits_add (survey->traits, bounds.width, bounds.height, read_row,
                     &layer);
  survey->traits->has_guide |= has_guide;
}

static DappleStrip
copy_strip (gconstpointer data, DappleRect rows)
{
  const DappleStrip *whole = data;

  return (DappleStrip) { .pixels = dapple_view_copy (&whole->pixels, rows),
                         .guide = dapple_view_copy (&whole->guide, rows) };
}

void
dapple_survey_add_view (DappleSurvey     *survey,
                        const DappleView *layer,
                        const DappleView *guide)
{
  DappleStrip whole = { .pixels = *layer };

  if (guide)
    whole.guide = *guide;

  dapple_survey_add (survey, layer->rect, copy_strip, &whole);
}

void
dapple_survey_get_traits (DappleSurvey                  *survey,
                          const DappleSettings *settings G_GNUC_UNUSED,
                          DappleTraits                  *traits)
{
  g_rec_mutex_lock (&survey->lock);

  if (! survey->traits)
    {
      survey->traits = g_new0 (DappleTraits, 1);
      survey->is_sampling = FALSE;
      survey->show (survey, survey->pictures);
    }

  *traits = *survey->traits;
  g_rec_mutex_unlock (&survey->lock);
}

DappleSampler *
dapple_survey_get_sampler (DappleSurvey *survey, const DappleSettings *settings)
{
  DappleSampler *sampler;

  g_rec_mutex_lock (&survey->lock);

  if (! survey->sampler || ! dapple_sampler_suits (survey->sampler, settings))
    {
      g_clear_pointer (&survey->given_ramps, g_free);
      g_clear_pointer (&survey->sampler, dapple_sampler_unref);
      survey->sampler = dapple_sampler_new (settings);
      survey->is_sampling = TRUE;
      survey->show (survey, survey->pictures);
    }

  sampler = dapple_sampler_ref (survey->sampler);
  g_rec_mutex_unlock (&survey->lock);

  return sampler;
}

gchar *
dapple_survey_find_ramps (DappleSurvey *survey, const DapplePlan *plan)
{
  const DappleSettings     *settings = dapple_plan_get_settings (plan);
  const DapplePalette      *palette = dapple_plan_get_usable (plan);
  g_autoptr (DappleSampler) sampler = dapple_survey_get_sampler (survey,
                                                                 settings);
  gchar                    *text = NULL;
  DappleRamps               ramps;

  g_rec_mutex_lock (&survey->lock);
  if (sampler == survey->sampler &&
      g_strcmp0 (settings->ramps, survey->given_ramps) == 0 &&
      dapple_palettes_agree (palette, &survey->palette))
    text = g_strdup (survey->found_ramps);
  g_rec_mutex_unlock (&survey->lock);

  if (text)
    return text;

  /* Unlocked, so that a gallery's palettes are analysed side by side. */
  dapple_ramps_parse (&ramps, settings->ramps, NULL, NULL);
  dapple_ramps_complete (&ramps,
                         &(DappleRampsInput) { sampler, palette, settings });
  text = dapple_ramps_to_text (&ramps);

  g_rec_mutex_lock (&survey->lock);
  survey->palette = *palette;
  g_set_str (&survey->given_ramps,
             sampler == survey->sampler ? settings->ramps : NULL);
  g_set_str (&survey->found_ramps, text);
  g_rec_mutex_unlock (&survey->lock);

  return text;
}

DapplePlan *
dapple_survey_analyse (DappleSurvey *survey, DapplePlan *plan)
{
  g_autofree gchar *text = NULL;
  DappleRamps       ramps;

  if (! dapple_plan_wants_survey (plan))
    return dapple_plan_ref (plan);

  text = dapple_survey_find_ramps (survey, plan);
  dapple_ramps_parse (&ramps, text, NULL, NULL);

  return dapple_plan_with_ramps (plan, &ramps);
}
