/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-compare */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "procedures/palette/compare-dialog.h"
#include "procedures/palette/contact-sheet.h"
#include "procedures/procedure.h"
#include "ui/model/automatic.h"

typedef struct
{
  gchar   *palettes;
  gint     size;
  gboolean sample_merged;
  gboolean has_original;
  gboolean has_backdrop;
} Options;

static const DappleArgument arguments[] = {
  {
      .name = "palettes",
      .label = N_("Pal_ettes"),
      .help = N_("Palettes with semicolons between "
                 "them. Leave this empty for all the "
                 "bundled ones."),
      DAPPLE_TEXT (Options, palettes, ""),
  },
  {
      .name = "size",
      .label = N_("P_icture size"),
      .help = N_(
          "The longest side of each picture. A smaller picture is enlarged by a "
          "whole number, and a larger one is reduced before it is dithered."),
      DAPPLE_NUMBER (Options, size, INT, 16, 1024, 320),
  },
  {
      .name = "sample-merged",
      .label = N_("All _visible layers"),
      .help =
          N_("Show the image as it looks, and not only the selected layers"),
      DAPPLE_BOOLEAN (Options, sample_merged, FALSE),
  },
  {
      .name = "original",
      .label = N_("Original"),
      .help = N_(
          "Start the sheet with the picture as it is. The dialog always does."),
      DAPPLE_BOOLEAN (Options, has_original, FALSE),
      .revision = DAPPLE_REVISION_0_2,
  },
  {
      .name = "backdrop",
      .label = N_("Backdrop"),
      .help =
          N_("Put a grey layer beneath the sheet. The dialog always does."),
      DAPPLE_BOOLEAN (Options, has_backdrop, FALSE),
      .revision = DAPPLE_REVISION_0_2,
  },
  { 0 },
};

static GimpImage *
compare (GimpImage           *image,
         GimpDrawable       **drawables,
         GimpProcedureConfig *config,
         GError             **error)
{
  g_auto (DappleSettings) settings = { 0 };
  g_autoptr (GPtrArray)   palettes = NULL;
  Options                 options;

  dapple_settings_init_from_config (&settings, config);
  dapple_arguments_init_from_config (arguments, &options, config);

  palettes = dapple_contact_sheet_find_palettes (options.palettes, error);
  dapple_arguments_clear (arguments, &options);
  if (! palettes)
    return NULL;

  return dapple_contact_sheet_new (
      &settings, palettes, image, options.sample_merged ? NULL : drawables,
      &(DappleSheetStyle) { options.size, options.has_original,
                            options.has_backdrop },
      error);
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GError         *error = NULL;
  GimpImage      *sheet;
  GimpValueArray *values;

  if (run_mode == GIMP_RUN_INTERACTIVE &&
      ! dapple_compare_dialog_run (config, image, drawables))
    return dapple_procedure_cancel (procedure);

  /* In the config, so that Repeat has them too. */
  if (run_mode == GIMP_RUN_INTERACTIVE)
    g_object_set (config, "original", TRUE, "backdrop", TRUE, NULL);

  sheet = compare (image, drawables, config, &error);
  values = dapple_procedure_finish (procedure, error);
  if (! sheet)
    return values;

  if (run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (sheet);

  GIMP_VALUES_SET_IMAGE (values, 1, sheet);

  return values;
}

GimpProcedure *
dapple_create_compare (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_image_procedure_new (
      plug_in, name, run, _("Dither a _Contact Sheet..."),
      GIMP_PROCEDURE_SENSITIVE_DRAWABLE | GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
          GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);

  dapple_procedure_describe (
      procedure, _("Compare the picture in many palettes"),
      _("Returns a new image with a labelled layer for each of “palettes”. "
        "The “palette” setting is not used."));

  dapple_procedure_add_arguments (procedure, dapple_settings_table, arguments,
                                  dapple_look_arguments,
                                  dapple_automatic_arguments, NULL);
  gimp_procedure_add_image_return_value (procedure, "image", _("Image"),
                                         _("The contact sheet"), FALSE,
                                         G_PARAM_READWRITE);

  return procedure;
}
