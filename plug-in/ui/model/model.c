/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/model.h"

#include "core/palette.h"
#include "image/arguments.h"
#include "image/drawable.h"
#include "image/guide.h"
#include "lookup/lookup.h"
#include "render/survey.h"
#include "ui/model/automatic.h"
#include "ui/model/config.h"

G_DEFINE_FINAL_TYPE (DappleModel, dapple_model, G_TYPE_OBJECT)

typedef struct
{
  const DappleHooks *hooks;
  gpointer           data;
} Client;

/* A request for a whole picture. */
typedef struct
{
  DapplePainter *painter, *finished;
  GError        *error;
} Work;

static guint changed_signal;

/* The latest comes first, and one with no hooks ends them. */
static Client *
first_client (DappleModel *model)
{
  return &g_array_index (model->hooks, Client, 0);
}

static GimpDrawable **
copy_drawables (GimpDrawable **drawables)
{
  gsize          count = drawables ?
                             gimp_core_object_array_get_length ((GObject **) drawables) :
                             0;
  GimpDrawable **copy = g_new0 (GimpDrawable *, count + 1);

  for (gsize i = 0; i < count; i++)
    copy[i] = drawables[i];

  return copy;
}

static void
dapple_model_dispose (GObject *object)
{
  DappleModel *model = DAPPLE_MODEL (object);

  g_signal_handlers_disconnect_by_data (model->config, model);
  g_clear_handle_id (&model->idle, g_source_remove);
  dapple_worker_stop (&model->worker);

  G_OBJECT_CLASS (dapple_model_parent_class)->dispose (object);
}

static void
dapple_model_finalize (GObject *object)
{
  DappleModel *model = DAPPLE_MODEL (object);

  g_clear_error (&model->error);
  g_clear_pointer (&model->asked, dapple_job_unref);
  g_clear_pointer (&model->job, dapple_job_unref);
  g_clear_pointer (&model->survey, dapple_survey_unref);
  g_clear_pointer (&model->source_survey, dapple_survey_unref);
  g_clear_pointer (&model->sources, g_array_unref);
  g_clear_pointer (&model->run, dapple_run_unref);
  dapple_ramps_memory_clear (&model->ramps_memory);
  g_clear_pointer (&model->painter, dapple_painter_unref);
  g_hash_table_unref (model->painters);
  g_hash_table_unref (model->pictures);
  g_array_unref (model->hooks);
  dapple_settings_clear (&model->settings);
  dapple_resources_clear (&model->resources);
  g_free (model->drawables);
  g_free (model->given);
  g_object_unref (model->config);

  G_OBJECT_CLASS (dapple_model_parent_class)->finalize (object);
}

static void
dapple_model_class_init (DappleModelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dapple_model_dispose;
  G_OBJECT_CLASS (klass)->finalize = dapple_model_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass),
                                 G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  g_signal_new ("counted", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  dapple_painter_unref (work->painter);
  g_clear_pointer (&work->finished, dapple_painter_unref);
  g_clear_error (&work->error);
  g_free (work);
}

static void
work_out (gpointer data, GCancellable *cancellable)
{
  Work *work = data;

  work->finished = dapple_painter_finish (work->painter, cancellable,
                                          &work->error);
}

/* Each of these takes over the new value. */
static void
set_painter (DappleModel *model, DapplePainter *painter)
{
  g_clear_pointer (&model->painter, dapple_painter_unref);
  model->painter = painter;
}

static void
set_job (DappleModel *model, DappleJob *job, DappleSurvey *survey)
{
  g_clear_pointer (&model->job, dapple_job_unref);
  g_clear_pointer (&model->survey, dapple_survey_unref);
  model->job = job;
  model->survey = survey;
}

static void
keep_painter (DappleModel *model)
{
  const DappleResult *result = &model->painter->result;

  g_hash_table_insert (model->painters, GINT_TO_POINTER (model->shown),
                       dapple_painter_ref (model->painter));

  if (result->outcome && ! model->shared_survey)
    set_job (model, dapple_job_ref (result->outcome->job),
             dapple_job_options_are_set (dapple_job_get_options (model->job)) ?
                 dapple_run_new_survey (result->run) :
                 dapple_survey_ref (model->survey));
}

