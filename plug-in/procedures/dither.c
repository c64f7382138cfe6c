/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/effect/stored.h"
#include "image/guide.h"
#include "image/output.h"
#include "image/room.h"
#include "image/shown.h"
#include "lookup/lookup.h"
#include "lookup/profile.h"
#include "lookup/start.h"
#include "procedures/cell-frames.h"
#include "procedures/dither-dialog.h"
#include "procedures/new-image.h"
#include "procedures/procedure.h"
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

  return dapple_make_new_image (config, run_mode,
                                dapple_source_init_shown_beneath, image,
                                drawables, error) != NULL;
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

static gchar *
describe_open_outline (const DappleLayerReader *reader,
                       GimpDrawable           **drawables)
{
  gchar *warning = NULL;

  for (gsize i = 0; drawables[i] && ! warning &&
                    reader->settings->outline == DAPPLE_OUTLINE_OUTSIDE;
       i++)
    {
      g_auto (DappleSource) source = { 0 };

      reader->read (&source, drawables[i], reader->settings->anchor);
      warning = dapple_source_describe_open_outline (&source, drawables[i],
                                                     reader->settings);
    }

  return warning;
}

static gboolean
dither (GimpImage           *image,
        GimpDrawable       **drawables,
        GimpProcedureConfig *config,
        GimpRunMode          run_mode,
        GError             **error)
{
  DappleOutput output = gimp_procedure_config_get_choice_id (config, "output");
  DappleLayerReader reader = { .guide = dapple_config_get_guide (config) };
  g_auto (DappleJobOptions) options = { 0 };
  g_autoptr (DappleJob)     asked = NULL;
  g_autoptr (DappleJob)     job = NULL;
  g_autofree gchar         *warning = NULL;
  gboolean                  done;

  if (output == DAPPLE_OUTPUT_NEW_IMAGE)
    return make_new_image (config, run_mode, image, drawables, error);

  dapple_arguments_init (dapple_size_table, &options.size);
  dapple_arguments_init (dapple_machine_table, &options.machine);
  options.has_hard_alpha = output == DAPPLE_OUTPUT_INDEXED;
  asked = dapple_lookup_job (config, &options, error);
  if (! asked)
    return FALSE;

  reader.settings = dapple_job_get_settings (asked);
  reader.read = dapple_output_get_reader (output, reader.settings);
  if (! dapple_output_check (output, asked, image, drawables, error) ||
      ! dapple_layer_reader_check (&reader, drawables, error))
    return FALSE;

  gimp_image_undo_group_start (image);
  if (dapple_image_has_other_profile (image) &&
      changes_whole_picture (output, image, drawables))
    dapple_image_convert_to_srgb (image);

  job = dapple_layer_reader_decide (&reader, drawables, asked);
  warning = describe_open_outline (&reader, drawables);
  done = dapple_output_apply (output, job, &reader, image, drawables, error);

  /* It would cover the result, and be exported with it. */
  if (done && reader.guide && run_mode != GIMP_RUN_NONINTERACTIVE &&
      dapple_item_is_guide (GIMP_ITEM (reader.guide)))
    gimp_item_set_visible (GIMP_ITEM (reader.guide), FALSE);
  gimp_image_undo_group_end (image);

  dapple_warn_script_of_job (run_mode, job, reader.guide);
  dapple_warn_script (run_mode, warning);

  return done;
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

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GimpDrawable             *first;
  GimpDrawable             *drawing[2] = { NULL };
  g_autofree GimpDrawable **all = NULL;
  DappleMapping             shown = DAPPLE_MAPPING_AUTO;
  GError                   *error = NULL;

  if (! drawables)
    drawables = drawing;
  first = drawables[0];

  /* Some outputs take the image's own layers instead, and would not notice. */
  for (gsize i = 0; drawables[i]; i++)
    if (! dapple_drawable_check_in_image (drawables[i], image, &error))
      return dapple_procedure_finish (procedure, error);

  /* An artist who has just painted a guide still has that selected. */
  if (first && ! drawables[1] && run_mode != GIMP_RUN_NONINTERACTIVE &&
      (drawing[0] = dapple_guide_find_drawing (first)))
    {
      first = drawing[0];
      drawables = drawing;
    }

  if (first && run_mode != GIMP_RUN_NONINTERACTIVE)
    dapple_config_find_guide (config, first);
  else if (first &&
           gimp_procedure_config_get_choice_id (config, "output") ==
               DAPPLE_OUTPUT_INDEXED &&
           asks_for_effect (config, first))
    dapple_config_start_from_effect (config, first);

  if (run_mode == GIMP_RUN_INTERACTIVE &&
      ! dapple_dither_ask (config, image, drawables, &shown))
    return dapple_procedure_cancel (procedure);

  all = dapple_dither_list_all (config, image, drawables);
  dither (image, all ? all : drawables, config, run_mode, &error);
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

  dapple_procedure_add_arguments (
      procedure, dapple_settings_table, arguments, dapple_look_arguments,
      dapple_automatic_arguments, dapple_guide_arguments, NULL);
  dapple_procedure_add_dialog_arguments (procedure, dapple_size_table);
  dapple_procedure_add_dialog_arguments (procedure, dapple_machine_table);
  dapple_procedure_add_dialog_arguments (procedure,
                                         dapple_cell_frames_arguments);

  return procedure;
}
