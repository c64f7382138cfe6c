/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/trial.h"

#include <gegl.h>
#include <math.h>

#include "core/reduce/reduce.h"
#include "render/buffer.h"
#include "ui/panel/strip.h"
#include "ui/preview/cells.h"

/* A picture longer than this many thumbnails, such as a strip of frames, is
 * cropped.
 */
#define MAX_STRETCH 2

struct _DappleTrial
{
  DappleThumbnail *thumbnail;
  DappleJob       *job;
  DappleSurvey    *survey;
  DappleSource     miniature;

  /* A machine sees the picture whole, and its result is made small. */
  DapplePainter *whole;
  GeglRectangle  sprite;
  gboolean       is_of_set; /* so the survey decides, and not the picture */

  cairo_surface_t *picture;
};

/* The reducer looks at four samples across each pixel. GEGL halves a picture
 * that has many more, so that a huge one is never in memory whole.
 */
#define ENOUGH_SAMPLES 8

/* The area @from as a new image of that size would have it, in 8 bits and the
 * @buffer's own space.
 */
static GeglBuffer *
shrink_pixels (GeglBuffer          *buffer,
               const GeglRectangle *from,
               gint                 width,
               gint                 height)
{
  const Babl *format = dapple_encoded_format (gegl_buffer_get_format (buffer));
  gint        samples = MIN (from->width / width, from->height / height);
  gint        shrink = 1 << (g_bit_storage (samples / ENOUGH_SAMPLES) - 1);
  GeglRectangle            area = { from->x / shrink, from->y / shrink,
                                    from->width / shrink, from->height / shrink };
  g_auto (DappleOwnedView) large =
      dapple_view_new (dapple_rect_from_gegl (&area), DAPPLE_FORMAT_RGBA8);
  g_auto (DappleOwnedView) reduced = dapple_view_new (
      (DappleRect) { 0, 0, width, height }, DAPPLE_FORMAT_RGBA8);
  GeglBuffer *miniature = gegl_buffer_new (GEGL_RECTANGLE (0, 0, width, height),
                                           format);

  gegl_buffer_get (buffer, &area, 1.0 / shrink, format, large.data,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  dapple_reduce (&large, large.rect,
                 &(DappleReduction) { DAPPLE_REDUCER_PIXEL_ART, 0.5, TRUE },
                 &reduced);
  gegl_buffer_set (miniature, NULL, 0, format, reduced.data,
                   GEGL_AUTO_ROWSTRIDE);

  return miniature;
}

/* A whole sheet would be too small to judge. */
static GeglRectangle
find_sprite (const DappleModel *model)
{
  GeglRectangle whole = model->painter->source.bounds;
  GeglRectangle cell = dapple_cells_get (model,
                                         dapple_cells_find_next (model, -1, 1));

  return gegl_rectangle_intersect (&cell, &cell, &whole) ? cell : whole;
}

/* Crops @area if need be, and returns the size at which it fits a thumbnail. */
static GeglRectangle
fit (GeglRectangle *area)
{
  gdouble across = (gdouble) DAPPLE_THUMBNAIL_WIDTH / area->width;
  gdouble down = (gdouble) DAPPLE_THUMBNAIL_HEIGHT / area->height;
  gdouble scale =
      fmin (1, fmax (fmin (across, down), fmax (across, down) / MAX_STRETCH));
  gint width = (gint) fmin (area->width,
                            round (DAPPLE_THUMBNAIL_WIDTH / scale));
  gint height = (gint) fmin (area->height,
                             round (DAPPLE_THUMBNAIL_HEIGHT / scale));

  *area = (GeglRectangle) { area->x + (area->width - width) / 2,
                            area->y + (area->height - height) / 2, width,
                            height };

  return (GeglRectangle) { 0, 0, (gint) fmax (round (width * scale), 1),
                           (gint) fmax (round (height * scale), 1) };
}

/* Its colours are names, which must not be blended. */
static GeglBuffer *
shrink_guide (GeglBuffer *guide, GeglRectangle area, GeglRectangle small)
{
  g_auto (DappleOwnedView) view =
      dapple_view_new (dapple_rect_from_gegl (&small), DAPPLE_FORMAT_RGBA8);

  for (gint y = 0; y < small.height; y++)
    for (gint x = 0; x < small.width; x++)
      gegl_buffer_get (
          guide,
          GEGL_RECTANGLE (area.x + (2 * x + 1) * area.width / small.width / 2,
                          area.y + (2 * y + 1) * area.height / small.height / 2,
                          1, 1),
          1, NULL, dapple_view_at (&view, x, y), GEGL_AUTO_ROWSTRIDE,
          GEGL_ABYSS_NONE);

  return dapple_buffer_new_from_guide (&view);
}

static DappleSource
shrink (const DappleSource *source, GeglRectangle area)
{
  DappleSource small = { .bounds = fit (&area) };

  small.pixels = shrink_pixels (source->pixels, &area, small.bounds.width,
                                small.bounds.height);
  if (source->guide)
    small.guide = shrink_guide (source->guide, area, small.bounds);

  return small;
}

/* A swap or a skipped colour suits one palette. */
static DappleJob *
new_job (const DappleModel *model, const DapplePalette *palette)
{
  DappleSettings  settings = *dapple_job_get_settings (model->asked);
  DappleResources resources = {
    .palette = *palette, .custom_pattern = model->resources.custom_pattern
  };
  g_autofree gchar *ramps = dapple_ramps_memory_carry (&model->ramps_memory,
                                                       settings.ramps, palette);

  settings.ramps = ramps;
  settings.skip_colors = "";

  return dapple_job_new (&settings, &resources,
                         dapple_job_get_options (model->asked), NULL);
}

DappleTrial *
dapple_trial_new (DappleModel     *model,
                  DappleSource    *miniature,
                  DappleThumbnail *thumbnail)
{
  const DapplePalette *palette = dapple_thumbnail_get_palette (thumbnail);
  DappleJob   *job = palette->n_colors > 0 ? new_job (model, palette) : NULL;
  DappleTrial *trial;

  if (! job)
    return NULL;

  if (! miniature->pixels)
    *miniature = model->painter ?
                     shrink (&model->painter->source, find_sprite (model)) :
                     dapple_gradient_new (DAPPLE_THUMBNAIL_WIDTH,
                                          DAPPLE_THUMBNAIL_HEIGHT, TRUE);

  trial = g_new (DappleTrial, 1);
  *trial = (DappleTrial) { thumbnail, job, dapple_survey_ref (model->survey),
                           .miniature = dapple_source_copy (miniature) };

  if (dapple_painter_get_tiled (model->painter))
    {
      trial->whole = dapple_model_new_whole_painter (model, job);
      trial->sprite = find_sprite (model);
      trial->is_of_set = model->shared_survey != NULL;
    }

  return trial;
}

static DapplePainter *
obey_machine (const DappleTrial *trial, GCancellable *cancellable)
{
  g_autoptr (DapplePainter) finished = NULL;
  g_auto (DappleSource)     small = { 0 };

  /* Deciding is slow, so it has waited for this thread. */
  if (trial->is_of_set)
    {
      DappleRun *run = trial->whole->run;

      dapple_job_unref (run->job);
      run->job = dapple_job_decide (trial->job, trial->survey);
    }

  finished = dapple_painter_finish (trial->whole, cancellable, NULL);
  if (! finished)
    return NULL;

  small = shrink (&(DappleSource) { .pixels = finished->after }, trial->sprite);

  return dapple_painter_new (&(DapplePainter) { .source = small });
}

/* A miniature is too small for cells and blocks. */
static DapplePainter *
dither_miniature (const DappleTrial *trial)
{
  g_autoptr (DappleJob)  job = dapple_job_decide (trial->job, trial->survey);
  DappleSettings         settings = *dapple_job_get_settings (job);
  g_autoptr (DapplePlan) plan = NULL;

  settings.cell_width = settings.cell_height = 0;
  settings.pixel_size = 1;
  plan = dapple_plan_new (&settings, dapple_job_get_resources (job), NULL);

  return plan ? dapple_painter_new_for_plan (plan, &trial->miniature) : NULL;
}

void
dapple_trial_work (gpointer data, GCancellable *cancellable)
{
  DappleTrial              *trial = data;
  g_autoptr (DapplePainter) painter = trial->whole ?
                                          obey_machine (trial, cancellable) :
                                          dither_miniature (trial);

  if (painter)
    trial->picture = dapple_painter_paint (painter, &painter->source.bounds, 1,
                                           NULL, cancellable);
}

void
dapple_trial_free (gpointer data)
{
  DappleTrial *trial = data;

  dapple_job_unref (trial->job);
  dapple_survey_unref (trial->survey);
  dapple_source_clear (&trial->miniature);
  g_clear_pointer (&trial->whole, dapple_painter_unref);
  g_clear_pointer (&trial->picture, cairo_surface_destroy);
  g_free (trial);
}

void
dapple_trial_finish (DappleTrial *trial)
{
  if (trial->picture)
    dapple_thumbnail_paint (trial->thumbnail, trial->picture);

  dapple_trial_free (trial);
}
