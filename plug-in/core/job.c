/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/job.h"

#include "core/applies.h"
#include "core/automatic.h"
#include "core/tiles/convert.h"
#include "core/tiles/decide.h"
#include "core/veil.h"

struct _DappleJob
{
  DappleSettings   settings;
  DappleResources  resources;
  DappleJobOptions options;
  DappleSetup     *setup; /* NULL with no machine */
  DapplePlan      *plan;
  DappleJob       *origin; /* NULL until it is decided */
};

G_STATIC_ASSERT (offsetof (DappleOutcome, prepared) == 0);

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
  if (settings->mapping == DAPPLE_MAPPING_AUTO)
    for_plan.mapping = dapple_settings_ask_for_mapping (settings, FALSE);

  if (! dapple_arguments_check (dapple_size_table, &job->options.size, error))
    return NULL;

  if (job->options.machine.machine == DAPPLE_MACHINE_NONE)
    job->plan = dapple_plan_new (&for_plan, resources, error);
  else if ((job->setup = dapple_setup_new (&job->options.machine, settings,
                                           &job->resources, error)))
    job->plan = dapple_plan_ref (job->setup->plan);

  return job->plan ? g_steal_pointer (&job) : NULL;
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
  g_clear_pointer (&job->origin, dapple_job_unref);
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

const DappleSetup *
dapple_job_get_setup (const DappleJob *job)
{
  return job->setup;
}

DappleJob *
dapple_job_get_origin (DappleJob *job)
{
  return job->origin ? job->origin : job;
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
    dapple_survey_add_prepared (survey, &prepared);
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

static DappleJob *
derive (DappleJob              *job,
        const DappleSettings   *settings,
        const DappleResources  *resources,
        const DappleJobOptions *options,
        GError                **error)
{
  DappleJob *decided = dapple_job_new (settings, resources, options, error);

  if (decided)
    decided->origin = dapple_job_ref (dapple_job_get_origin (job));

  return decided;
}

/* By way of the texts, so that what is stored gives the same pixels. Only a
 * machine needs the @pictures, and only a machine can fail.
 */
static DappleJob *
decide (DappleJob        *job,
        DappleSurvey     *survey,
        const GPtrArray  *pictures,
        const DappleStop *stop,
        GError          **error)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleJobOptions) options = job->options;
  DappleResources           resources = job->resources;
  DappleMapping             mapping = job->settings.mapping;

  dapple_settings_init_copy (&settings, &job->settings);
  dapple_arguments_unshare (dapple_machine_table, &options.machine);

  if (mapping == DAPPLE_MAPPING_AUTO)
    mapping = pick_mapping (job, survey);

  if (dapple_survey_respell (survey, &resources.source_palette))
    {
      g_free (settings.source_palette);
      settings.source_palette =
          dapple_palette_to_hex (&resources.source_palette);
    }

  if (job->setup)
    {
      if (! dapple_machine_decide (
              &(DappleDecision) { &settings, &options.machine, &resources,
                                  pictures, survey, stop },
              mapping, error) ||
          dapple_stop_is_set (stop))
        return NULL;
    }
  else if ((settings.mapping = mapping) == DAPPLE_MAPPING_SPRITE)
    {
      g_free (settings.ramps);
      settings.ramps = dapple_survey_find_ramps (survey, job->plan);
    }

  return derive (job, &settings, &resources, &options, error);
}

DappleJob *
dapple_job_decide (DappleJob *job, DappleSurvey *survey)
{
  g_autoptr (GPtrArray) pictures = NULL;
  DappleJob            *decided = NULL;

  if (job->origin || ! dapple_job_joins_layers (job))
    return dapple_job_ref (job);

  if (job->setup)
    pictures = dapple_survey_copy_pictures (survey);
  if (! pictures || pictures->len > 0)
    decided = decide (job, survey, pictures, NULL, NULL);

  /* If not, running it tells why. */
  return decided ? decided : dapple_job_ref (job);
}

DappleJob *
dapple_job_adopt (DappleJob *job, const DappleJob *decided)
{
  DappleSettings   settings = job->settings;
  DappleJobOptions options = job->options;
  DappleJob       *adopted = NULL;

  settings.mapping = decided->settings.mapping;
  settings.ramps = decided->settings.ramps;
  settings.source_palette = decided->settings.source_palette;
  options.machine.purpose = decided->options.machine.purpose;
  options.machine.sub_palettes = decided->options.machine.sub_palettes;

  if (decided->origin)
    adopted = derive (job, &settings, &decided->resources, &options, NULL);

  return adopted ? adopted : dapple_job_ref (job);
}

gchar *
dapple_job_get_warnings (const DappleJob *job)
{
  return dapple_list_ignored (&job->settings, &job->resources.palette,
                              &job->options);
}