/* An outdated result is shown too while the next is worked out, or a moving
 * slider would starve the preview.
 */
static void
take_work (gpointer owner, gpointer data)
{
  DappleModel *model = owner;
  Work        *work = data;

  if (work->finished && model->wanted)
    set_painter (model, dapple_painter_ref (work->finished));

  if (work->painter == model->wanted)
    {
      model->wanted = NULL;
      if (work->finished)
        keep_painter (model);
      else if (! model->error)
        model->error = g_steal_pointer (&work->error);
    }

  work_free (work);
  g_signal_emit (model, changed_signal, 0);
}

static void
dapple_model_init (DappleModel *model)
{
  dapple_settings_init (&model->settings);
  model->reader.settings = &model->settings;
  model->worker = (DappleWorker) { .work = work_out,
                                   .done = take_work,
                                   .free_request = work_free,
                                   .owner = model };
  model->hooks = g_array_new (TRUE, TRUE, sizeof (Client));
  model->pictures = g_hash_table_new_full (
      NULL, NULL, NULL, (GDestroyNotify) dapple_picture_free);
  model->painters = g_hash_table_new_full (
      NULL, NULL, NULL, (GDestroyNotify) dapple_painter_unref);
}

static gboolean
update_when_idle (gpointer model)
{
  dapple_model_update (model);

  return G_SOURCE_REMOVE;
}

static void
queue_update (DappleModel *model, const GParamSpec *changed)
{
  gboolean is_number = (G_IS_PARAM_SPEC_DOUBLE (changed) ||
                        G_IS_PARAM_SPEC_INT (changed)) &&
                       dapple_setting_find (changed->name);

  model->is_tweak = is_number && (model->idle ? model->is_tweak :
                                                model->job && ! model->error);
  if (model->idle)
    return;

  /* Ahead of GTK's drawing, so that the preview is rendered meanwhile. */
  model->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_when_idle, model,
                                 NULL);
  model->requested_at = g_get_monotonic_time ();
}

DappleModel *
dapple_model_new (GimpProcedureConfig *config,
                  GimpImage           *image,
                  GimpDrawable       **drawables)
{
  DappleModel *model = g_object_new (dapple_model_get_type (), NULL);

  dapple_config_unpin_mapping (config);
  model->config = g_object_ref (config);
  model->image = image;
  model->given = copy_drawables (drawables);
  model->drawables = copy_drawables (drawables);
  g_signal_connect_object (config, "notify", G_CALLBACK (queue_update), model,
                           G_CONNECT_SWAPPED);

  return model;
}

void
dapple_model_add_hooks (DappleModel       *model,
                        const DappleHooks *hooks,
                        gpointer           data)
{
  g_array_prepend_vals (model->hooks, &(Client) { hooks, data }, 1);
}

/* Takes over @drawables. The one that was shown stays, if it is among them. */
static void
take_drawables (DappleModel *model, GimpDrawable **drawables)
{
  GimpDrawable *shown = model->shown < model->n_drawables &&
                                model->n_frames == model->n_drawables ?
                            model->drawables[model->shown] :
                            NULL;

  g_free (model->drawables);
  model->drawables = drawables;
  if (shown)
    model->shown = 0;

  for (model->n_drawables = 0; drawables[model->n_drawables];
       model->n_drawables++)
    if (drawables[model->n_drawables] == shown)
      model->shown = model->n_drawables;
}

static void
forget_pictures (DappleModel *model)
{
  model->picture = NULL;
  g_hash_table_remove_all (model->pictures);
}

