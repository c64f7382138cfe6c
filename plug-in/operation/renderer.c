/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "operation/renderer.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/guide.h"
#include "operation/strips.h"
#include "render/buffer.h"
#include "render/survey.h"

/* Twice GIMP's largest image. GEGL also has pictures with no edge at all. */
#define MAX_SIZE (1 << 20)

struct _DappleRenderer
{
  DapplePlan   *plan;
  DappleSource  layer;
  DappleSheet  *sheet;
  DappleStrips *strips;   /* for error diffusion */
  DapplePlan   *analysed; /* NULL until the whole input has been seen */
};

/* With ramps stored, a stroke changes only the pixels near it. */
static gboolean
analyses (const DapplePlan *plan)
{
  DappleRamps ramps;

  if (! dapple_plan_wants_survey (plan) ||
      ! dapple_ramps_parse (&ramps, dapple_plan_get_settings (plan)->ramps,
                            NULL, NULL))
    return FALSE;

  for (gint i = 0; i < ramps.count; i++)
    if (ramps.materials[i].n_steps == 0)
      return TRUE;

  return ramps.count == 0;
}

static DappleSheet *
sheet_new (const DapplePlan *plan, const DappleSource *layer)
{
  return dapple_sheet_new (plan, dapple_rect_from_gegl (&layer->bounds),
                           layer->corner_x, layer->corner_y);
}

DappleRenderer *
dapple_renderer_new (DapplePlan         *plan,
                     const DappleSource *layer,
                     const gchar        *guide,
                     const Babl         *format,
                     GError            **error)
{
  gboolean                 diffuses = dapple_plan_get_reach (plan).rows_above;
  g_auto (DappleOwnedView) parts = { 0 };
  DappleRenderer          *renderer;

  if (*guide && ! dapple_guide_parse (&parts, guide, error))
    return NULL;

  if (diffuses && MAX (layer->bounds.width, layer->bounds.height) > MAX_SIZE)
    return dapple_fail_null (
        error, DAPPLE_ERROR_LIMIT,
        _("Error diffusion needs a picture with edges. Crop it, or "
          "choose another pattern."));

  if (analyses (plan) &&
      MAX (layer->bounds.width, layer->bounds.height) > MAX_SIZE)
    return dapple_fail_null (
        error, DAPPLE_ERROR_LIMIT,
        _("Ramps can only be found in a picture with edges. Crop "
          "it, or give “ramps”."));

  renderer = g_new0 (DappleRenderer, 1);
  renderer->plan = dapple_plan_ref (plan);
  renderer->layer = *layer;
  renderer->layer.guide = dapple_buffer_new_from_guide (&parts);
  renderer->sheet = sheet_new (plan, layer);

  if (diffuses)
    renderer->strips = dapple_strips_new (
        renderer->sheet, dapple_rect_from_gegl (&layer->bounds), format);

  return renderer;
}

void
dapple_renderer_free (DappleRenderer *renderer)
{
  g_clear_pointer (&renderer->strips, dapple_strips_free);
  g_clear_pointer (&renderer->analysed, dapple_plan_unref);
  dapple_source_clear (&renderer->layer);
  dapple_sheet_free (renderer->sheet);
  dapple_plan_unref (renderer->plan);
  g_free (renderer);
}

void
dapple_renderer_forget (DappleRenderer *renderer, gint y)
{
  if (renderer->strips)
    dapple_strips_forget (renderer->strips, y);
  if (y != G_MAXINT)
    g_clear_pointer (&renderer->analysed, dapple_plan_unref);
}

GeglRectangle
dapple_renderer_prepare (DappleRenderer      *renderer,
                         GeglNode            *input,
                         const GeglRectangle *area)
{
  GeglRectangle inside;
  DappleRect    rect;

  if (! gegl_rectangle_intersect (&inside, area, &renderer->layer.bounds))
    return inside;

  if (analyses (renderer->plan) && ! renderer->analysed)
    return renderer->layer.bounds;

  rect = dapple_rect_from_gegl (&inside);

  return dapple_rect_to_gegl (
      renderer->strips ? dapple_strips_prepare (renderer->strips, input, rect) :
                         dapple_sheet_grow_for_blocks (renderer->sheet, rect));
}

void
dapple_renderer_render (DappleRenderer      *renderer,
                        GeglBuffer          *input,
                        GeglBuffer          *output,
                        const GeglRectangle *area)
{
  DappleSource  source = renderer->layer;
  GeglRectangle inside;

  if (! gegl_rectangle_intersect (&inside, area, &source.bounds))
    return;

  source.pixels = input;

  if (analyses (renderer->plan) && ! renderer->analysed)
    {
      g_autoptr (DappleSurvey) survey = dapple_survey_new_for_sources (&source,
                                                                       1);

      renderer->analysed = dapple_survey_analyse (survey, renderer->plan);
    }

  if (renderer->strips)
    dapple_strips_render (renderer->strips, input, output, &inside);
  else
    dapple_render (renderer->analysed ? renderer->analysed : renderer->plan,
                   &source, output, &inside, NULL);
}

GeglRectangle
dapple_get_reach (const DapplePlan    *plan,
                  const DappleSource  *layer,
                  const GeglRectangle *change)
{
  g_autoptr (DappleSheet) sheet = sheet_new (plan, layer);
  GeglRectangle           reach;
  DappleRect              blocks;

  if (! gegl_rectangle_intersect (&reach, change, &layer->bounds))
    return *change;

  blocks = dapple_sheet_grow_for_blocks (sheet, dapple_rect_from_gegl (&reach));
  reach = analyses (plan) ? layer->bounds : dapple_rect_to_gegl (blocks);

  /* Error runs both ways along a row, and down to the end of the cell. */
  if (dapple_plan_get_reach (plan).rows_above)
    {
      reach = dapple_rect_to_gegl (dapple_sheet_grow_to_cells (sheet, blocks));
      reach.height -= blocks.y - reach.y;
      reach.y = blocks.y;
    }

  gegl_rectangle_bounding_box (&reach, &reach, change);

  return reach;
}
