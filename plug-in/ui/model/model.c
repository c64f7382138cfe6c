/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/model.h"

#include "image/arguments.h"
#include "image/drawable.h"
#include "lookup/lookup.h"
#include "ui/ramps/automatic.h"

G_DEFINE_FINAL_TYPE (DappleModel, dapple_model, G_TYPE_OBJECT)

typedef struct
{
  const DappleHooks *hooks;
  gpointer           data;
} Client;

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
  g_clear_pointer (&model->plan, dapple_plan_unref);
  g_clear_pointer (&model->bare_plan, dapple_plan_unref);
  dapple_findings_clear (&model->findings);
  dapple_ramps_memory_clear (&model->ramps_memory);
  g_clear_pointer (&model->painter, dapple_painter_unref);
  g_clear_pointer (&model->wanted, dapple_painter_unref);
  g_clear_pointer (&model->in_hand, dapple_painter_unref);
  g_clear_pointer (&model->finished, dapple_painter_unref);
  g_clear_error (&model->failure);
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
dapple_model_init (DappleModel *model)
{
  dapple_settings_init (&model->settings);
  model->automatic = DAPPLE_MAPPING_AUTO;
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
                                                model->plan && ! model->error);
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
    if (client->hooks->get_reader && ! read)
      read = client->hooks->get_reader (model, client->data);
  if (read != model->read)
    forget_pictures (model);
  model->read = read;

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->count_frames && ! n_frames)
      n_frames = client->hooks->count_frames (model, client->data);
  model->n_frames = n_frames ? n_frames : model->n_drawables;
  model->shown = MAX (MIN (model->shown, model->n_frames - 1), 0);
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

/* What the hooks write is part of this update, and needs none of its own. */
static void
amend_config (DappleModel *model)
{
  gint64 requested_at = model->requested_at;

  model->is_amending = TRUE;
  dapple_model_amend_automatic (model);
  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->amend)
      client->hooks->amend (model, client->data);
  model->is_amending = FALSE;

  if (model->idle)
    read_settings (model);
  model->requested_at = requested_at;
}

GArray *
dapple_model_list_sources (DappleModel *model, gint limit)
{
  GArray *sources = g_array_new (FALSE, FALSE, sizeof (DappleSource));
  gint    count = MIN (model->n_drawables, limit);

  for (gint i = 0; i < count; i++)
    g_array_append_vals (
        sources,
        &dapple_model_get_picture (model, i * model->n_drawables / count)
             ->source,
        1);

  if (model->n_drawables == 0 && model->picture)
    g_array_append_vals (sources, &model->picture->source, 1);

  return sources;
}

static DapplePlan *
analyse (DappleModel *model, DapplePlan *plan)
{
  g_autoptr (GArray) sources = dapple_model_list_sources (
      model, dapple_plan_wants_survey (plan) ? G_MAXINT : 0);

  return dapple_findings_analyse (&model->findings, plan, sources);
}

static void
make_plan (DappleModel *model)
{
  g_auto (DappleSettings) settings = { 0 };
  DapplePlan             *plan;

  if (! dapple_lookup_resources (&model->settings, &model->resources,
                                 &model->error))
    return;

  amend_config (model);
  dapple_settings_init_copy (&settings, &model->settings);
  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->adjust)
      client->hooks->adjust (model, &settings, client->data);

  plan = dapple_plan_new (&settings, &model->resources, &model->error);
  if (! plan)
    return;

  g_clear_pointer (&model->plan, dapple_plan_unref);
  g_clear_pointer (&model->bare_plan, dapple_plan_unref);
  model->plan = analyse (model, plan);
  model->bare_plan = plan;
}

