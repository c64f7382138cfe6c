/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/job.h"

#include "core/applies.h"
#include "core/automatic.h"
#include "core/tiles/convert.h"
#include "core/veil.h"

struct _DappleJob
{
  DappleSettings   settings;
  DappleResources  resources;
  DappleJobOptions options;
  DappleSetup     *setup; /* NULL with no machine */
  DapplePlan      *plan;
  gboolean         is_decided;
};

static gboolean
set_up_machine (DappleJob *job, GError **error)
{
  const DappleMachineOptions *options = &job->options.machine;

  if (options->machine == DAPPLE_MACHINE_NONE)
    return TRUE;

  job->setup = dapple_setup_new (options,
                                 options->machine == DAPPLE_MACHINE_CUSTOM ?
                                     dapple_plan_get_usable (job->plan) :
                                     dapple_plan_get_palette (job->plan),
                                 error);

  return job->setup != NULL;
}

DappleJob *
dapple_job_new (const DappleSettings   *settings,
                const DappleResources  *resources,
                const DappleJobOptions *options,
                GError                **error)
{
  g_autoptr (DappleJob) job = g_atomic_rc_box_new0 (DappleJob);
  DappleSettings        for_plan = *settings;

  job->resources.palette = resources->palette;
  job->resources.source_palette = resources->source_palette;
  if (resources->custom_pattern)
    job->resources.custom_pattern =
        dapple_matrix_copy (resources->custom_pattern);

  if (options)
    {
      job->options = *options;
      dapple_arguments_unshare (dapple_machine_table, &job->options.machine);
    }
  else
    {
      dapple_arguments_init (dapple_size_table, &job->options.size);
      dapple_arguments_init (dapple_machine_table, &job->options.machine);
    }

  dapple_settings_init_copy (&job->settings, settings);
  if (job->options.has_hard_alpha)
    for_plan.alpha = dapple_settings_get_hard_alpha (settings);

  if (! dapple_arguments_check (dapple_size_table, &job->options.size, error) ||
      ! (job->plan = dapple_plan_new (&for_plan, resources, error)) ||
      ! set_up_machine (job, error))
    return NULL;

  return g_steal_pointer (&job);
}

DappleJob *
dapple_job_ref (DappleJob *job)
{
  return g_atomic_rc_box_acquire (job);
}

static void
job_clear (gpointer data)
{
  DappleJob *job = data;

  dapple_settings_clear (&job->settings);
  dapple_resources_clear (&job->resources);
  dapple_job_options_clear (&job->options);
  g_clear_pointer (&job->plan, dapple_plan_unref);
  g_clear_pointer (&job->setup, dapple_setup_free);
}

