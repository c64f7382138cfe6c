/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/reader.h"

#include "image/guide.h"
#include "render/render.h"

typedef struct
{
  const DappleLayerReader *reader;
  GimpDrawable           **drawables;
} Layers;

gboolean
dapple_layer_reader_read (const DappleLayerReader *reader,
                          GimpDrawable            *drawable,
                          DappleSource            *source,
                          GError                 **error)
{
  dapple_source_init (source, drawable, reader->settings->anchor,
                      reader->reading);

  return dapple_source_set_guide (source, drawable, reader->guide,
                                  reader->settings, error);
}

gboolean
dapple_layer_reader_check (const DappleLayerReader *reader,
                           GimpDrawable           **drawables,
                           GError                 **error)
{
  if (! dapple_check_any_drawables (drawables, error))
    return FALSE;

  for (gsize i = 0; reader->guide && drawables[i]; i++)
    {
      g_auto (DappleSource) source = { 0 };

      if (! dapple_layer_reader_read (reader, drawables[i], &source, error))
        return FALSE;
    }

  return TRUE;
}

static void
show_layers (DappleSurvey *survey, gpointer data)
{
  const Layers *layers = data;

  for (gsize i = 0; layers->drawables[i]; i++)
    {
      g_auto (DappleSource) source = { 0 };

      dapple_layer_reader_read (layers->reader, layers->drawables[i], &source,
                                NULL);
      dapple_survey_add_source (survey, &source);
    }
}

DappleJob *
dapple_layer_reader_decide (const DappleLayerReader *reader,
                            GimpDrawable           **drawables,
                            DappleJob               *job)
{
  Layers                   layers = { reader, drawables };
  g_autoptr (DappleSurvey) survey = dapple_survey_new (show_layers, &layers,
                                                       NULL);

  return dapple_job_decide (job, survey);
}

DappleRun *
dapple_layer_reader_new_run (const DappleLayerReader *reader,
                             GimpDrawable           **drawables,
                             DappleJob               *job,
                             GError                 **error)
{
  gint count =
      (gint) gimp_core_object_array_get_length ((GObject **) drawables);
  g_autofree DappleSource *sources = g_new0 (DappleSource, count);
  GeglRectangle            canvas = { 0 };
  DappleRun               *run = NULL;
  gboolean                 is_read = TRUE;

  for (gint i = 0; i < count && is_read; i++)
    {
      is_read = dapple_layer_reader_read (reader, drawables[i], &sources[i],
                                          error);
      canvas = dapple_drawable_get_canvas (drawables[i]);
      sources[i].corner_x = canvas.x;
      sources[i].corner_y = canvas.y;
    }

  if (is_read)
    run = dapple_run_new (job,
                          (DappleRect) { 0, 0, canvas.width, canvas.height },
                          sources, count);
  if (run && count == 1)
    run->indices = dapple_indices_new (drawables[0]);

  for (gint i = 0; i < count; i++)
    dapple_source_clear (&sources[i]);

  return run;
}