static void
show_outcomes (DappleSurvey *survey, gpointer data)
{
  const GPtrArray *outcomes = data;

  for (guint i = 0; i < outcomes->len; i++)
    dapple_survey_add_prepared (survey, outcomes->pdata[i]);
}

DappleJob *
dapple_job_decide_for (DappleJob        *job,
                       GPtrArray        *outcomes,
                       const DappleStop *stop,
                       GError          **error)
{
  g_autoptr (DappleSurvey) survey = dapple_survey_new (show_outcomes, outcomes,
                                                       NULL);

  return job->origin || ! dapple_job_joins_layers (job) ?
             dapple_job_ref (job) :
             decide (job, survey, outcomes, stop, error);
}

/* The job's plan, for the cells that the layers now have. */
static DapplePlan *
get_plan_for (const DappleJob *job, const DapplePrepared *prepared)
{
  DappleSettings settings = *dapple_plan_get_settings (job->plan);

  return dapple_prepared_give_cells (prepared, &settings) ?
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
  g_autoptr (DapplePlan)   for_colors = NULL;
  g_auto (DappleOwnedView) veils = { 0 };
  g_auto (DappleOwnedView) colors = { 0 };
  DappleEntry             *entries = outcome->entries[layer].data;

  soft.alpha = DAPPLE_ALPHA_KEEP;
  soft.outline = DAPPLE_OUTLINE_NONE;
  veils = dapple_find_veils (&soft, resources, &prepared->layers[layer],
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
        entry->alpha = tiled->is_transparent && ! tiled->has_key &&
                               entry->index % tiled->machine.n_slots == 0 ?
                           0 :
                           255;
      }
}

static void
take_layers (DappleOutcome *outcome, DappleTiled *const *layers)
{
  outcome->tiled =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_tiled_unref);
  dapple_tiled_get_palette (layers[0], &outcome->palette);

  for (gint i = 0; i < outcome->prepared.n_layers; i++)
    {
      g_ptr_array_add (outcome->tiled, dapple_tiled_ref (layers[i]));
      outcome->entries[i] = dapple_view_new (outcome->prepared.layers[i].rect,
                                             DAPPLE_FORMAT_ENTRY);
      read_tiled (layers[i], &outcome->entries[i]);
    }
}

DappleOutcome *
dapple_job_prepare (const DappleJob      *job,
                    const DappleLayerSet *picture,
                    GError              **error)
{
  g_autoptr (DappleOutcome) outcome = g_new0 (DappleOutcome, 1);

  outcome->entries = g_new0 (DappleView, picture->n_layers);

  return dapple_job_check_canvas (job, picture->width, picture->height,
                                  error) &&
                 dapple_prepare (&outcome->prepared, picture, &job->settings,
                                 &job->resources.palette, &job->options,
                                 error) ?
             g_steal_pointer (&outcome) :
             NULL;
}

gboolean
dapple_job_finish (DappleJob        *job,
                   GPtrArray        *outcomes,
                   gboolean          share_tiles,
                   const DappleStop *stop,
                   GError          **error)
{
  g_autoptr (DappleJob) decided = dapple_job_decide_for (job, outcomes, stop,
                                                         error);
  g_autoptr (GPtrArray) tiled = NULL;

  if (! decided || (decided->setup && ! (tiled = dapple_tiled_convert (
                                             decided->setup, outcomes,
                                             share_tiles, stop, error))))
    return FALSE;

  for (guint i = 0, first = 0; i < outcomes->len; i++)
    {
      DappleOutcome         *outcome = outcomes->pdata[i];
      g_autoptr (DapplePlan) plan =
          tiled ? NULL : get_plan_for (decided, &outcome->prepared);

      outcome->job = dapple_job_ref (decided);
      if (tiled)
        take_layers (outcome, (DappleTiled **) tiled->pdata + first);
      else if (! dither (outcome, plan, error))
        return FALSE;

      first += outcome->prepared.n_layers;
    }

  return TRUE;
}

DappleOutcome *
dapple_job_run (DappleJob            *job,
                const DappleLayerSet *picture,
                const DappleStop     *stop,
                GError              **error)
{
  g_autoptr (DappleOutcome) outcome = dapple_job_prepare (job, picture, error);
  g_autoptr (GPtrArray)     alone = g_ptr_array_new ();

  g_ptr_array_add (alone, outcome);

  return outcome && dapple_job_finish (job, alone, FALSE, stop, error) ?
             g_steal_pointer (&outcome) :
             NULL;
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

DappleRect
dapple_outcome_get_extent (const DappleOutcome *outcome, gint layer)
{
  DappleRect whole = outcome->entries[layer].rect;
  DappleRect outlined =
      dapple_rect_grow (outcome->prepared.anchors[layer],
                        dapple_get_outline_room (&outcome->job->settings));

  return outcome->tiled ? whole : dapple_rect_intersect (whole, outlined);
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
