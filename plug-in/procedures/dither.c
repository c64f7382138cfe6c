/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/effect/effect.h"
#include "image/effect/stack.h"
#include "image/effect/stored.h"
#include "image/guide.h"
#include "image/output.h"
#include "image/room.h"
#include "lookup/lookup.h"
#include "lookup/profile.h"
#include "lookup/start.h"
#include "procedures/new-image.h"
#include "procedures/procedure.h"
#include "ui/dialog.h"
#include "ui/model/automatic.h"

/* In the order of DappleOutput. */
static const DappleChoice outputs[] = {
  { "pixels", N_("Change the pixels") }, { "new-layer", N_("New layer") },
  { "effect", N_("Layer effect") },      { "indexed", N_("Indexed image") },
  { "new-image", N_("New image") },      { NULL, NULL },
};

static const DappleArgument arguments[] = {
  {
      .name = "output",
      .label = N_("O_utput"),
      .help = N_("Where the result goes"),
      .kind = DAPPLE_KIND_CHOICE,
      .choices = outputs,
  },
  {
      .name = "all-layers",
      .label = N_("All layers"),
      .help = N_("Dither every layer, such as the frames of an animation"),
      .kind = DAPPLE_KIND_BOOLEAN,
      .flags = DAPPLE_DIALOG_ONLY,
  },
  { 0 },
};

static DappleOutput
get_output (GimpProcedureConfig *config)
{
  return gimp_procedure_config_get_choice_id (config, "output");
}

static gboolean
takes_all_layers (GimpProcedureConfig *config)
{
  gboolean is_asked;

  g_object_get (config, "all-layers", &is_asked, NULL);

  return is_asked || get_output (config) == DAPPLE_OUTPUT_INDEXED;
}

/* In an indexed image, another layer's own effect has settled its colours. */
static gboolean
is_taken (GimpProcedureConfig *config,
          GimpDrawable        *layer,
          GimpDrawable       **given)
{
  GimpDrawableFilter *effect = dapple_stack_get_ours (layer);

  if (gimp_item_is_group (GIMP_ITEM (layer)) ||
      dapple_item_is_guide (GIMP_ITEM (layer)) ||
      layer == dapple_config_get_guide (config))
    return FALSE;

  return get_output (config) != DAPPLE_OUTPUT_INDEXED || ! effect ||
         ! gimp_drawable_filter_get_visible (effect) ||
         dapple_drawable_is_among (layer, given);
}

/* The layers from the bottom up, for g_free(), if `all-layers` or an indexed
 * image takes more than those @given. Otherwise NULL.
 */
static GimpDrawable **
list_all (GimpProcedureConfig *config, GimpImage *image, GimpDrawable **given)
{
  GPtrArray *layers;

  if (! takes_all_layers (config))
    return NULL;

  layers = dapple_image_list_layers (image);
  for (guint i = layers->len; i-- > 0;)
    if (! is_taken (config, layers->pdata[i], given))
      g_ptr_array_remove_index (layers, i);
  g_ptr_array_add (layers, NULL);

  return (GimpDrawable **) g_ptr_array_free (layers, FALSE);
}

/* Whether nothing that shows is left as it was. */
static gboolean
changes_whole_picture (DappleOutput   output,
                       GimpImage     *image,
                       GimpDrawable **drawables)
{
  g_autoptr (GPtrArray) rest = dapple_image_list_layers (image);

  if (output != DAPPLE_OUTPUT_PIXELS || ! gimp_selection_is_empty (image))
    return output == DAPPLE_OUTPUT_INDEXED;

  for (gsize i = 0; drawables[i]; i++)
    if (! g_ptr_array_remove (rest, drawables[i]))
      return FALSE;

  for (guint i = 0; i < rest->len; i++)
    if (gimp_item_get_visible (rest->pdata[i]) &&
        ! gimp_item_is_group (rest->pdata[i]) &&
        ! dapple_item_is_guide (rest->pdata[i]))
      return FALSE;

  return TRUE;
}