static void
find_frames (DappleModel *model)
{
  GimpDrawable **drawables = NULL;
  DappleReadFunc read = NULL;
  gint           n_frames = 0;

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->list_drawables && ! drawables)
      drawables = client->hooks->list_drawables (model, client->data);
  take_drawables (model, drawables ? drawables : copy_drawables (model->given));

  for (Client *client = first_client (model); client->hooks; client++)
    if (! read)
      read = client->hooks->get_reader ?
                 client->hooks->get_reader (model, client->data) :
                 client->hooks->read;
  if (! read)
    read = dapple_source_init_from_drawable;
  if (read != model->reader.read)
    forget_pictures (model);
  model->reader.read = read;

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->count_frames && ! n_frames)
      n_frames = client->hooks->count_frames (model, client->data);
  model->n_frames = n_frames ? n_frames : model->n_drawables;
  model->shown = MAX (MIN (model->shown, model->n_frames - 1), 0);
}

/* The pictures hold their anchor, and their guide, which may be of one cell. */
static void
find_guide (DappleModel *model)
{
  const DappleSettings *settings = &model->settings;
  GimpDrawable         *guide = dapple_config_get_guide (model->config);
  gint                  cells[] = { settings->cell_width, settings->cell_height,
                                    settings->cell_margin, settings->cell_spacing };

  if (guide && ! gimp_item_is_valid (GIMP_ITEM (guide)))
    g_object_set (model->config, "guide", guide = NULL, NULL);

  if (guide != model->reader.guide || settings->anchor != model->anchor ||
      (guide && memcmp (cells, model->cells, sizeof cells) != 0))
    forget_pictures (model);

  model->reader.guide = guide;
  model->anchor = settings->anchor;
  memcpy (model->cells, cells, sizeof cells);
}

/* Returns whether the picture is another one now. */
static gboolean
find_picture (DappleModel *model)
{
  const DapplePicture *old = model->picture;

  model->picture = model->n_drawables > 0 ?
                       dapple_model_get_picture (
                           model, MIN (model->shown, model->n_drawables - 1)) :
                       NULL;

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->get_picture && ! model->picture)
      model->picture = client->hooks->get_picture (model, client->data);

  return model->picture != old;
}

static void
read_settings (DappleModel *model)
{
  g_clear_handle_id (&model->idle, g_source_remove);
  model->is_tweak = FALSE;
  dapple_settings_clear (&model->settings);
  dapple_settings_init_from_config (&model->settings, model->config);
}

/* The survey stays for as long as the buffers do, which never change. */
static void
find_sources (DappleModel *model)
{
  g_autoptr (GArray) old = model->sources;
  GArray  *sources = g_array_new (FALSE, FALSE, sizeof (DappleSource));
  gint     count = model->picture ? MAX (model->n_drawables, 1) : 0;
  gboolean is_same = old && old->len == (guint) count;

  g_array_set_clear_func (sources, (GDestroyNotify) dapple_source_clear);
  model->sources = sources;

  for (gint i = 0; i < count; i++)
    {
      DappleSource placed = dapple_picture_place_on_canvas (
          model->n_drawables > 0 ? dapple_model_get_picture (model, i) :
                                   model->picture);
      DappleSource copy = dapple_source_copy (&placed);

      g_array_append_val (sources, copy);
      is_same = is_same &&
                g_array_index (old, DappleSource, i).pixels == copy.pixels;
    }

  if (is_same)
    return;

  g_clear_pointer (&model->source_survey, dapple_survey_unref);
  model->source_survey = dapple_survey_new_for_sources (
      (DappleSource *) (gpointer) sources->data, count);
}

/* The ramps follow the picture and the palette. What is written here is part of
 * this update, and needs none of its own.
 */
static void
amend_config (DappleModel *model)
{
  gint64            requested_at = model->requested_at;
  gboolean          is_first = ! model->is_amended && model->image;
  g_autofree gchar *ramps = NULL;
  DappleUsable      usable;
  gboolean          is_stale;

  /* The job will say what is wrong. */
  if (! dapple_usable_init (&usable, &model->resources.palette,
                            model->settings.skip_colors, NULL))
    return;

  model->is_amending = model->is_amended = TRUE;
  if (is_first && model->starts_from_effect)
    dapple_config_open_effect (model->config, &model->settings,
                               &model->resources, model->source_survey);

  is_stale = dapple_config_renew_ramps (
      model->config, &model->settings,
      is_first && ! model->starts_from_effect ? model->source_survey : NULL,
      model->picture && model->picture->source.selection);
  ramps = dapple_ramps_memory_follow (&model->ramps_memory,
                                      is_stale ? "" : model->settings.ramps,
                                      &usable.palette);
  if (! g_str_equal (ramps, model->settings.ramps))
    g_object_set (model->config, "ramps", ramps, NULL);
  model->is_amending = FALSE;

  if (model->idle)
    read_settings (model);
  model->requested_at = requested_at;
}

