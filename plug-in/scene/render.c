/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/render.h"

#include "core/guide.h"
#include "render/buffer.h"
#include "render/render.h"
#include "scene/shade.h"

typedef struct
{
  DappleShading       shading;
  const DappleSource *source;
  GeglBuffer         *guide;
  GeglBuffer         *result;
} Render;

typedef struct
{
  DappleSceneRenderer *renderer;
  const DappleSource  *sources;
  gint                 count;
} Layers;

/* A number is a guide's colour with those hex digits, and 0 marks nothing. */
static DappleId
get_part (DappleIds ids, DappleIdCoding coding)
{
  if (ids.number == 0)
    return DAPPLE_ID_NONE;

  return ids.number != DAPPLE_ID_NONE && coding.unit != G_MAXUINT8 ?
             ids.number :
             ids.color;
}

/* NULL if the @map has more parts than a guide may. */
static GeglBuffer *
make_guide (GeglBuffer *map, const DappleSettings *settings)
{
  DappleRect     rect = dapple_rect_from_gegl (gegl_buffer_get_extent (map));
  DappleIdCoding coding = dapple_map_get_id_coding (map);
  g_auto (DappleOwnedView) painted = dapple_view_new (rect,
                                                      DAPPLE_FORMAT_RGBA8);
  g_auto (DappleOwnedView) guide = { 0 };
  g_autofree gfloat       *row = g_new (gfloat, 4 * (gsize) rect.width);
  guint32                 *word = painted.data;

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    {
      dapple_map_read (map, rect.x, y, rect.width, row);
      for (gsize x = 0; x < (gsize) rect.width; x++)
        {
          DappleId id = get_part (dapple_ids_from_pixel (row + 4 * x, coding),
                                  coding);

          *word++ = id == DAPPLE_ID_NONE ? 0 : GUINT32_TO_BE (id << 8 | 255);
        }
    }

  return dapple_guide_init (&guide, &painted, TRUE, rect, settings, NULL) ?
             dapple_buffer_new_from_guide (&guide) :
             NULL;
}

static void
show_with_guide (DappleSurvey *survey, gpointer data)
{
  const Layers        *layers = data;
  DappleSceneRenderer *renderer = layers->renderer;

  if (! renderer->guide)
    renderer->guide =
        make_guide (renderer->maps[DAPPLE_MAP_MATERIAL],
                    dapple_job_get_settings (
                        renderer->scene->styles[DAPPLE_MAIN_STYLE].job));

  for (gint i = 0; i < layers->count; i++)
    {
      DappleSource source = layers->sources[i];

      source.guide = renderer->guide;
      dapple_survey_add_source (survey, &source);
    }
}

void
dapple_scene_renderer_decide (DappleSceneRenderer *renderer,
                              const DappleSource  *sources,
                              gint                 n_sources)
{
  Layers                   layers = { renderer, sources, n_sources };
  g_autoptr (DappleSurvey) survey = dapple_survey_new_for_sources (sources,
                                                                   n_sources);
  g_autoptr (DappleSurvey) guided = dapple_survey_new (show_with_guide, &layers,
                                                       NULL);

  dapple_scene_decide (renderer->scene, survey,
                       renderer->maps[DAPPLE_MAP_MATERIAL] ? guided : NULL);
}

void
dapple_scene_renderer_clear (DappleSceneRenderer *renderer)
{
  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    g_clear_object (&renderer->maps[map]);

  g_clear_object (&renderer->guide);
  g_clear_pointer (&renderer->scene, dapple_scene_free);
}

static DappleRect
find_reach (const DappleShading *shading, DappleRect rect)
{
  DappleRect reach = rect;

  for (gint i = 0; i < shading->scene->n_styles; i++)
    reach = dapple_rect_union (
        reach, dapple_sheet_grow_for_blocks (shading->sheets[i], rect));

  return reach;
}

static void
render_chunk (const GeglRectangle *chunk, gpointer data)
{
  const Render            *render = data;
  GeglBuffer              *pixels = render->source->pixels;
  DappleRect               rect = dapple_rect_from_gegl (chunk);
  g_auto (DappleOwnedView) source =
      dapple_view_new_from_buffer (pixels, find_reach (&render->shading, rect));
  g_auto (DappleOwnedView) guide = dapple_view_new_from_guide (render->guide,
                                                               source.rect);
  g_auto (DappleOwnedView) selection =
      dapple_view_new_from_selection (render->source->selection, rect);
  g_auto (DappleOwnedView) result = dapple_view_new (rect, source.format);

  dapple_shade (&render->shading, &(DappleViews) { .source = source,
                                                   .result = result,
                                                   .selection = selection,
                                                   .guide = guide });
  gegl_buffer_set (render->result, chunk, 0,
                   dapple_working_format (gegl_buffer_get_format (pixels)),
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
  Render render = {
    { .scene = scene, .maps = renderer->maps }, source, renderer->guide, result
  };
  GeglRectangle area;

  if (! gegl_rectangle_intersect (&area, wanted, &source->bounds))
    return TRUE;

  for (gint i = 0; i < scene->n_styles; i++)
    g_ptr_array_add (sheets, dapple_sheet_new_for_source (
                                 dapple_scene_get_plan (scene, i), source,
                                 dapple_rect_from_gegl (&area)));

  render.shading.sheets = (DappleSheet **) sheets->pdata;

  return dapple_for_each_chunk (&area, 0, render_chunk, &render, progress);
}
