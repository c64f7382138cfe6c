/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-compare */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "image/guide.h"
#include "image/reader.h"
#include "image/shown.h"
#include "lookup/start.h"
#include "procedures/palette/compare-dialog.h"
#include "procedures/palette/contact-sheet.h"
#include "procedures/palette/merged.h"
#include "procedures/procedure.h"
#include "ui/model/automatic.h"

static const DappleArgument arguments[] = {
  {
      .name = "palettes",
      .label = N_("Pal_ettes"),
      .help = N_("Palettes with semicolons between "
                 "them. Leave this empty for all the "
                 "bundled ones."),
      DAPPLE_TEXT (DappleSheetOptions, palettes, ""),
  },
  {
      .name = "size",
      .label = N_("P_icture size"),
      .help = N_(
          "The longest side of each picture. A smaller result is enlarged by a whole number. With no size or machine, a larger picture is reduced first."),
      DAPPLE_NUMBER (DappleSheetOptions, size, INT, 16, 1024, 320),
  },
  {
      .name = "sample-merged",
      .label = N_("All _visible layers"),
      .help =
          N_("Show the image as it looks, and not only the selected layers"),
      DAPPLE_BOOLEAN (DappleSheetOptions, sample_merged, FALSE),
  },
  {
      .name = "original",
      .label = N_("Original"),
      .help = N_(
          "Start the sheet with the picture as it is. The dialog always does."),
      DAPPLE_BOOLEAN (DappleSheetOptions, has_original, FALSE),
      .revision = DAPPLE_REVISION_0_2,
  },
  {
      .name = "backdrop",
      .label = N_("Backdrop"),
      .help =
          N_("Put a grey layer beneath the sheet. The dialog always does."),
      DAPPLE_BOOLEAN (DappleSheetOptions, has_backdrop, FALSE),
      .revision = DAPPLE_REVISION_0_2,
  },
  { 0 },
};

static gboolean
read_picture (GimpImage            *image,
              GimpDrawable        **drawables,
              GimpProcedureConfig  *config,
              const DappleSettings *settings,
              DappleOwnedLayers    *picture,
              GError              **error)
{
  DappleLayerReader reader = { dapple_source_init_shown,
                               dapple_config_get_guide (config), settings };
  gboolean          is_single = drawables &&
                       (! drawables[1] || ! GIMP_IS_LAYER (drawables[0]));
  GimpDrawable *single[] = { is_single ? drawables[0] :
                                         dapple_merge_shown (image, drawables,
                                                             &reader.guide),
                             NULL };
  GimpImage *holder = gimp_item_get_image (GIMP_ITEM (single[0]));
  gboolean   is_read = dapple_layer_reader_read_whole (&reader, holder, single,
                                                       picture, error);

  if (! is_single)
    gimp_image_delete (holder);

  return is_read;
}

static GimpImage *
compare (GimpImage           *image,
         GimpDrawable       **drawables,
         GimpProcedureConfig *config,
         GimpRunMode          run_mode,
         GError             **error)
{
  g_auto (DappleSettings)    settings = { 0 };
  g_auto (DappleJobOptions)  options = { 0 };
  g_auto (DappleOwnedLayers) picture = { 0 };
  g_autoptr (GString)        warnings = g_string_new (NULL);
  GimpImage                 *sheet = NULL;
  DappleSheetOptions         style;

  dapple_settings_init_from_config (&settings, config);
  dapple_job_options_init_from_config (&options, config);
  dapple_arguments_init_from_config (arguments, &style, config);

  if (style.sample_merged || ! drawables || ! drawables[0])
    drawables = NULL;
  if (read_picture (image, drawables, config, &settings, &picture, error))
    sheet = dapple_contact_sheet_new (&style, &settings, &options, &picture.set,
                                      warnings, error);

  dapple_arguments_clear (arguments, &style);
  dapple_warn_script (run_mode, warnings->str);

  return sheet;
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

  if (run_mode != GIMP_RUN_NONINTERACTIVE && drawables && drawables[0])
    dapple_config_find_guide (config, drawables[0]);

  if (run_mode == GIMP_RUN_INTERACTIVE &&
      ! dapple_compare_dialog_run (config, image, drawables))
    return dapple_procedure_cancel (procedure);

  /* In the config, so that Repeat has them too. */
  if (run_mode == GIMP_RUN_INTERACTIVE)
    g_object_set (config, "original", TRUE, "backdrop", TRUE, NULL);

  sheet = compare (image, drawables, config, run_mode, &error);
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

  dapple_procedure_add_arguments (
      procedure, dapple_settings_table, arguments, dapple_look_arguments,
      dapple_automatic_arguments, dapple_size_table, dapple_machine_table,
      dapple_guide_arguments, NULL);
  gimp_procedure_add_image_return_value (procedure, "image", _("Image"),
                                         _("The contact sheet"), FALSE,
                                         G_PARAM_READWRITE);

  return procedure;
}
