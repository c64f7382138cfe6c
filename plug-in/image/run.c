/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/run.h"

#include "image/effect/stack.h"
#include "render/buffer.h"

DappleIndices *
dapple_indices_new (GimpDrawable *layer)
{
  GeglRectangle                   canvas = dapple_drawable_get_canvas (layer);
  gsize                           count = (gsize) canvas.width * canvas.height;
  g_autofree GimpDrawableFilter **effects = dapple_stack_list (layer);
  g_autoptr (GeglBuffer)          pixels = gimp_drawable_get_buffer (layer);
  DappleIndices                  *found;

  if (! gimp_drawable_is_indexed (layer) || effects[0] ||
      dapple_drawable_get_applied_mask (layer) ||
      ! gegl_rectangle_equal (&canvas, gegl_buffer_get_extent (pixels)))
    return NULL;

  found = g_atomic_rc_box_alloc0 (sizeof *found + 2 * count);
  dapple_image_get_colormap (gimp_item_get_image (GIMP_ITEM (layer)),
                             &found->colormap);
  gegl_buffer_get (pixels, NULL, 1, NULL, found->indices, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  if (gimp_drawable_has_alpha (layer))
    for (gsize i = 0; i < count; i++)
      found->indices[i] = found->indices[2 * i];

  return found;
}

DappleRun *
dapple_run_new (DappleJob          *job,
                DappleRect          canvas,
                const DappleSource *sources,
                gint                n_sources)
{
  DappleRun *run = g_atomic_rc_box_new0 (DappleRun);

  run->job = job ? dapple_job_ref (job) : NULL;
  run->sources = g_new (DappleSource, n_sources);
  run->layers = g_new0 (DappleView, n_sources);
  run->guides = g_new0 (DappleView, n_sources);
  run->picture = (DappleLayerSet) { canvas.width, canvas.height, run->layers,
                                    n_sources, .guides = run->guides };
  for (gint i = 0; i < n_sources; i++)
    run->sources[i] = dapple_source_copy (&sources[i]);

  return run;
}

DappleRun *
dapple_run_ref (DappleRun *run)
{
  return g_atomic_rc_box_acquire (run);
}

static void
run_clear (gpointer data)
{
  DappleRun *run = data;

  for (gint i = 0; i < run->picture.n_layers; i++)
    {
      dapple_source_clear (&run->sources[i]);
      dapple_view_clear (&run->layers[i]);
      dapple_view_clear (&run->guides[i]);
    }

  g_clear_pointer (&run->outcome, dapple_outcome_free);
  g_clear_pointer (&run->job, dapple_job_unref);
  g_clear_pointer (&run->indices, g_atomic_rc_box_release);
  g_free (run->sources);
  g_free (run->layers);
  g_free (run->guides);
}

void
dapple_run_unref (DappleRun *run)
{
  g_atomic_rc_box_release_full (run, run_clear);
}

static gboolean
is_cancelled (gconstpointer cancellable)
{
  return g_cancellable_is_cancelled ((GCancellable *) cancellable);
}

gboolean
dapple_run_read (DappleRun *run, GCancellable *cancellable, GError **error)
{
  for (gint i = 0; i < run->picture.n_layers; i++)
    {
      DappleSource *source = &run->sources[i];

      if (! source->pixels)
        continue;

      if (is_cancelled (cancellable) ||
          ! dapple_view_init_from_buffer (&run->layers[i], source->pixels,
                                          &source->bounds, -source->corner_x,
                                          -source->corner_y, error))
        return FALSE;

      run->guides[i] = dapple_view_new_from_guide (
          source->guide, dapple_rect_from_gegl (&source->bounds));
      run->guides[i].rect = run->layers[i].rect;
      dapple_source_clear (source);
    }

  run->picture.colormap = run->indices ? &run->indices->colormap : NULL;
  run->picture.indices = run->indices ? run->indices->indices : NULL;

  return TRUE;
}

gboolean
dapple_run_finish (DappleRun *run, GCancellable *cancellable, GError **error)
{
  if (! run->outcome && dapple_run_read (run, cancellable, error))
    run->outcome = dapple_job_run (
        run->job, &run->picture,
        cancellable ? &(DappleStop) { is_cancelled, cancellable } : NULL,
        error);

  return run->outcome != NULL;
}

static void
show_prepared (DappleSurvey *survey, gpointer run)
{
  dapple_survey_add_prepared (survey, &((DappleRun *) run)->outcome->prepared);
}

DappleSurvey *
dapple_run_new_survey (DappleRun *run)
{
  return dapple_survey_new (show_prepared, dapple_run_ref (run),
                            (GDestroyNotify) dapple_run_unref);
}