static gboolean
converts_to_srgb (const DappleTarget *target)
{
  return dapple_image_has_other_profile (target->image) &&
         changes_whole_picture (target->output, target->image,
                                target->drawables);
}

static GimpDrawable **
choose_layers (DappleModel *model, DappleIntent *intent, gpointer given)
{
  GimpDrawable **all = list_all (model->config, model->image, given);
  DappleTarget   target = { get_output (model->config), model->image,
                            .drawables = all ? all : given };

  intent->reading =
      dapple_target_get_reader (&target, &model->settings).reading;
  intent->has_outcome = target.output == DAPPLE_OUTPUT_NEW_IMAGE;
  intent->has_hard_alpha = target.output == DAPPLE_OUTPUT_INDEXED;
  intent->converts_to_srgb = converts_to_srgb (&target);

  return all;
}

static gboolean
check (DappleModel *model, gpointer data G_GNUC_UNUSED, GError **error)
{
  DappleTarget target = { get_output (model->config), model->image,
                          .drawables = model->drawables };

  if (model->intent.has_outcome)
    return dapple_check_cell_frames (model->config, model->drawables, error);

  return dapple_target_check (&target, model->job, error) ||
         dapple_blame (error, "output");
}

static const DappleHooks hooks = { .choose_layers = choose_layers,
                                   .check = check };

static void
show_all_layers (GtkWidget *row, const DappleModel *model)
{
  g_autofree GimpLayer **top = gimp_image_get_layers (model->image);

  dapple_widget_set_shown (
      row,
      get_output (model->config) != DAPPLE_OUTPUT_INDEXED &&
          (takes_all_layers (model->config) ||
           (top[0] && (top[1] || gimp_item_is_group (GIMP_ITEM (top[0]))))));
}

/* Only a new image has a size, a machine or frames, so asking for one of those
 * chooses that output.
 */
static void
follow_output (GimpProcedureConfig *config, const GParamSpec *changed)
{
  const gchar              *name = changed ? changed->name : "output";
  g_auto (DappleJobOptions) options = { 0 };

  if (get_output (config) == DAPPLE_OUTPUT_NEW_IMAGE)
    return;

  dapple_job_options_init_from_config (&options, config);
  if (g_str_equal (name, "output"))
    g_object_set (config, "cells-as-frames", FALSE, NULL);
  else if ((dapple_arguments_find (dapple_size_table, name) &&
            dapple_size_may_change (&options.size)) ||
           (g_str_equal (name, "machine") &&
            options.machine.machine != DAPPLE_MACHINE_NONE) ||
           (g_str_equal (name, "cells-as-frames") &&
            dapple_config_has_cell_frames (config)))
    g_object_set (config, "output", "new-image", NULL);
}

static gboolean
start_from_effect (GimpProcedureConfig *config, GimpDrawable *drawable)
{
  gboolean has_effect = dapple_config_start_from_effect (config, drawable);

  /* A group can take nothing else. */
  if (has_effect || gimp_item_is_group (GIMP_ITEM (drawable)))
    g_object_set (config, "output", "effect", "all-layers", FALSE, NULL);

  return has_effect;
}

static gboolean
has_lost_effect (const DappleModel *model)
{
  return model->n_drawables == 1 && dapple_effect_is_lost (model->drawables[0]);
}

static void
restore_effect (DappleDialog *dialog)
{
  DappleModel       *model = dialog->model;
  g_autoptr (GError) error = NULL;

  if (! dapple_effect_restore (model->drawables[0], &error))
    {
      dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_ERROR,
                         error->message);
      return;
    }

  gimp_displays_flush ();
  start_from_effect (model->config, model->drawables[0]);
  dapple_model_reload (model);
}

static const DappleHint lost_effect[] = {
  { .text = N_(
        "This layer once had a Dapple effect. GIMP drops one from a file that is saved without Dapple."),
    .applies = has_lost_effect,
    .remedy = N_("Bring It Back"),
    .mend = restore_effect },
  { 0 },
};

