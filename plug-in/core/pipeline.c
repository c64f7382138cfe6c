/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pipeline.h"

#include "core/tiles/convert.h"

struct _DapplePipeline
{
  DappleSettings  settings;
  DappleResources resources;
  DappleSize      size;
  DappleSetup    *setup; /* NULL with no machine */
  DapplePlan     *plan;  /* for pictures that leave the settings as they are */
};

void
dapple_pipeline_options_clear (DapplePipelineOptions *options)
{
  dapple_arguments_clear (dapple_machine_table, &options->machine);
}

gboolean
dapple_pipeline_options_are_set (const DapplePipelineOptions *options)
{
  return dapple_size_is_set (&options->size) ||
         options->machine.machine != DAPPLE_MACHINE_NONE;
}

static gboolean
set_up_machine (DapplePipeline             *pipeline,
                const DappleMachineOptions *options,
                GError                    **error)
{
  if (options->machine == DAPPLE_MACHINE_NONE)
    return TRUE;

  pipeline->setup =
      dapple_setup_new (options,
                        options->machine == DAPPLE_MACHINE_CUSTOM ?
                            dapple_plan_get_usable (pipeline->plan) :
                            dapple_plan_get_palette (pipeline->plan),
                        error);

  return pipeline->setup != NULL;
}

DapplePipeline *
dapple_pipeline_new (const DappleSettings        *settings,
                     const DappleResources       *resources,
                     const DapplePipelineOptions *options,
                     GError                     **error)
{
  g_autoptr (DapplePipeline) pipeline = g_new0 (DapplePipeline, 1);

  pipeline->size = options->size;
  pipeline->resources.palette = resources->palette;
  pipeline->resources.source_palette = resources->source_palette;
  if (resources->custom_pattern)
    pipeline->resources.custom_pattern =
        dapple_matrix_copy (resources->custom_pattern);

  dapple_settings_init_copy (&pipeline->settings, settings);
  if (options->has_hard_alpha)
    pipeline->settings.alpha = dapple_settings_get_hard_alpha (settings);

  if (! dapple_arguments_check (dapple_size_table, &options->size, error))
    return NULL;

  pipeline->plan = dapple_plan_new (&pipeline->settings, resources, error);

  if (! pipeline->plan || ! set_up_machine (pipeline, &options->machine, error))
    return NULL;

  return g_steal_pointer (&pipeline);
}

void
dapple_pipeline_free (DapplePipeline *pipeline)
{
  dapple_settings_clear (&pipeline->settings);
  dapple_resources_clear (&pipeline->resources);
  g_clear_pointer (&pipeline->plan, dapple_plan_unref);
  g_clear_pointer (&pipeline->setup, dapple_setup_free);
  g_free (pipeline);
}

gboolean
dapple_pipeline_joins_layers (const DapplePipeline *pipeline)
{
  return pipeline->setup || dapple_plan_wants_survey (pipeline->plan);
}

gboolean
dapple_pipeline_check_canvas (const DapplePipeline *pipeline,
                              gint                  width,
                              gint                  height,
                              GError              **error)
{
  DappleLayout layout = { .across.length = width, .down.length = height };

  if (dapple_size_is_set (&pipeline->size) &&
      ! dapple_layout_init (&layout, &pipeline->size, &pipeline->settings,
                            width, height, error))
    return FALSE;

  /* What a machine says to smaller ones depends on their pixels. */
  return ! pipeline->setup ||
         MAX (layout.across.length, layout.down.length) <=
             DAPPLE_MAX_MACHINE_SIDE ||
         dapple_machine_check_size (&pipeline->setup->machine, FALSE,
                                    layout.across.length, layout.down.length,
                                    error);
}

static gboolean
reduce_layers (const DapplePipeline *pipeline,
               const DappleLayerSet *picture,
               DappleOutcome        *outcome,
               GError              **error)
{
  const DappleSettings *settings = &pipeline->settings;
  gboolean              cuts = settings->alpha == DAPPLE_ALPHA_THRESHOLD;
  DappleReduction       how = { pipeline->size.reducer,
                          cuts ? settings->alpha_threshold : 0.5,
                                ! cuts && settings->outline == DAPPLE_OUTLINE_NONE };
  DappleLayout          layout;

  if (! dapple_layout_init (&layout, &pipeline->size, settings, picture->width,
                            picture->height, error))
    return FALSE;

  outcome->owns_prepared = TRUE;
  outcome->width = layout.across.length;
  outcome->height = layout.down.length;
  outcome->cell_width = settings->cell_width > 0 ? layout.across.new_cell : 0;
  outcome->cell_height = settings->cell_height > 0 ? layout.down.new_cell : 0;

  for (gint i = 0; i < picture->n_layers; i++)
    {
      if (! dapple_view_try_new (
              &outcome->prepared[i],
              (DappleRect) { 0, 0, outcome->width, outcome->height },
              DAPPLE_FORMAT_RGBA8, error))
        return FALSE;

      dapple_layout_reduce (&layout, &how, &picture->layers[i],
                            &outcome->prepared[i]);
    }

  return TRUE;
}

