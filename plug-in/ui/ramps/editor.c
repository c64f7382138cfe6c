/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/editor.h"

#include <glib/gi18n-lib.h>

#include "core/sprite/analysis.h"
#include "core/sprite/shade.h"
#include "ui/ramps/edits.h"

G_DEFINE_FINAL_TYPE (DappleRampsEditor, dapple_ramps_editor, G_TYPE_OBJECT)

static void
dapple_ramps_editor_dispose (GObject *object)
{
  DappleRampsEditor *editor = DAPPLE_RAMPS_EDITOR (object);

  dapple_worker_stop (&editor->worker);
  g_clear_pointer (&editor->map, dapple_material_map_free);
  g_clear_pointer (&editor->next_map, dapple_material_map_free);
  g_clear_pointer (&editor->map_plan, dapple_plan_unref);
  dapple_source_clear (&editor->map_source);
  g_clear_pointer (&editor->plan, dapple_plan_unref);
  g_clear_pointer (&editor->survey, dapple_sampler_unref);
  dapple_findings_clear (&editor->resized);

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
                           gpointer           widget)
{
  g_signal_connect_object (editor, "changed", func, widget, G_CONNECT_SWAPPED);
}

void
dapple_ramps_editor_announce (DappleRampsEditor *editor)
{
  gint count = editor->ramps.count;

  if (count > 0)
    {
      gint n_steps;

      editor->material = MIN (editor->material, count - 1);
      n_steps = editor->ramps.materials[editor->material].n_steps;
      editor->step = editor->step < 0 ? n_steps / 2 :
                                        MIN (editor->step, n_steps - 1);
    }

  editor->is_joining &= count > 1;
  g_signal_emit_by_name (editor, "changed");
}

static void
work_out_map (gpointer data, GCancellable *cancellable)
{
  DappleRampsEditor *editor = data;

  editor->next_map = dapple_material_map_new (editor->map_plan,
                                              &editor->map_source, cancellable);
}

static void update_map (DappleRampsEditor *editor);

static void
take_map (gpointer data)
{
  DappleRampsEditor *editor = data;

  g_clear_pointer (&editor->map, dapple_material_map_free);
  editor->map = g_steal_pointer (&editor->next_map);
  update_map (editor);
  dapple_ramps_editor_announce (editor);
}

static gboolean
map_alike (const DapplePlan *a, const DapplePlan *b)
{
  const DappleSettings *first = dapple_plan_get_settings (a);
  const DappleSettings *second = dapple_plan_get_settings (b);

  return g_str_equal (first->ramps, second->ramps) &&
         first->pixel_size == second->pixel_size &&
         first->cell_width == second->cell_width &&
         first->cell_height == second->cell_height &&
         dapple_arguments_agree (dapple_settings_table,
                                 DAPPLE_ADJUSTS_TONE | DAPPLE_ADDS_STEP, first,
                                 second);
}

/* One that is being worked out is finished first, and this is then called
 * again.
 */
static void
update_map (DappleRampsEditor *editor)
{
  const DappleModel     *model = editor->model;
  g_autoptr (DapplePlan) plan = NULL;
  DappleSource           source;

  if (editor->ramps.count == 0 || ! model->painter ||
      dapple_worker_is_busy (&editor->worker))
    return;

  source = model->painter->source;
  plan = dapple_plan_new_for_material_map (editor->plan);
  if (! plan || (source.pixels == editor->map_source.pixels &&
                 map_alike (plan, editor->map_plan)))
    return;

  /* The selection is of the picture before it changed its size. */
  if (model->painter->result.before)
    source.selection = NULL;

  g_clear_pointer (&editor->map_plan, dapple_plan_unref);
  editor->map_plan = g_steal_pointer (&plan);
  g_set_object (&editor->map_source.pixels, source.pixels);
  g_set_object (&editor->map_source.selection, source.selection);
  editor->map_source = source;
  dapple_worker_start (&editor->worker, work_out_map, take_map, editor);
}

/* A picture that changes its size is analysed afterwards. */
static void
read_plan (DappleRampsEditor *editor)
{
  DappleModel *model = editor->model;
  gboolean     is_resized = model->painter && model->painter->result.before;
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE,
                                            sizeof (DappleSource));

  if (is_resized)
    g_array_append_vals (
        sources,
        &(DappleSource) { .pixels = model->painter->source.pixels,
                          .bounds = model->painter->source.bounds },
        1);

  g_clear_pointer (&editor->plan, dapple_plan_unref);
  editor->plan = is_resized ? dapple_findings_analyse (
                                  &editor->resized, model->bare_plan, sources) :
                              dapple_plan_ref (model->plan);

  g_clear_pointer (&editor->survey, dapple_sampler_unref);
  editor->survey = dapple_sampler_ref (is_resized ? editor->resized.survey :
                                                    model->findings.survey);
  editor->ramps = *dapple_plan_get_ramps (editor->plan);
  editor->palette = *dapple_plan_get_usable (editor->plan);
}

