/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/analyse.h"
#include "image/apply.h"
#include "image/arguments.h"
#include "image/effect/effect.h"
#include "image/indexed.h"
#include "image/new-image.h"
#include "lookup/lookup.h"
#include "procedures/cell-frames.h"
#include "procedures/new-image.h"
#include "procedures/procedure.h"
#include "ui/dialog.h"
#include "ui/looks/looks.h"
#include "ui/machine/page.h"
#include "ui/model/automatic.h"
#include "ui/pages/size-page.h"
#include "ui/ramps/page.h"

/* In the order of DappleOutput. */
static const DappleChoice outputs[] = {
  { "pixels", N_("Change the pixels") }, { "new-layer", N_("New layer") },
  { "effect", N_("Layer effect") },      { "indexed", N_("Indexed image") },
  { "new-image", N_("New image") },      { NULL, NULL },
};

typedef struct
{
  DappleOutput output;
  gboolean     all_layers;
} Options;

static const DappleArgument arguments[] = {
  {
      .name = "output",
      .label = N_("O_utput"),
      .help = N_("Where the result goes"),
      DAPPLE_CHOICE (Options, output, outputs, 0),
  },
  {
      .name = "all-layers",
      .label = N_("All layers"),
      .help = N_("Dither every layer, such as the frames of an animation"),
      DAPPLE_BOOLEAN (Options, all_layers, FALSE),
      .flags = DAPPLE_DIALOG_ONLY,
  },
  { 0 },
};

static DappleReadFunc
get_reader_for (DappleOutput output)
{
  if (output == DAPPLE_OUTPUT_EFFECT)
    return dapple_source_init_beneath_effect;
  if (output == DAPPLE_OUTPUT_INDEXED)
    return dapple_source_init_from_whole_drawable;
  if (output == DAPPLE_OUTPUT_NEW_IMAGE)
    return dapple_source_init_for_new_image;

  return dapple_source_init_from_drawable;
}

/* A script could not get at the image, as this procedure returns nothing. */
static gboolean
make_new_image (GimpProcedureConfig *config,
                GimpRunMode          run_mode,
                GimpImage           *image,
                GimpDrawable       **drawables,
                GError             **error)
{
  if (run_mode == GIMP_RUN_NONINTERACTIVE)
    return dapple_fail_at (
        error, "output", DAPPLE_ERROR_INVALID,
        _("This output is for the dialog. In a script, call %s, which returns the image."),
        "plug-in-dapple-new-image");

  return dapple_make_new_image (config, run_mode, image, drawables, error) !=
         NULL;
}

static gboolean
dither (GimpImage           *image,
        GimpDrawable       **drawables,
        GimpProcedureConfig *config,
        GimpRunMode          run_mode,
        GError             **error)
{
  DappleOutput output = gimp_procedure_config_get_choice_id (config, "output");
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };
  g_autoptr (DappleJob)    given = NULL;
  g_autoptr (DappleJob)    job = NULL;
  DappleWriter             writer;

  if (output == DAPPLE_OUTPUT_NEW_IMAGE)
    return make_new_image (config, run_mode, image, drawables, error);

  dapple_settings_init_from_config (&settings, config);
  if (! dapple_lookup_resources (&settings, &resources, error) ||
      ! (given = dapple_job_new (&settings, &resources, NULL, error)))
    return FALSE;

  job = dapple_job_decide_for_drawables (given, drawables,
                                         get_reader_for (output));
  settings.mapping = dapple_job_get_settings (job)->mapping;
  g_set_str (&settings.ramps, dapple_job_get_settings (job)->ramps);

  if (output == DAPPLE_OUTPUT_EFFECT)
    return dapple_effect_apply (&settings, &resources, image, drawables, error);
  if (output == DAPPLE_OUTPUT_INDEXED)
    return dapple_indexed_apply (&settings, &resources, image, error);

  writer = dapple_writer_for_plan (dapple_job_get_plan (job));

  return dapple_apply (&writer, image, drawables, output, error);
}

/* Adds @items, which it frees, from the bottom up as an animation's frames go.
 */
static void
add_layers (GPtrArray *found, GimpItem **items)
{
  for (gsize i = gimp_core_object_array_get_length ((GObject **) items); i > 0;
       i--)
    if (gimp_item_is_group (items[i - 1]))
      add_layers (found, gimp_item_get_children (items[i - 1]));
    else
      g_ptr_array_add (found, items[i - 1]);

  g_free (items);
}

/* Every layer but the groups themselves. Free the array with g_free(). */
static GimpDrawable **
list_all_layers (GimpImage *image)
{
  GPtrArray *found = g_ptr_array_new ();

  add_layers (found, (GimpItem **) gimp_image_get_layers (image));
  g_ptr_array_add (found, NULL);

  return (GimpDrawable **) g_ptr_array_free (found, FALSE);
}

static gboolean
takes_all_layers (GimpProcedureConfig *config)
{
  Options options;

  dapple_arguments_init_from_config (arguments, &options, config);

  return options.all_layers || options.output == DAPPLE_OUTPUT_INDEXED;
}

static DappleOutput
get_output (const DappleModel *model)
{
  return gimp_procedure_config_get_choice_id (model->config, "output");
}

static GimpDrawable **
list_drawables (DappleModel *model, gpointer data G_GNUC_UNUSED)
{
  return takes_all_layers (model->config) ? list_all_layers (model->image) :
                                            NULL;
}