static DapplePainter *
make_painter (DappleModel *model)
{
  DappleSource   source = model->picture->source;
  DapplePainter *painter = NULL;

  if (model->picture->drawable)
    dapple_drawable_get_corner (model->picture->drawable,
                                model->settings.anchor, &source.corner_x,
                                &source.corner_y);

  for (Client *client = first_client (model); client->hooks; client++)
    if (client->hooks->make_painter && ! painter && ! model->error)
      painter = client->hooks->make_painter (model, &source, client->data,
                                             &model->error);

  if (! painter && ! model->error)
    painter = dapple_painter_new (&(DapplePainter) {
        .source = source,
        .render = dapple_render,
        .renderer = dapple_plan_ref (model->plan),
        .free_renderer = (GDestroyNotify) dapple_plan_unref,
        .is_sequential = dapple_plan_get_reach (model->plan).rows_above,
    });

  if (painter)
    painter->requested_at = model->requested_at;

  return painter;
}

/* Takes over @painter. */
static void
set_painter (DappleModel *model, DapplePainter *painter)
{
  g_clear_pointer (&model->painter, dapple_painter_unref);
  model->painter = painter;
}

static void
keep_painter (DappleModel *model)
{
  g_hash_table_insert (model->painters, GINT_TO_POINTER (model->shown),
                       dapple_painter_ref (model->painter));
}

static void
work_out (gpointer data, GCancellable *cancellable)
{
  DappleModel *model = data;

  model->finished = dapple_painter_finish (model->in_hand, cancellable,
                                           &model->failure);
}

static void take_work (gpointer data);

static void
start_work (DappleModel *model)
{
  if (! model->wanted || model->in_hand)
    return;

  model->in_hand = dapple_painter_ref (model->wanted);
  dapple_worker_start (&model->worker, work_out, take_work, model);
}

/* An outdated result is shown too while the next is worked out, or a moving
 * slider would starve the preview.
 */
static void
take_work (gpointer data)
{
  DappleModel              *model = data;
  g_autoptr (DapplePainter) done = g_steal_pointer (&model->in_hand);
  g_autoptr (DapplePainter) finished = g_steal_pointer (&model->finished);
  g_autoptr (GError)        failure = g_steal_pointer (&model->failure);

  if (finished && model->wanted)
    set_painter (model, dapple_painter_ref (finished));

  if (done == model->wanted)
    {
      g_clear_pointer (&model->wanted, dapple_painter_unref);
      if (finished)
        keep_painter (model);
      else if (! model->error)
        model->error = g_steal_pointer (&failure);
    }

  start_work (model);
  g_signal_emit (model, changed_signal, 0);
}

static void
paint_frame (DappleModel *model, gboolean is_new_picture)
{
  DapplePainter *painter = g_hash_table_lookup (model->painters,
                                                GINT_TO_POINTER (model->shown));

  g_clear_pointer (&model->wanted, dapple_painter_unref);
  dapple_worker_cancel (&model->worker);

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
  start_work (model);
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
  read_settings (model);

  if (! is_tweak)
    find_frames (model);
  is_new_picture = find_picture (model);
  make_plan (model);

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
    g_hash_table_insert (
        model->pictures, drawable,
        dapple_picture_new (drawable, model->read ?
                                          model->read :
                                          dapple_source_init_from_drawable));

  return g_hash_table_lookup (model->pictures, drawable);
}

gboolean
dapple_model_is_busy (const DappleModel *model)
{
  return model->wanted != NULL;
}

void
dapple_model_watch (DappleModel *model, GCallback func, gpointer widget)
{
  g_signal_connect_object (model, "changed", func, widget, G_CONNECT_SWAPPED);
}

const Babl *
dapple_model_get_space (const DappleModel *model)
{
  if (! model->picture || ! model->image ||
      gimp_image_get_base_type (model->image) == GIMP_GRAY)
    return NULL;

  return babl_format_get_space (
      gegl_buffer_get_format (model->picture->source.pixels));
}

void
dapple_model_set_palette (DappleModel *model, const DapplePalette *palette)
{
  g_autofree gchar *text = dapple_palette_to_hex (palette);

  g_object_set (model->config, "palette", text, NULL);
  dapple_model_update (model);
}

void
dapple_model_set_usage (DappleModel *model, const DappleUsage *usage)
{
  model->usage = *usage;
  g_signal_emit_by_name (model, "counted");
}
