/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/editor.h"

#include <glib/gi18n-lib.h>

#include "core/sprite/analysis.h"
#include "core/sprite/inking.h"
#include "ui/ramps/edits.h"

typedef struct
{
  DappleJob         *job;
  DapplePainter     *painter;
  DappleMaterialMap *map;
} MapRequest;

G_DEFINE_FINAL_TYPE (DappleRampsEditor, dapple_ramps_editor, G_TYPE_OBJECT)

static void
dapple_ramps_editor_dispose (GObject *object)
{
  DappleRampsEditor *editor = DAPPLE_RAMPS_EDITOR (object);

  dapple_worker_stop (&editor->worker);
  g_clear_pointer (&editor->sampler, dapple_sampler_unref);
  g_clear_pointer (&editor->map, dapple_material_map_free);

  G_OBJECT_CLASS (dapple_ramps_editor_parent_class)->dispose (object);
}

static void
dapple_ramps_editor_class_init (DappleRampsEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dapple_ramps_editor_dispose;

  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 0);
}

static void
dapple_ramps_editor_init (DappleRampsEditor *editor)
{
  editor->step = editor->lit = editor->pointed = -1;
}

void
dapple_ramps_editor_watch (DappleRampsEditor *editor,
                           GCallback          func,
                           gpointer           data)
{
  g_signal_connect_swapped (editor, "changed", func, data);
}

void
dapple_ramps_editor_announce (DappleRampsEditor *editor)
{
  gint count = editor->ramps.count;

  if (count > 0)
    {
      editor->material = MIN (editor->material, count - 1);
      editor->step = MIN (
          editor->step, editor->ramps.materials[editor->material].n_steps - 1);
    }

  editor->is_joining &= count > 1;
  g_signal_emit_by_name (editor, "changed");
}

static void
request_free (gpointer data)
{
  MapRequest *request = data;

  dapple_job_unref (request->job);
  dapple_painter_unref (request->painter);
  g_clear_pointer (&request->map, dapple_material_map_free);
  g_free (request);
}

static void
work_out_map (gpointer data, GCancellable *cancellable)
{
  MapRequest *request = data;

  request->map = dapple_material_map_new (request->job, request->painter,
                                          cancellable);
}

static void
take_map (gpointer owner, gpointer request)
{
  DappleRampsEditor *editor = owner;

  g_clear_pointer (&editor->map, dapple_material_map_free);
  editor->map = g_steal_pointer (&((MapRequest *) request)->map);
  request_free (request);
  dapple_ramps_editor_announce (editor);
}

static void
request_map (DappleRampsEditor *editor, const DappleModel *model)
{
  MapRequest *request;

  if (editor->ramps.count == 0 || ! model->painter)
    return;

  request = g_new0 (MapRequest, 1);
  request->job = dapple_job_ref (model->job);
  request->painter = dapple_painter_ref (model->painter);
  dapple_worker_request (&editor->worker, request);
}

static void
read_model (DappleRampsEditor *editor, const DappleModel *model)
{
  editor->ramps.count = 0;

  /* A job that is left from before an error would overwrite what was typed. */
  if (model->job &&
      dapple_job_get_settings (model->job)->mapping == DAPPLE_MAPPING_SPRITE &&
      g_str_equal (dapple_job_get_settings (model->asked)->ramps,
                   model->settings.ramps))
    {
      editor->ramps = *dapple_plan_get_ramps (dapple_job_get_plan (model->job));
      editor->palette =
          *dapple_plan_get_usable (dapple_job_get_plan (model->job));
    }

  dapple_ramps_editor_announce (editor);
}

DappleRampsEditor *
dapple_ramps_editor_new (DappleModel *model)
{
  DappleRampsEditor *editor = g_object_new (dapple_ramps_editor_get_type (),
                                            NULL);

  editor->model = model;
  editor->worker = (DappleWorker) { work_out_map, take_map, request_free,
                                    .owner = editor };
  dapple_model_watch (model, G_CALLBACK (read_model), editor);

  /* By then the settings rest, and the preview no longer needs the CPU. */
  g_signal_connect_swapped (model, "counted", G_CALLBACK (request_map), editor);

  return editor;
}

/* It lasts until the next call. */
static DappleRampsInput
get_input (DappleRampsEditor *editor)
{
  const DappleSettings *settings = dapple_job_get_settings (editor->model->job);

  g_clear_pointer (&editor->sampler, dapple_sampler_unref);
  editor->sampler = dapple_survey_get_sampler (editor->model->survey, settings);

  return (DappleRampsInput) { editor->sampler, &editor->palette, settings };
}

