/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model.h"

#include "image/arguments.h"
#include "image/drawable.h"
#include "lookup/lookup.h"

G_DEFINE_FINAL_TYPE (DappleModel, dapple_model, G_TYPE_OBJECT)

static guint changed_signal;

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
  g_clear_handle_id (&DAPPLE_MODEL (object)->idle, g_source_remove);

  G_OBJECT_CLASS (dapple_model_parent_class)->dispose (object);
}

static void
dapple_model_finalize (GObject *object)
{
  DappleModel *model = DAPPLE_MODEL (object);

  g_clear_error (&model->error);
  g_clear_pointer (&model->plan, dapple_plan_unref);
  g_clear_pointer (&model->painter, dapple_painter_unref);
  g_clear_pointer (&model->picture, dapple_picture_free);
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
}

static void
dapple_model_init (DappleModel *model)
{
  dapple_settings_init (&model->settings);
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
  gboolean is_number = G_IS_PARAM_SPEC_DOUBLE (changed) ||
                       G_IS_PARAM_SPEC_INT (changed);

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
dapple_model_set_prepare_func (DappleModel      *model,
                               DapplePrepareFunc prepare,
                               gpointer          data)
{
  model->prepare = prepare;
  model->prepare_data = data;
}

static DapplePlan *
make_plan (DappleModel *model)
{
  if (! dapple_lookup_resources (&model->settings, &model->resources,
                                 &model->error))
    return NULL;

  return dapple_plan_new (&model->settings, &model->resources, &model->error);
}

/* Returns whether the picture is another one now. */
static gboolean
load_picture (DappleModel *model, DappleReadFunc read)
{
  GimpDrawable *drawable = model->drawables[model->shown];

  if (! drawable || (model->picture && model->picture->drawable == drawable &&
                     model->picture->read == read))
    return FALSE;

  g_clear_pointer (&model->picture, dapple_picture_free);
  model->picture = dapple_picture_new (drawable, read);

  return TRUE;
}

/* Takes over @drawables. The one that was shown stays, if it is among them. */
static void
take_drawables (DappleModel *model, GimpDrawable **drawables)
{
  GimpDrawable *shown = model->drawables[model->shown];

  g_free (model->drawables);
  model->drawables = drawables;
  model->shown = 0;

  for (model->n_drawables = 0; drawables[model->n_drawables];
       model->n_drawables++)
    if (drawables[model->n_drawables] == shown)
      model->shown = model->n_drawables;
}

/* Takes over the draft's renderer. With no draft, it paints the original. */
static void
replace_painter (DappleModel *model, DappleDraft *draft)
{
  DapplePainter painter = { .source = model->picture->source,
                            .requested_at = model->requested_at };

  dapple_drawable_get_corner (model->picture->drawable, model->settings.anchor,
                              &painter.source.corner_x,
                              &painter.source.corner_y);

  if (draft)
    {
      gboolean is_own = draft->render != NULL;

      painter.render = is_own ? draft->render : dapple_render;
      painter.renderer = is_own ? g_steal_pointer (&draft->renderer) :
                                  dapple_plan_ref (draft->plan);
      painter.free_renderer = is_own ? draft->free_renderer :
                                       (GDestroyNotify) dapple_plan_unref;
      painter.is_sequential = dapple_plan_get_diffusion (draft->plan) != NULL;
    }

  g_clear_pointer (&model->painter, dapple_painter_unref);
  model->painter = dapple_painter_new (&painter);
}

void
dapple_model_update (DappleModel *model)
{
  DappleDraft draft = {
    .config = model->config,
    .image = model->image,
    .settings = &model->settings,
    .resources = &model->resources,
    .is_tweak = model->is_tweak,
    .read = dapple_source_init_from_drawable,
  };
  gboolean is_new_picture;

  if (! model->idle)
    model->requested_at = g_get_monotonic_time ();

  g_clear_handle_id (&model->idle, g_source_remove);
  model->is_tweak = FALSE;
  g_clear_error (&model->error);
  dapple_settings_clear (&model->settings);
  dapple_settings_init_from_config (&model->settings, model->config);

  draft.plan = make_plan (model);
  draft.drawables = copy_drawables (
      draft.plan && ! draft.is_tweak ? model->given : model->drawables);

  if (draft.plan)
    {
      if (model->prepare)
        model->prepare (&draft, model->prepare_data, &model->error);

      g_clear_pointer (&model->plan, dapple_plan_unref);
      model->plan = draft.plan;
    }
  else if (model->picture)
    {
      draft.read = model->picture->read;
    }

  take_drawables (model, draft.drawables);
  is_new_picture = load_picture (model, draft.read);

  if (model->picture && (! model->error || is_new_picture))
    replace_painter (model, model->error ? NULL : &draft);
  if (draft.renderer && draft.free_renderer)
    draft.free_renderer (draft.renderer);

  g_signal_emit (model, changed_signal, 0);
}

void
dapple_model_queue_update (DappleModel *model)
{
  queue_update (model, NULL);
}

void
dapple_model_reload (DappleModel *model)
{
  model->is_tweak = FALSE;
  dapple_resources_outdate (&model->resources);
  g_clear_pointer (&model->picture, dapple_picture_free);
  dapple_model_update (model);
}

void
dapple_model_show_drawable (DappleModel *model, gint number)
{
  g_return_if_fail (number >= 0 && number < model->n_drawables);

  model->shown = number;
  dapple_model_queue_update (model);
}

void
dapple_model_watch (DappleModel *model, GCallback func, gpointer widget)
{
  g_signal_connect_object (model, "changed", func, widget, G_CONNECT_SWAPPED);
}

const Babl *
dapple_model_get_space (const DappleModel *model)
{
  if (! model->picture || gimp_image_get_base_type (model->image) == GIMP_GRAY)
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