static void
make_job (DappleModel *model)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleJobOptions) options = { 0 };
  DappleSurvey             *survey = model->source_survey;
  DappleJob                *job;

  if (! dapple_lookup_resources (&model->settings, &model->resources,
                                 &model->error))
    return;

  amend_config (model);
  dapple_settings_init_copy (&settings, &model->settings);
  if (dapple_model_has_outcome (model))
    {
      dapple_job_options_init_from_config (&options, model->config);
    }
  else
    {
      dapple_arguments_init (dapple_size_table, &options.size);
      dapple_arguments_init (dapple_machine_table, &options.machine);
    }

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->adjust)
      client->hooks->adjust (model, &settings, &options, client->data);

  job = dapple_job_new (&settings, &model->resources, &options, &model->error);
  if (! job)
    return;

  /* Until the layers have been prepared anew, those of last time stand in. */
  if (model->survey && dapple_job_options_are_set (&options))
    survey = model->survey;
  if (model->shared_survey)
    survey = model->shared_survey;

  g_clear_pointer (&model->asked, dapple_job_unref);
  model->asked = job;
  set_job (model, dapple_job_decide (job, survey), dapple_survey_ref (survey));
}

/* Only the whole job makes dots of soft alpha. */
static gboolean
is_run_whole (const DappleModel *model)
{
  return dapple_model_has_outcome (model) ||
         (dapple_job_get_options (model->job)->has_hard_alpha &&
          model->picture->has_soft_alpha &&
          model->settings.alpha == DAPPLE_ALPHA_KEEP);
}

static DapplePainter *
make_own_painter (DappleModel *model)
{
  gint layer = MIN (model->shown, (gint) model->sources->len - 1);

  if (! is_run_whole (model))
    {
      g_auto (DappleSource) widened =
          dapple_picture_make_room (model->picture, &model->settings);

      return dapple_painter_new_for_plan (dapple_job_get_plan (model->job),
                                          &widened);
    }

  if (! dapple_job_joins_layers (model->asked))
    g_clear_pointer (&model->run, dapple_run_unref);
  if (! model->run)
    model->run = dapple_model_new_run (model, model->asked, &layer);

  return dapple_painter_new_for_run (model->run, layer,
                                     &model->picture->source);
}

static DapplePainter *
make_painter (DappleModel *model)
{
  DapplePainter *painter = NULL;

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->make_painter && ! painter && ! model->error)
      painter = client->hooks->make_painter (model, &model->picture->source,
                                             client->data, &model->error);

  if (! painter && ! model->error)
    painter = make_own_painter (model);

  if (painter)
    painter->requested_at = model->requested_at;

  return painter;
}

static void
paint_frame (DappleModel *model, gboolean is_new_picture)
{
  DapplePainter *painter = g_hash_table_lookup (model->painters,
                                                GINT_TO_POINTER (model->shown));

  model->wanted = NULL;
  dapple_worker_request (&model->worker, NULL);

  if (! model->picture)
    {
      set_painter (model, NULL);
      return;
    }

  if (painter)
    dapple_painter_ref (painter);
  else if (! model->error)
    painter = make_painter (model);

  if (painter && ! painter->render_whole)
    {
      set_painter (model, painter);
      keep_painter (model);
      return;
    }

  if (! model->painter || (is_new_picture && model->error))
    set_painter (model, dapple_painter_new (&(DapplePainter) {
                            .source = model->picture->source }));

  model->wanted = painter;
  if (painter)
    dapple_worker_request (
        &model->worker,
        g_memdup2 (&(Work) { .painter = painter }, sizeof (Work)));
}