DappleSpriteMaterial *
dapple_ramps_editor_get_material (DappleRampsEditor *editor)
{
  return editor->ramps.count > 0 ? &editor->ramps.materials[editor->material] :
                                   NULL;
}

static void
write_text (DappleRampsEditor *editor, const gchar *text)
{
  editor->notice = NULL;
  editor->is_joining = FALSE;
  dapple_model_set_ramps (editor->model, text);
  dapple_model_update (editor->model);
}

void
dapple_ramps_editor_commit (DappleRampsEditor *editor)
{
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  g_autofree gchar     *text = NULL;

  if (material->n_lines > 0)
    dapple_sprite_material_choose_lines (material, &editor->palette);

  text = dapple_ramps_to_text (&editor->ramps);
  write_text (editor, text);
}

static void
tell (DappleRampsEditor *editor, const gchar *notice)
{
  editor->notice = notice;
  dapple_ramps_editor_announce (editor);
}

static void
join (DappleRampsEditor *editor, gint other)
{
  DappleRampsInput input = get_input (editor);

  dapple_ramps_join (&editor->ramps, editor->material, other, &input);
  editor->material -= other < editor->material;
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_choose (DappleRampsEditor *editor, gint material)
{
  if (material >= editor->ramps.count)
    return;

  /* The guide would part its materials again. */
  editor->is_joining &= ! editor->ramps.materials[material].has_guide &&
                        ! dapple_ramps_editor_get_material (editor)->has_guide;
  if (editor->is_joining && material != editor->material)
    {
      join (editor, material);
      return;
    }

  editor->step = -1;
  editor->material = material;
  tell (editor, NULL);
  g_signal_emit_by_name (editor, "chosen");
}

void
dapple_ramps_editor_recolor (DappleRampsEditor *editor, DappleColor color)
{
  DappleRampsInput input = get_input (editor);

  if (editor->step < 0)
    dapple_ramps_recolor (&editor->ramps, editor->material, color, &input);
  else
    dapple_sprite_material_set_step (dapple_ramps_editor_get_material (editor),
                                     editor->step, color);

  dapple_ramps_editor_commit (editor);
}

gint
dapple_ramps_editor_get_step (DappleRampsEditor *editor)
{
  return editor->step < 0 ?
             dapple_ramps_editor_get_material (editor)->n_steps / 2 :
             editor->step;
}

/* With the next lighter step, or else a darker one, or else any near colour. */
void
dapple_ramps_editor_mix_step (DappleRampsEditor *editor)
{
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  gint        step = editor->step = dapple_ramps_editor_get_step (editor);
  gint        entry = dapple_sprite_material_suggest_step (material, step,
                                                           &editor->palette);
  DappleColor other = editor->palette.colors[MAX (entry, 0)];

  if (material->mixes[step].quarters)
    other = material->mixes[step].color;
  else if (material->n_steps > 1)
    other = material->ramp[step + 1 < material->n_steps ? step + 1 : step - 1];

  dapple_sprite_material_mix_step (material, step, other);
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_add_step (DappleRampsEditor *editor)
{
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  gint                  entry = dapple_sprite_material_suggest_step (
      material, dapple_ramps_editor_get_step (editor), &editor->palette);

  if (entry < 0)
    {
      tell (editor, _("The ramp has every colour of the palette."));
      return;
    }

  editor->step =
      dapple_sprite_material_add_step (material, editor->palette.colors[entry]);
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_remove_step (DappleRampsEditor *editor)
{
  dapple_sprite_material_remove_step (dapple_ramps_editor_get_material (editor),
                                      dapple_ramps_editor_get_step (editor));
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_try_next (DappleRampsEditor *editor)
{
  DappleRampsInput input = get_input (editor);

  dapple_ramps_try_next (&editor->ramps, editor->material, &input);
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_split (DappleRampsEditor *editor)
{
  DappleRampsInput input = get_input (editor);

  if (dapple_ramps_split (&editor->ramps, editor->material, &input))
    dapple_ramps_editor_commit (editor);
  else if (editor->ramps.count == DAPPLE_MAX_SPRITE_MATERIALS)
    tell (editor, _("There is no room for another material. Join two first."));
  else
    tell (
        editor,
        _("Colour cannot part this material. Select a part of the image, and make a guide of it."));
}

void
dapple_ramps_editor_find_again (DappleRampsEditor *editor)
{
  write_text (editor, "");
}