/* An outline and a background also cover what a small layer leaves bare. A
 * machine's screen is the canvas, so it @crops too.
 */
static gboolean
widen_layers (const DappleLayerSet *picture,
              gboolean              crops,
              DappleOutcome        *outcome,
              GError              **error)
{
  outcome->owns_prepared = TRUE;

  for (gint i = 0; i < picture->n_layers; i++)
    {
      const DappleView *layer = &picture->layers[i];
      DappleRect rect = { MIN (layer->rect.x, 0), MIN (layer->rect.y, 0), 0,
                          0 };

      rect.width = MAX (layer->rect.x + layer->rect.width, picture->width) -
                   rect.x;
      rect.height = MAX (layer->rect.y + layer->rect.height, picture->height) -
                    rect.y;
      if (crops)
        rect = (DappleRect) { 0, 0, picture->width, picture->height };

      if (! dapple_view_try_new (&outcome->prepared[i], rect, layer->format,
                                 error))
        return FALSE;

      memset (outcome->prepared[i].data, 0,
              dapple_rect_get_area (rect) *
                  dapple_format_get_size (layer->format));
      dapple_view_paste (&outcome->prepared[i], layer);
    }

  return TRUE;
}

static gboolean
prepare (const DapplePipeline *pipeline,
         const DappleLayerSet *picture,
         DappleOutcome        *outcome,
         GError              **error)
{
  const DappleSettings *settings = &pipeline->settings;

  if (dapple_size_is_set (&pipeline->size))
    return reduce_layers (pipeline, picture, outcome, error);

  if (pipeline->setup || settings->outline == DAPPLE_OUTLINE_OUTSIDE ||
      dapple_settings_have_background (settings))
    return widen_layers (picture, pipeline->setup != NULL, outcome, error);

  memcpy (outcome->prepared, picture->layers,
          picture->n_layers * sizeof (DappleView));

  return TRUE;
}

/* They borrow the pipeline's strings. */
static DappleSettings
get_settings_for_cells (const DapplePipeline *pipeline,
                        const DappleOutcome  *outcome)
{
  DappleSettings settings = pipeline->settings;

  settings.cell_width = outcome->cell_width;
  settings.cell_height = outcome->cell_height;

  return settings;
}

static DapplePlan *
get_plan_for_cells (const DapplePipeline *pipeline,
                    const DappleOutcome  *outcome,
                    GError              **error)
{
  DappleSettings settings = get_settings_for_cells (pipeline, outcome);

  if (settings.cell_width == pipeline->settings.cell_width &&
      settings.cell_height == pipeline->settings.cell_height)
    return dapple_plan_ref (pipeline->plan);

  return dapple_plan_new (&settings, &pipeline->resources, error);
}

/* One plan for all the prepared layers, so that frames stay alike. */
static DapplePlan *
analyse (const DapplePipeline *pipeline,
         const DappleOutcome  *outcome,
         GError              **error)
{
  g_autoptr (DapplePlan)   plan = get_plan_for_cells (pipeline, outcome, error);
  g_autoptr (DappleSurvey) survey = NULL;

  if (! plan || ! dapple_plan_wants_survey (plan))
    return g_steal_pointer (&plan);

  survey = dapple_survey_new (dapple_plan_get_settings (plan));
  for (gint i = 0; i < outcome->n_layers; i++)
    dapple_survey_add (survey, &outcome->prepared[i], NULL);

  return dapple_plan_analyse (plan, survey);
}

static gboolean
dither (const DapplePipeline *pipeline,
        const DappleLayerSet *picture,
        DappleOutcome        *outcome,
        GError              **error)
{
  g_autoptr (DapplePlan) plan = analyse (pipeline, outcome, error);
  gboolean               is_reduced = dapple_size_is_set (&pipeline->size);

  if (! plan)
    return FALSE;

  outcome->palette = *dapple_plan_get_palette (plan);

  for (gint i = 0; i < outcome->n_layers; i++)
    {
      DappleView source = outcome->prepared[i];

      if (! dapple_view_try_new (&outcome->entries[i], source.rect,
                                 DAPPLE_FORMAT_ENTRY, error))
        return FALSE;

      dapple_dither_widened (
          plan,
          &(DappleViews) { .source = source, .result = outcome->entries[i] },
          is_reduced ? source.rect : picture->layers[i].rect);
    }

  return TRUE;
}

