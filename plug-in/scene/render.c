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
  const DappleScene  *scene;
  DappleSheet *const *sheets;
  const DappleSource *source;
  GeglBuffer         *result;
} Render;

typedef struct
{
  DappleScene        *scene;
  const DappleSource *sources;
  gint                count;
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
  const Layers *layers = data;
  DappleScene  *scene = layers->scene;

  if (! scene->guide)
    scene->guide = make_guide (
        scene->maps[DAPPLE_MAP_MATERIAL],
        dapple_job_get_settings (scene->styles[DAPPLE_MAIN_STYLE].job));

  for (gint i = 0; i < layers->count; i++)
    {
      DappleSource source = layers->sources[i];

      source.guide = scene->guide;
      dapple_survey_add_source (survey, &source);
    }
}

static gboolean
is_sprite (const DappleJob *job)
{
  return dapple_job_get_settings (job)->mapping == DAPPLE_MAPPING_SPRITE;
}

/* A guide would make `auto` pick `sprite`, which a material map must not. */
void
dapple_scene_decide (DappleScene        *scene,
                     const DappleSource *sources,
                     gint                n_sources)
{
  Layers                   layers = { scene, sources, n_sources };
  g_autoptr (DappleSurvey) survey = dapple_survey_new_for_sources (sources,
                                                                   n_sources);
  g_autoptr (DappleSurvey) guided = dapple_survey_new (show_with_guide, &layers,
                                                       NULL);
  gboolean                 has_map = scene->maps[DAPPLE_MAP_MATERIAL] != NULL;

  for (gint i = 0; i < scene->n_styles; i++)
    {
      g_autoptr (DappleJob) given = scene->styles[i].job;
      g_autoptr (DappleJob) plain = has_map && is_sprite (given) ?
                                        dapple_job_ref (given) :
                                        dapple_job_decide (given, survey);

      scene->styles[i].job = has_map && is_sprite (plain) ?
                                 dapple_job_decide (given, guided) :
                                 dapple_job_ref (plain);
    }
}

static DappleRect
find_reach (const Render *render, DappleRect rect)
{
  DappleRect reach = rect;

  for (gint i = 0; i < render->scene->n_styles; i++)
    reach = dapple_rect_union (
        reach, dapple_sheet_grow_for_blocks (render->sheets[i], rect));

  return reach;
}

static void
render_chunk (const GeglRectangle *chunk, gpointer data)
{
  const Render            *render = data;
  GeglBuffer              *pixels = render->source->pixels;
  DappleRect               rect = dapple_rect_from_gegl (chunk);
  g_auto (DappleOwnedView) source =
      dapple_view_new_from_buffer (pixels, find_reach (render, rect));
  g_auto (DappleOwnedView) guide =
      dapple_view_new_from_guide (render->scene->guide, source.rect);
  g_auto (DappleOwnedView) selection =
      dapple_view_new_from_selection (render->source->selection, rect);
  g_auto (DappleOwnedView) result = dapple_view_new (rect, source.format);

  dapple_shade (render->scene, render->sheets,
                &(DappleViews) { .source = source,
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
  const DappleScene    *scene = data;
  g_autoptr (GPtrArray) sheets =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_sheet_free);
  GeglRectangle area;

  if (! gegl_rectangle_intersect (&area, wanted, &source->bounds))
    return TRUE;

  for (gint i = 0; i < scene->n_styles; i++)
    g_ptr_array_add (sheets, dapple_sheet_new_for_source (
                                 dapple_scene_get_plan (scene, i), source,
                                 dapple_rect_from_gegl (&area)));

  return dapple_for_each_chunk (
      &area, 0, render_chunk,
      &(Render) { scene, (DappleSheet **) sheets->pdata, source, result },
      progress);
}