static void
read_model (DappleRampsEditor *editor)
{
  const DappleModel *model = editor->model;

  /* A plan that is left from before an error would overwrite what was typed. */
  if (model->plan && dapple_plan_wants_survey (model->plan) &&
      g_str_equal (dapple_plan_get_settings (model->bare_plan)->ramps,
                   model->settings.ramps) &&
      model->settings.mapping == DAPPLE_MAPPING_SPRITE)
    read_plan (editor);
  else
    editor->ramps.count = 0;

  update_map (editor);
  dapple_ramps_editor_announce (editor);
}

DappleRampsEditor *
dapple_ramps_editor_new (DappleModel *model)
{
  DappleRampsEditor *editor = g_object_new (dapple_ramps_editor_get_type (),
                                            NULL);

  editor->model = model;
  dapple_model_watch (model, G_CALLBACK (read_model), editor);

  return editor;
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
  g_object_set (editor->model->config, "ramps", text, NULL);
  dapple_model_update (editor->model);
}

void
dapple_ramps_editor_commit (DappleRampsEditor *editor)
{
  g_autofree gchar *text = dapple_ramps_to_text (&editor->ramps);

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
  dapple_ramps_join (
      &editor->ramps, editor->material, other,
      &(DappleRampsInput) { editor->survey, &editor->palette,
                            dapple_plan_get_settings (editor->plan) });
  editor->material -= other < editor->material;
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_choose (DappleRampsEditor *editor, gint material, gint step)
{
  if (material >= editor->ramps.count)
    return;

  if (editor->is_joining && material != editor->material)
    {
      join (editor, material);
      return;
    }

  if (step >= 0 || material != editor->material)
    editor->step = step;
  editor->material = material;
  tell (editor, NULL);
  g_signal_emit_by_name (editor, "chosen");
}

void
dapple_ramps_editor_add_step (DappleRampsEditor *editor)
{
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  gint entry = dapple_sprite_material_suggest_step (material, editor->step,
                                                    &editor->palette);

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
                                      editor->step);
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_try_next (DappleRampsEditor *editor)
{
  dapple_ramps_try_next (
      &editor->ramps, editor->material,
      &(DappleRampsInput) { editor->survey, &editor->palette,
                            dapple_plan_get_settings (editor->plan) });
  dapple_ramps_editor_commit (editor);
}

void
dapple_ramps_editor_split (DappleRampsEditor *editor)
{
  if (dapple_ramps_split (
          &editor->ramps, editor->material,
          &(DappleRampsInput) { editor->survey, &editor->palette,
                                dapple_plan_get_settings (editor->plan) }))
    dapple_ramps_editor_commit (editor);
  else if (editor->ramps.count == DAPPLE_MAX_SPRITE_MATERIALS)
    tell (editor, _("There is no room for another material. Join two first."));
  else
    tell (
        editor,
        _("Colour cannot part this material. Select a part of the image instead."));
}

void
dapple_ramps_editor_find_again (DappleRampsEditor *editor)
{
  write_text (editor, "");
}

void
dapple_sprite_material_draw_shading (const DappleSpriteMaterial *material,
                                     cairo_t                    *cr,
                                     GdkRectangle                place,
                                     gfloat                      low,
                                     gfloat                      high)
{
  cairo_pattern_t *shading =
      cairo_pattern_create_linear (place.x, 0, place.x + place.width, 0);

  for (gint i = 0; i < material->n_colors; i++)
    {
      DappleColor color = material->colors[i];

      cairo_pattern_add_color_stop_rgb (
          shading, (dapple_color_to_shade (color)[0] - low) / (high - low),
          color.r / 255.0, color.g / 255.0, color.b / 255.0);
    }

  cairo_set_source (cr, shading);
  gdk_cairo_rectangle (cr, &place);
  cairo_fill (cr);
  cairo_pattern_destroy (shading);
}

/* White in black, to show on any colour. */
void
dapple_draw_swatch_frame (cairo_t *cr, GdkRectangle place, gboolean has_focus)
{
  gint n_lines = has_focus ? 3 : 2;

  cairo_set_line_width (cr, 1);

  for (gint i = 0; i < n_lines; i++)
    {
      gdouble ink = i + 1 < n_lines;

      cairo_set_source_rgb (cr, ink, ink, ink);
      cairo_rectangle (cr, place.x + i + 0.5, place.y + i + 0.5,
                       place.width - 2 * i - 1, place.height - 2 * i - 1);
      cairo_stroke (cr);
    }
}
