/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/job.h"

#include "core/applies.h"
#include "core/tiles/tiles.h"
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

/* A job whose values may still be changed. */
static DappleJob *
draft_new (const DappleSettings   *settings,
           const DappleResources  *resources,
           const DappleJobOptions *options)
{
  DappleJob *job = g_atomic_rc_box_new0 (DappleJob);

  dapple_settings_init_copy (&job->settings, settings);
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

  return job;
}

/* Checks a draft, and returns a new reference to it. */
static DappleJob *
make_ready (DappleJob *job, DappleJob *decided_from, GError **error)
{
  DappleSettings for_plan = job->settings;

  if (decided_from)
    job->origin = dapple_job_ref (dapple_job_get_origin (decided_from));
  if (job->options.has_hard_alpha)
    for_plan.alpha = dapple_settings_get_hard_alpha (&for_plan);
  if (for_plan.mapping == DAPPLE_MAPPING_AUTO)
    for_plan.mapping = dapple_settings_ask_for_mapping (&for_plan, FALSE);

  if (! dapple_arguments_check (dapple_size_table, &job->options.size, error))
    return NULL;

  if (job->options.machine.machine == DAPPLE_MACHINE_NONE)
    job->plan = dapple_plan_new (&for_plan, &job->resources, error);
  else if ((job->setup = dapple_setup_new (
                &job->options.machine, &job->settings, &job->resources, error)))
    job->plan = dapple_plan_ref (job->setup->plan);

  return job->plan ? dapple_job_ref (job) : NULL;
}

DappleJob *
dapple_job_new (const DappleSettings   *settings,
                const DappleResources  *resources,
                const DappleJobOptions *options,
                GError                **error)
{
  g_autoptr (DappleJob) job = draft_new (settings, resources, options);

  return make_ready (job, NULL, error);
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
  g_autoptr (DappleJob) draft = draft_new (&job->settings, &job->resources,
                                           &job->options);
  DappleSettings       *settings = &draft->settings;
  DapplePalette        *swapped = &draft->resources.source_palette;
  DappleDecision        decision = {
    settings, &draft->options.machine, &draft->resources, pictures, survey, stop
  };
  DappleMapping mapping = settings->mapping;

  if (mapping == DAPPLE_MAPPING_AUTO)
    mapping = pick_mapping (job, survey);

  if (dapple_survey_respell (survey, swapped))
    {
      g_free (settings->source_palette);
      settings->source_palette = dapple_palette_to_hex (swapped);
    }

  if (job->setup)
    {
      if (! dapple_machine_decide (&decision, mapping, error) ||
          dapple_stop_is_set (stop))
        return NULL;
    }
  else if ((settings->mapping = mapping) == DAPPLE_MAPPING_SPRITE)
    {
      g_free (settings->ramps);
      settings->ramps = dapple_survey_find_ramps (survey, job->plan);
    }

  return make_ready (draft, job, error);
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
  g_autoptr (DappleJob) draft = draft_new (&job->settings, &decided->resources,
                                           &job->options);
  DappleMachineOptions *machine = &draft->options.machine;
  DappleJob            *adopted;

  draft->settings.mapping = decided->settings.mapping;
  g_set_str (&draft->settings.ramps, decided->settings.ramps);
  g_set_str (&draft->settings.source_palette, decided->settings.source_palette);
  machine->purpose = decided->options.machine.purpose;
  g_set_str (&machine->sub_palettes, decided->options.machine.sub_palettes);
  adopted = decided->origin ? make_ready (draft, job, NULL) : NULL;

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

static gboolean
dither (DappleOutcome *outcome, GError **error)
{
  const DappleJob      *job = outcome->job;
  const DapplePrepared *prepared = &outcome->prepared;
  DappleSettings        settings = *dapple_plan_get_settings (job->plan);

  /* For the cells that the layers now have. */
  g_autoptr (DapplePlan) plan =
      dapple_prepared_give_cells (prepared, &settings) ?
          dapple_plan_new (&settings, &job->resources, NULL) :
          dapple_plan_ref (job->plan);

  outcome->palette = job->resources.palette;

  for (gint i = 0; i < prepared->n_layers; i++)
    {
      DappleViews views = { .source = prepared->layers[i],
                            .guide = prepared->guides[i] };

      if (! dapple_view_try_new (&outcome->entries[i], views.source.rect,
                                 DAPPLE_FORMAT_ENTRY, error))
        return FALSE;

      views.result = outcome->entries[i];
      dapple_dither_whole (plan, &views, &prepared->anchors[i]);
      if (settings.alpha != job->settings.alpha)
        dapple_lay_veils (plan, &job->resources, &views, prepared->anchors[i]);
    }

  return TRUE;
}

static DappleView
read_tiled (const DappleTiled *tiled, DappleRect rect)
{
  DappleView   view = dapple_view_new (rect, DAPPLE_FORMAT_ENTRY);
  DappleEntry *entry = view.data;
  gboolean     is_clear = tiled->is_transparent && ! tiled->has_key;

  for (gint y = 0; y < rect.height; y++)
    for (gint x = 0; x < rect.width; x++, entry++)
      {
        entry->index = (guint16) dapple_tiled_get_index (tiled, x, y);
        entry->alpha = is_clear && entry->index % tiled->machine.n_slots == 0 ?
                           0 :
                           255;
      }

  return view;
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
      outcome->entries[i] = read_tiled (layers[i],
                                        outcome->prepared.layers[i].rect);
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
      DappleOutcome *outcome = outcomes->pdata[i];

      outcome->job = dapple_job_ref (decided);
      if (tiled)
        take_layers (outcome, (DappleTiled **) tiled->pdata + first);
      else if (! dither (outcome, error))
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

  for (gint i = 0; i < count; i++)
    ((DappleRgba *) bytes)[i] = (DappleRgba) {
      outcome->palette.colors[entries[i].index], (guint8) entries[i].alpha
    };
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