/* Returns FALSE if the user cancels. Otherwise it sets the mapping that was
 * @shown.
 */
static gboolean
ask (const DappleCall *call, DappleMapping *shown)
{
  GimpDrawable *first = call->drawables ? call->drawables[0] : NULL;
  gboolean      has_effect = first && start_from_effect (call->config, first);
  gboolean      is_result = first && ! has_effect &&
                       dapple_config_start_from_result (call->config, first);
  DappleDialog *dialog;
  DappleRow    *output;
  gboolean      accepted;

  if (is_result)
    g_object_set (call->config, "output", "pixels", NULL);

  dialog = dapple_dialog_new (call->config, "Dapple", "dialog.html",
                              call->image, call->drawables);
  dialog->model->starts_from_effect = has_effect;
  output = dapple_panel_add_row (dialog->panel, NULL, "output", NULL);
  dapple_model_set_hooks (dialog->model, &hooks, call->drawables);
  dapple_model_watch (
      dialog->model, G_CALLBACK (show_all_layers),
      dapple_panel_add_row (dialog->panel, output->line, "all-layers", NULL));
  follow_output (call->config, NULL);
  g_signal_connect (call->config, "notify", G_CALLBACK (follow_output), NULL);
  dapple_ramps_page_add (dialog);
  if (first && dapple_effect_is_lost (first))
    dapple_hints_add (dialog, lost_effect);

  accepted = dapple_dialog_run (dialog);
  if (accepted)
    {
      dapple_looks_save_last (dialog);
      *shown = dapple_job_get_settings (dialog->model->job)->mapping;
    }
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}

static gchar *
describe_open_outline (const DappleTarget   *target,
                       const DappleSettings *settings)
{
  gchar *warning = NULL;

  for (GimpDrawable **drawable = target->drawables;
       *drawable && ! warning && settings->outline == DAPPLE_OUTLINE_OUTSIDE;
       drawable++)
    {
      g_auto (DappleSource) source = { 0 };

      dapple_source_init (&source, *drawable, settings->anchor,
                          dapple_target_get_reader (target, settings).reading);
      warning = dapple_source_describe_open_outline (&source, *drawable,
                                                     settings);
    }

  return warning;
}

static gboolean
dither (const DappleCall *call, GError **error)
{
  GimpImage   *image = call->image;
  DappleTarget target = { get_output (call->config), image, call->drawables,
                          dapple_config_get_guide (call->config) };
  g_auto (DappleJobOptions) options = { 0 };
  g_autoptr (DappleJob)     asked = NULL;
  g_autoptr (DappleJob)     job = NULL;
  g_autofree gchar         *warning = NULL;

  /* A script could not get at the image, as this procedure returns nothing. */
  if (target.output == DAPPLE_OUTPUT_NEW_IMAGE &&
      call->run_mode == GIMP_RUN_NONINTERACTIVE)
    return dapple_fail_at (
        error, "output", DAPPLE_ERROR_INVALID,
        _("This output is for the dialog. In a script, call %s, which returns the image."),
        "plug-in-dapple-new-image");

  if (target.output == DAPPLE_OUTPUT_NEW_IMAGE)
    return dapple_call_make_image (call, DAPPLE_READ_INSTEAD, error);

  dapple_job_options_init_from_config (&options, NULL);
  options.has_hard_alpha = target.output == DAPPLE_OUTPUT_INDEXED;
  asked = dapple_lookup_job (call->config, &options, error);
  if (! asked || ! dapple_target_check (&target, asked, error))
    return FALSE;

  gimp_image_undo_group_start (image);
  if (converts_to_srgb (&target))
    dapple_image_convert_to_srgb (image);

  warning = describe_open_outline (&target, dapple_job_get_settings (asked));
  job = dapple_target_dither (&target, asked, error);

  /* It would cover the result, and be exported with it. */
  if (job && target.guide && call->run_mode != GIMP_RUN_NONINTERACTIVE &&
      dapple_item_is_guide (GIMP_ITEM (target.guide)))
    gimp_item_set_visible (GIMP_ITEM (target.guide), FALSE);
  gimp_image_undo_group_end (image);

  if (job)
    dapple_warn_script_of_job (call->run_mode, job, target.guide);
  dapple_warn_script (call->run_mode, warning);

  return job != NULL;
}