static void
read_tiled (const DappleTiled *tiled, const DappleView *view)
{
  DappleEntry *entry = view->data;

  for (gint y = 0; y < view->rect.height; y++)
    for (gint x = 0; x < view->rect.width; x++, entry++)
      {
        entry->index = (guint16) dapple_tiled_get_index (tiled, x, y);
        entry->alpha = tiled->is_transparent &&
                               entry->index % tiled->machine.n_slots == 0 ?
                           0 :
                           255;
      }
}

static gboolean
obey_machine (const DapplePipeline *pipeline,
              DappleOutcome        *outcome,
              const DappleStop     *stop,
              GError              **error)
{
  /* Only shades are mapped as the settings say, which may be by ramps. */
  g_autoptr (DapplePlan) plan =
      pipeline->setup->machine.colors == DAPPLE_COLORS_SHADES ?
          analyse (pipeline, outcome, error) :
          get_plan_for_cells (pipeline, outcome, error);

  if (plan)
    outcome->tiled = dapple_tiled_convert (
        pipeline->setup, dapple_plan_get_settings (plan), &pipeline->resources,
        outcome->prepared, outcome->n_layers, stop, error);
  if (! outcome->tiled)
    return FALSE;

  dapple_tiled_get_palette (outcome->tiled->pdata[0], &outcome->palette);

  for (gint i = 0; i < outcome->n_layers; i++)
    {
      outcome->entries[i] = dapple_view_new (outcome->prepared[i].rect,
                                             DAPPLE_FORMAT_ENTRY);
      read_tiled (outcome->tiled->pdata[i], &outcome->entries[i]);
    }

  return TRUE;
}

DappleOutcome *
dapple_pipeline_run (const DapplePipeline *pipeline,
                     const DappleLayerSet *picture,
                     const DappleStop     *stop,
                     GError              **error)
{
  g_autoptr (DappleOutcome) outcome = g_new0 (DappleOutcome, 1);

  outcome->width = picture->width;
  outcome->height = picture->height;
  outcome->cell_width = pipeline->settings.cell_width;
  outcome->cell_height = pipeline->settings.cell_height;
  outcome->n_layers = picture->n_layers;
  outcome->prepared = g_new0 (DappleView, picture->n_layers);
  outcome->entries = g_new0 (DappleView, picture->n_layers);

  if (! dapple_pipeline_check_canvas (pipeline, picture->width, picture->height,
                                      error) ||
      ! prepare (pipeline, picture, outcome, error) ||
      ! (pipeline->setup ? obey_machine (pipeline, outcome, stop, error) :
                           dither (pipeline, picture, outcome, error)))
    return NULL;

  return g_steal_pointer (&outcome);
}

void
dapple_outcome_read_rgba8 (const DappleOutcome *outcome,
                           gint                 layer,
                           gint                 x,
                           gint                 y,
                           gint                 count,
                           guint8              *bytes)
{
  const DappleEntry *entries = dapple_view_at (&outcome->entries[layer], x, y);

  for (gint i = 0; i < count; i++, bytes += 4)
    {
      memcpy (bytes, &outcome->palette.colors[entries[i].index],
              sizeof (DappleColor));
      bytes[3] = (guint8) entries[i].alpha;
    }
}

DappleView
dapple_outcome_to_rgba8 (const DappleOutcome *outcome, gint layer)
{
  DappleRect rect = outcome->entries[layer].rect;
  DappleView view = dapple_view_new (rect, DAPPLE_FORMAT_RGBA8);

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    dapple_outcome_read_rgba8 (outcome, layer, rect.x, y, rect.width,
                               dapple_view_at (&view, rect.x, y));

  return view;
}

void
dapple_outcome_free (DappleOutcome *outcome)
{
  for (gint i = 0; i < outcome->n_layers; i++)
    {
      dapple_view_clear (&outcome->entries[i]);
      if (outcome->owns_prepared)
        dapple_view_clear (&outcome->prepared[i]);
    }

  g_clear_pointer (&outcome->tiled, g_ptr_array_unref);
  g_free (outcome->prepared);
  g_free (outcome->entries);
  g_free (outcome);
}