void
dapple_job_unref (DappleJob *job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

const DappleSettings *
dapple_job_get_settings (const DappleJob *job)
{
  return &job->settings;
}

const DappleResources *
dapple_job_get_resources (const DappleJob *job)
{
  return &job->resources;
}

const DappleJobOptions *
dapple_job_get_options (const DappleJob *job)
{
  return &job->options;
}

DapplePlan *
dapple_job_get_plan (const DappleJob *job)
{
  return job->plan;
}

gboolean
dapple_job_joins_layers (const DappleJob *job)
{
  return job->setup || job->resources.source_palette.n_colors > 0 ||
         job->settings.mapping == DAPPLE_MAPPING_AUTO ||
         job->settings.mapping == DAPPLE_MAPPING_SPRITE;
}

gboolean
dapple_job_check_canvas (const DappleJob *job,
                         gint             width,
                         gint             height,
                         GError         **error)
{
  DappleLayout layout = { .across.length = width, .down.length = height };

  if (dapple_size_is_set (&job->options.size) &&
      ! dapple_layout_init (&layout, &job->options.size, &job->settings, width,
                            height, error))
    return FALSE;

  /* What a machine says to smaller or to enlarged ones depends on their pixels.
   */
  return ! job->setup || job->options.size.reducer == DAPPLE_REDUCER_GRID ||
         MAX (layout.across.length, layout.down.length) <=
             DAPPLE_MAX_MACHINE_SIDE ||
         dapple_machine_check_size (&job->setup->machine, FALSE,
                                    layout.across.length, layout.down.length,
                                    error);
}

void
dapple_job_show (const DappleJob      *job,
                 const DappleLayerSet *picture,
                 DappleSurvey         *survey)
{
  g_auto (DapplePrepared) prepared = { 0 };

  if (dapple_prepare (&prepared, picture, &job->settings,
                      &job->resources.palette, &job->options, NULL))
    for (gint i = 0; i < prepared.n_layers; i++)
      dapple_survey_add_view (survey, &prepared.layers[i], &prepared.guides[i]);
}

static DappleMapping
pick_mapping (const DappleJob *job, DappleSurvey *survey)
{
  DappleTraits traits;

  dapple_survey_get_traits (survey, &job->settings, &traits);

  return dapple_pick_mapping (&traits, &job->settings,
                              job->setup && job->setup->machine.colors !=
                                                DAPPLE_COLORS_SHADES ?
                                  NULL :
                                  dapple_plan_get_usable (job->plan));
}

DappleJob *
dapple_job_decide (DappleJob *job, DappleSurvey *survey)
{
  DappleSettings    settings = job->settings;
  DappleResources   resources = job->resources;
  g_autofree gchar *ramps = NULL;
  g_autofree gchar *swapped = NULL;
  DappleJob        *decided;

  if (job->is_decided || ! dapple_job_joins_layers (job))
    return dapple_job_ref (job);

  if (settings.mapping == DAPPLE_MAPPING_AUTO)
    settings.mapping = pick_mapping (job, survey);

  /* By way of the texts, so that a stored effect gives the same pixels. */
  if (settings.mapping == DAPPLE_MAPPING_SPRITE)
    settings.ramps = ramps = dapple_survey_find_ramps (survey, job->plan);
  if (dapple_survey_respell (survey, &resources.source_palette))
    settings.source_palette = swapped =
        dapple_palette_to_hex (&resources.source_palette);

  decided = dapple_job_new (&settings, &resources, &job->options, NULL);
  decided->is_decided = TRUE;

  return decided;
}

DappleJob *
dapple_job_adopt (const DappleJob *job, const DappleJob *decided)
{
  DappleSettings settings = job->settings;
  DappleJob     *adopted;

  settings.mapping = decided->settings.mapping;
  settings.ramps = decided->settings.ramps;
  settings.source_palette = decided->settings.source_palette;
  adopted = dapple_job_new (&settings, &decided->resources, &job->options,
                            NULL);
  adopted->is_decided = TRUE;

  return adopted;
}

gchar *
dapple_job_get_warnings (const DappleJob *job)
{
  return dapple_list_ignored (&job->settings, &job->resources.palette,
                              &job->options);
}

/* One decision for all the prepared layers, so that frames stay alike. */
static DappleJob *
decide_for (DappleJob *job, const DapplePrepared *prepared)
{
  g_autoptr (DappleSurvey) survey = dapple_survey_new_for_views (
      prepared->layers, prepared->guides, prepared->n_layers);

  return dapple_job_decide (job, survey);
}

/* The job's plan, for the cells that the layers now have. */
static DapplePlan *
get_plan_for (const DappleJob *job, const DapplePrepared *prepared)
{
  DappleSettings settings = *dapple_plan_get_settings (job->plan);

  settings.cell_width = prepared->cell_width;
  settings.cell_height = prepared->cell_height;
  settings.cell_margin = prepared->cell_margin;
  settings.cell_spacing = prepared->cell_spacing;

  return dapple_size_may_change (&job->options.size) &&
                 (settings.cell_width > 0 || settings.cell_height > 0) ?
             dapple_plan_new (&settings, &job->resources, NULL) :
             dapple_plan_ref (job->plan);
}

static void
dither_layer (const DapplePrepared *prepared,
              gint                  layer,
              const DapplePlan     *plan,
              const DappleView     *result)
{
  dapple_dither_widened (plan,
                         &(DappleViews) { .source = prepared->layers[layer],
                                          .result = *result,
                                          .guide = prepared->guides[layer] },
                         prepared->anchors[layer]);
}

/* The @plan has cut the figure and outlined it. Its veils are laid round that.
 */
static void
add_veils (DappleOutcome *outcome, gint layer, const DapplePlan *plan)
{
  const DapplePrepared    *prepared = &outcome->prepared;
  const DappleResources   *resources = &outcome->job->resources;
  DappleRect               rect = prepared->layers[layer].rect;
  DappleSettings           soft = *dapple_plan_get_settings (plan);
  DappleSettings           dotted;
  g_autoptr (DapplePlan)   for_dots = NULL;
  g_autoptr (DapplePlan)   for_colors = NULL;
  g_auto (DappleOwnedView) veils = { 0 };
  g_auto (DappleOwnedView) colors = { 0 };
  DappleEntry             *entries = outcome->entries[layer].data;

  soft.alpha = DAPPLE_ALPHA_KEEP;
  soft.outline = DAPPLE_OUTLINE_NONE;
  dotted = soft;
  dotted.mapping = DAPPLE_MAPPING_RAMP;
  if (dotted.pattern == DAPPLE_PATTERN_NONE)
    dotted.pattern = DAPPLE_PATTERN_BAYER;

  for_dots = dapple_plan_new (&dotted, resources, NULL);
  veils = dapple_find_veils (for_dots, &prepared->layers[layer],
                             prepared->anchors[layer]);
  if (! veils.data)
    return;

  for_colors = dapple_plan_new (&soft, resources, NULL);
  colors = dapple_view_new (rect, DAPPLE_FORMAT_ENTRY);
  dither_layer (prepared, layer, for_colors, &colors);

  for (gsize i = 0; i < dapple_rect_get_area (rect); i++)
    {
      DappleVeil  veil = ((guint8 *) veils.data)[i];
      DappleEntry color = ((DappleEntry *) colors.data)[i];
      gboolean    is_outline = entries[i].alpha > 0 &&
                            dapple_plan_get_settings (plan)->outline !=
                                DAPPLE_OUTLINE_NONE &&
                            color.alpha < 255 * soft.alpha_threshold;

      if (veil != DAPPLE_VEIL_NONE && ! is_outline)
        entries[i] = (DappleEntry) { color.index,
                                     veil == DAPPLE_VEIL_DOT ? 255 : 0 };
    }
}

static gboolean
dither (DappleOutcome *outcome, const DapplePlan *plan, GError **error)
{
  const DapplePrepared *prepared = &outcome->prepared;
  gboolean              was_hardened = dapple_plan_get_settings (plan)->alpha !=
                          outcome->job->settings.alpha;

  outcome->palette = *dapple_plan_get_palette (plan);

  for (gint i = 0; i < prepared->n_layers; i++)
    {
      if (! dapple_view_try_new (&outcome->entries[i], prepared->layers[i].rect,
                                 DAPPLE_FORMAT_ENTRY, error))
        return FALSE;

      dither_layer (prepared, i, plan, &outcome->entries[i]);
      if (was_hardened && dapple_view_may_have_veil (&prepared->layers[i]))
        add_veils (outcome, i, plan);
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
obey_machine (DappleOutcome    *outcome,
              const DapplePlan *plan,
              const DappleStop *stop,
              GError          **error)
{
  const DapplePrepared *prepared = &outcome->prepared;

  outcome->tiled = dapple_tiled_convert (
      outcome->job->setup, dapple_plan_get_settings (plan),
      &outcome->job->resources, prepared->layers, prepared->n_layers, stop,
      error);
  if (! outcome->tiled)
    return FALSE;

  dapple_tiled_get_palette (outcome->tiled->pdata[0], &outcome->palette);

  for (gint i = 0; i < prepared->n_layers; i++)
    {
      outcome->entries[i] = dapple_view_new (prepared->layers[i].rect,
                                             DAPPLE_FORMAT_ENTRY);
      read_tiled (outcome->tiled->pdata[i], &outcome->entries[i]);
    }

  return TRUE;
}

DappleOutcome *
dapple_job_run (DappleJob            *job,
                const DappleLayerSet *picture,
                const DappleStop     *stop,
                GError              **error)
{
  g_autoptr (DappleOutcome) outcome = g_new0 (DappleOutcome, 1);
  g_autoptr (DapplePlan)    plan = NULL;

  outcome->entries = g_new0 (DappleView, picture->n_layers);

  if (! dapple_job_check_canvas (job, picture->width, picture->height, error) ||
      ! dapple_prepare (&outcome->prepared, picture, &job->settings,
                        &job->resources.palette, &job->options, error))
    return NULL;

  outcome->job = decide_for (job, &outcome->prepared);
  plan = get_plan_for (outcome->job, &outcome->prepared);

  if (! (job->setup ? obey_machine (outcome, plan, stop, error) :
                      dither (outcome, plan, error)))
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
  for (gint i = 0; i < outcome->prepared.n_layers; i++)
    dapple_view_clear (&outcome->entries[i]);

  dapple_prepared_clear (&outcome->prepared);
  g_clear_pointer (&outcome->job, dapple_job_unref);
  g_clear_pointer (&outcome->tiled, g_ptr_array_unref);
  g_free (outcome->entries);
  g_free (outcome);
}
