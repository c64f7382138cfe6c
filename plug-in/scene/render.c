/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/render.h"

#include "render/buffer.h"
#include "scene/map.h"
#include "scene/shade.h"

typedef struct
{
  DappleShading       shading;
  const DappleSource *source;
  GeglBuffer         *result;
} Job;

static void
read_map (gconstpointer renderer,
          DappleMap     map,
          gint          x,
          gint          y,
          gint          count,
          gfloat       *rgba)
{
  dapple_map_read (((const DappleSceneRenderer *) renderer)->maps[map], x, y,
                   count, rgba);
}

static void
render_chunk (const GeglRectangle *chunk, gpointer data)
{
  const Job               *job = data;
  DappleRect               rect = dapple_rect_from_gegl (chunk);
  g_auto (DappleOwnedView) source = dapple_view_new_from_buffer (
      job->source->pixels, dapple_sheet_grow_for_blocks (
                               job->shading.sheets[DAPPLE_MAIN_STYLE], rect));
  g_auto (DappleOwnedView) selection =
      dapple_view_new_from_selection (job->source->selection, rect);
  g_auto (DappleOwnedView) result = dapple_view_new (rect, source.format);

  dapple_shade (&job->shading, &(DappleViews) { .source = source,
                                                .result = result,
                                                .selection = selection });
  gegl_buffer_set (
      job->result, chunk, 0,
      dapple_working_format (gegl_buffer_get_format (job->source->pixels)),
      result.data, GEGL_AUTO_ROWSTRIDE);
}

gboolean
dapple_scene_render (gconstpointer         data,
                     const DappleSource   *source,
                     GeglBuffer           *result,
                     const GeglRectangle  *wanted,
                     const DappleProgress *progress)
{
  const DappleSceneRenderer *renderer = data;
  const DappleScene         *scene = renderer->scene;
  g_autoptr (GPtrArray)      sheets =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_sheet_free);
  Job           job = { { .scene = scene, .reader = { read_map, renderer } },
                        source,
                        result };
  GeglRectangle area;

  if (! gegl_rectangle_intersect (&area, wanted, &source->bounds))
    return TRUE;

  for (gint i = 0; i < scene->n_styles; i++)
    g_ptr_array_add (
        sheets, dapple_sheet_new_for_source (scene->styles[i].plan, source,
                                             dapple_rect_from_gegl (&area)));

  job.shading.sheets = (DappleSheet **) sheets->pdata;
  if (renderer->maps[DAPPLE_MAP_MATERIAL])
    job.shading.id_coding =
        dapple_map_get_id_coding (renderer->maps[DAPPLE_MAP_MATERIAL]);

  return dapple_for_each_chunk (&area, render_chunk, &job, progress);
}