static DappleReadFunc
get_reader (DappleModel *model, gpointer data G_GNUC_UNUSED)
{
  return get_reader_for (get_output (model));
}

static void
adjust (DappleModel             *model,
        DappleSettings *settings G_GNUC_UNUSED,
        DappleJobOptions        *options,
        gpointer data            G_GNUC_UNUSED)
{
  options->has_hard_alpha = get_output (model) == DAPPLE_OUTPUT_INDEXED;
}

static gboolean
check_output (DappleModel *model, GError **error)
{
  DappleOutput output = get_output (model);
  DappleWriter writer =
      dapple_writer_for_plan (dapple_job_get_plan (model->job));

  if (output == DAPPLE_OUTPUT_NEW_IMAGE)
    return TRUE;
  if (output == DAPPLE_OUTPUT_EFFECT)
    return dapple_effect_check (&model->settings, &model->resources,
                                model->image, model->drawables, error);
  if (output == DAPPLE_OUTPUT_INDEXED)
    return dapple_indexed_check (writer.palette, model->settings.alpha,
                                 model->image, error);

  return dapple_apply_check (&writer, model->image, model->drawables, output,
                             error);
}

static gboolean
check (DappleModel *model, gpointer all_layers_row, GError **error)
{
  g_autofree GimpDrawable **layers = list_all_layers (model->image);

  dapple_widget_set_shown (
      all_layers_row,
      get_output (model) != DAPPLE_OUTPUT_INDEXED &&
          ((layers[0] && layers[1]) || takes_all_layers (model->config)));

  return check_output (model, error) || dapple_blame (error, "output");
}

static const DappleHooks hooks = {
  .list_drawables = list_drawables,
  .get_reader = get_reader,
  .adjust = adjust,
  .check = check,
};

/* A layer's own effect is edited, and a group can take nothing else. Returns
 * whether there is one.
 */
static gboolean
start_from_drawable (GimpProcedureConfig *config, GimpDrawable *drawable)
{
  g_auto (DappleSettings) settings = { 0 };
  gboolean                has_effect;

  dapple_settings_init (&settings);
  has_effect = dapple_effect_read (drawable, &settings);

  if (has_effect)
    dapple_settings_write_to_config (&settings, config);
  if (has_effect || gimp_item_is_group (GIMP_ITEM (drawable)))
    g_object_set (config, "output", "effect", "all-layers", FALSE, NULL);

  return has_effect;
}

static gboolean
ask (GimpProcedureConfig *config,
     GimpImage           *image,
     GimpDrawable       **drawables,
     DappleMapping       *shown)
{
  DappleDialog *dialog;
  DappleRow    *output;
  gboolean      accepted;
  gboolean      has_effect = drawables && drawables[0] &&
                        start_from_drawable (config, drawables[0]);

  dialog = dapple_dialog_new (config, "Dapple", "dialog.html", image,
                              drawables);
  dialog->model->starts_from_effect = has_effect;
  output = dapple_panel_add_row (dialog->panel, NULL, "output", NULL);
  dapple_model_add_hooks (
      dialog->model, &hooks,
      dapple_panel_add_row (dialog->panel, output->line, "all-layers", NULL));
  dapple_cell_frames_add (dialog);
  dapple_size_page_add (dialog);
  dapple_machine_page_add (dialog);
  dapple_ramps_page_add (dialog);
  accepted = dapple_dialog_run (dialog);
  if (accepted)
    {
      dapple_looks_save_last (dialog->model);
      *shown = dapple_job_get_settings (dialog->model->job)->mapping;
    }
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  g_autofree GimpDrawable **all = NULL;
  DappleMapping             shown = DAPPLE_MAPPING_AUTO;
  GError                   *error = NULL;

  if (run_mode == GIMP_RUN_INTERACTIVE &&
      ! ask (config, image, drawables, &shown))
    return dapple_procedure_cancel (procedure);

  /* Some outputs take the image's own layers instead, and would not notice. */
  for (gsize i = 0; drawables && drawables[i]; i++)
    if (! dapple_drawable_check_in_image (drawables[i], image, &error))
      return dapple_procedure_finish (procedure, error);

  if (takes_all_layers (config))
    all = list_all_layers (image);

  if (dither (image, all ? all : drawables, config, run_mode, &error) &&
      run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();
  if (run_mode == GIMP_RUN_INTERACTIVE)
    dapple_config_pin_mapping (config, shown);

  return dapple_procedure_finish (procedure, error);
}

GimpProcedure *
dapple_create_dither (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_image_procedure_new (
      plug_in, name, run,
      /* Translators: GIMP sorts the submenu by its labels, and this one must
       * come first. Start it, and none of the others, with “Dapple”.
       */
      _("_Dapple Dither..."),
      GIMP_PROCEDURE_SENSITIVE_DRAWABLE | GIMP_PROCEDURE_SENSITIVE_DRAWABLES);

  dapple_procedure_describe (procedure, _("Dither to a palette"),
                             _("Dithers the layers to a chosen palette, as "
                               "one undo step. Every pixel that it writes is "
                               "exactly a palette colour."));

  dapple_procedure_add_arguments (procedure, dapple_settings_table, arguments,
                                  dapple_look_arguments,
                                  dapple_automatic_arguments, NULL);
  dapple_procedure_add_dialog_arguments (procedure, dapple_size_table);
  dapple_procedure_add_dialog_arguments (procedure, dapple_machine_table);
  dapple_procedure_add_dialog_arguments (procedure,
                                         dapple_cell_frames_arguments);

  return procedure;
}