void
dapple_model_update (DappleModel *model)
{
  gboolean is_tweak = model->is_tweak;
  gboolean is_new_picture;

  if (! model->idle)
    model->requested_at = g_get_monotonic_time ();

  g_clear_error (&model->error);
  g_hash_table_remove_all (model->painters);
  g_clear_pointer (&model->run, dapple_run_unref);
  read_settings (model);

  if (! is_tweak)
    find_frames (model);
  find_guide (model);
  is_new_picture = find_picture (model);
  find_sources (model);
  make_job (model);
  if (! model->error && model->picture && model->picture->error)
    model->error = g_error_copy (model->picture->error);

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->check && ! is_tweak && ! model->error)
      client->hooks->check (model, client->data, &model->error);

  paint_frame (model, is_new_picture);
  g_signal_emit (model, changed_signal, 0);
}

void
dapple_model_queue_update (DappleModel *model)
{
  queue_update (model, NULL);
}

void
dapple_model_flush (DappleModel *model)
{
  if (model->idle)
    dapple_model_update (model);
}

void
dapple_model_reload (DappleModel *model)
{
  model->is_tweak = FALSE;
  dapple_resources_outdate (&model->resources);
  forget_pictures (model);
  dapple_model_update (model);
}

void
dapple_model_show_frame (DappleModel *model, gint number)
{
  g_return_if_fail (number >= 0 && number < model->n_frames);

  model->shown = number;
  if (model->idle)
    return;

  /* Pictures that are no layers have each their own ramps. */
  if (model->n_drawables == 0)
    {
      dapple_model_update (model);
      return;
    }

  paint_frame (model, find_picture (model));
  g_signal_emit (model, changed_signal, 0);
}

DapplePicture *
dapple_model_get_picture (DappleModel *model, gint number)
{
  GimpDrawable *drawable = model->drawables[number];

  if (! g_hash_table_contains (model->pictures, drawable))
    g_hash_table_insert (model->pictures, drawable,
                         dapple_picture_new (drawable, &model->reader));

  return g_hash_table_lookup (model->pictures, drawable);
}

gboolean
dapple_model_has_outcome (const DappleModel *model)
{
  GObjectClass *class = G_OBJECT_GET_CLASS (model->config);

  return g_object_class_find_property (class, "reducer") &&
         (! g_object_class_find_property (class, "output") ||
          dapple_config_has_output (model->config, "new-image"));
}

DappleRect
dapple_model_get_canvas (const DappleModel *model)
{
  if (model->image)
    return (DappleRect) { 0, 0, gimp_image_get_width (model->image),
                          gimp_image_get_height (model->image) };

  return (DappleRect) { 0, 0, model->picture->source.bounds.width,
                        model->picture->source.bounds.height };
}

DappleRun *
dapple_model_new_run (DappleModel *model, DappleJob *job, gint *layer)
{
  gint     shown = MIN (model->shown, (gint) model->sources->len - 1);
  gboolean joins = dapple_job_joins_layers (job);

  *layer = joins ? shown : 0;

  return dapple_run_new (
      job, dapple_model_get_canvas (model),
      &g_array_index (model->sources, DappleSource, shown - *layer),
      joins ? (gint) model->sources->len : 1);
}

gboolean
dapple_model_is_busy (const DappleModel *model)
{
  return model->wanted != NULL;
}

void
dapple_model_watch (DappleModel *model, GCallback func, gpointer data)
{
  g_signal_connect_swapped (model, "changed", func, data);
}

void
dapple_model_set_palette (DappleModel *model, const DapplePalette *palette)
{
  g_autofree gchar *text = dapple_palette_to_hex (palette);

  g_object_set (model->config, "palette", text, NULL);
  dapple_model_update (model);
}

void
dapple_model_set_ramps (DappleModel *model, const gchar *text)
{
  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->take_ramps &&
        client->hooks->take_ramps (model, text, client->data))
      return;

  g_object_set (model->config, "ramps", text, NULL);
}

void
dapple_model_set_usage (DappleModel *model, const DappleUsage *usage)
{
  model->usage = *usage;
  g_signal_emit_by_name (model, "counted");
}