/* Whether the call names nothing but the palette of the drawable's effect. */
static gboolean
asks_for_effect (GimpProcedureConfig *config, GimpDrawable *drawable)
{
  g_auto (DappleSettings) given = { 0 };
  g_auto (DappleSettings) stored = { 0 };

  dapple_settings_init_from_config (&given, config);
  dapple_settings_init (&stored);

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (! dapple_argument_is_default (row, &given) &&
        ! g_str_equal (row->name, "palette"))
      return FALSE;

  return dapple_effect_read (drawable, &stored) &&
         dapple_lookup_same_palette (given.palette, stored.palette);
}

static gboolean
run (const DappleCall *given, GError **error)
{
  DappleCall                call = *given;
  GimpDrawable             *first;
  GimpDrawable             *drawing[2] = { NULL };
  g_autofree GimpDrawable **all = NULL;
  DappleMapping             shown = DAPPLE_MAPPING_AUTO;
  gboolean                  is_done;

  if (! call.drawables)
    call.drawables = drawing;
  first = call.drawables[0];

  /* Some outputs take the image's own layers instead, and would not notice. */
  for (gsize i = 0; call.drawables[i]; i++)
    if (! dapple_drawable_check_in_image (call.drawables[i], call.image, error))
      return FALSE;

  /* An artist who has just painted a guide still has that selected. */
  if (first && ! call.drawables[1] &&
      call.run_mode != GIMP_RUN_NONINTERACTIVE &&
      (drawing[0] = dapple_guide_find_drawing (first)))
    {
      first = drawing[0];
      call.drawables = drawing;
    }

  if (first && call.run_mode != GIMP_RUN_NONINTERACTIVE)
    dapple_config_find_guide (call.config, first);
  else if (first && get_output (call.config) == DAPPLE_OUTPUT_INDEXED &&
           asks_for_effect (call.config, first))
    dapple_config_start_from_effect (call.config, first);

  if (call.run_mode == GIMP_RUN_INTERACTIVE && ! ask (&call, &shown))
    return FALSE;

  if ((all = list_all (call.config, call.image, call.drawables)))
    call.drawables = all;
  is_done = dither (&call, error);
  if (call.run_mode == GIMP_RUN_INTERACTIVE)
    dapple_config_pin_mapping (call.config, shown);

  return is_done;
}

/* A script has plug-in-dapple-new-image for these. */
static void
add_arguments (GimpProcedure *procedure)
{
  const DappleArgument *tables[] = { dapple_size_table, dapple_machine_table,
                                     dapple_cell_frames_arguments };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const DappleArgument *row = tables[i]; row->name; row++)
      {
        DappleArgument hidden = *row;

        hidden.flags |= DAPPLE_DIALOG_ONLY;
        dapple_procedure_add_argument (procedure, &hidden);
      }
}

const DappleProcedure dapple_dither_procedure = {
  .name = "plug-in-dapple",
  .run = run,
  .sensitivity = DAPPLE_FOR_LAYERS,
  /* Translators: GIMP sorts the submenu by its labels, and this one must
   * come first. Start it, and none of the others, with “Dapple”.
   */
  .menu_label = N_("_Dapple Dither..."),
  .blurb = N_("Dither to a palette"),
  .help = N_("Dithers the layers to a chosen palette, as "
             "one undo step. Every pixel that it writes is "
             "exactly a palette colour."),
  .tables = { dapple_settings_table, arguments, dapple_look_arguments,
              dapple_automatic_arguments, dapple_guide_arguments },
  .add_arguments = add_arguments,
};
