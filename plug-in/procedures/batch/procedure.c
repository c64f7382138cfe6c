/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-batch */

#include <glib/gi18n-lib.h>

#include "batch/batch.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/batch/batch-dialog.h"
#include "procedures/batch/open.h"
#include "procedures/batch/progress-dialog.h"
#include "procedures/procedure.h"
#include "ui/model/automatic.h"

/* In the order of DappleOutputFormat. */
static const DappleChoice formats[] = {
  { "indexed-png", N_("Indexed PNG") },
  { "png", N_("RGBA PNG") },
  { "gif", N_("GIF") },
  { NULL, NULL },
};

/* In the order of DappleLayers. */
static const DappleChoice layer_choices[] = {
  { "flatten", N_("One file for each picture") },
  { "each", N_("One file for each layer") },
  { NULL, NULL },
};

static const DappleArgument arguments[] = {
  {
      .name = "input",
      .label = N_("_Input"),
      .help = N_("A file, a folder, or a glob such as "
                 "sprites/*.png"),
      DAPPLE_TEXT (DappleBatchOptions, input, ""),
  },
  {
      .name = "output-folder",
      .label = N_("Output fol_der"),
      .help = N_("Where the results go. It is made if it is missing"),
      DAPPLE_TEXT (DappleBatchOptions, output_folder, ""),
  },
  {
      .name = "format",
      .label = N_("Form_at"),
      .help = N_(
          "An indexed PNG holds the whole palette in its order. A GIF holds all the frames of an animation"),
      DAPPLE_CHOICE (DappleBatchOptions, recipe.format, formats, 0),
  },
  {
      .name = "transparent-index",
      .label = N_("Transparent inde_x"),
      .help = N_(
          "The entry that is transparent and left out of the dithering, from 0. "
          "With -1, one is added after the palette when a picture needs it"),
      DAPPLE_NUMBER (DappleBatchOptions,
                     recipe.transparent_index,
                     INT,
                     -1,
                     255,
                     -1),
  },
  {
      .name = "layers",
      .label = N_("La_yers"),
      .help = N_("Whether a picture with layers gives one "
                 "file or several"),
      DAPPLE_CHOICE (DappleBatchOptions, layers, layer_choices, 0),
  },
  {
      .name = "recursive",
      .label = N_("Include s_ubfolders"),
      .help = N_("Search subfolders, and mirror them in the output folder"),
      DAPPLE_BOOLEAN (DappleBatchOptions, recursive, FALSE),
  },
  {
      .name = "overwrite",
      .label = N_("O_verwrite outputs"),
      .help = N_("Replace outputs that exist. An input is never replaced"),
      DAPPLE_BOOLEAN (DappleBatchOptions, overwrite, FALSE),
  },
  { 0 },
};

static gboolean
report_to_gimp (gdouble fraction, gpointer data G_GNUC_UNUSED)
{
  gimp_progress_update (fraction);

  return TRUE;
}

static gboolean
run_batch (GimpProcedureConfig  *config,
           const DappleProgress *progress,
           gboolean              must_overwrite,
           DappleBatchReport    *report,
           GError              **error)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_autoptr (DappleBatch)   batch = NULL;
  g_auto (DappleJobOptions) shape = { 0 };
  DappleBatchOptions        options = { .recipe = { &settings, &shape,
                                                    &dapple_lookup_finders,
                                                    DAPPLE_FILE_INDEXED_PNG, -1 },
                                        .n_threads = gimp_get_num_processors (),
                                        .open = dapple_open_with_gimp };
  gboolean                  done;

  dapple_arguments_init_from_config (arguments, &options, config);
  dapple_arguments_init_from_config (dapple_sets_table, &options.sets, config);
  dapple_settings_init_from_config (&settings, config);
  dapple_job_options_init_from_config (&shape, config);
  options.overwrite |= must_overwrite;

  batch = dapple_batch_new (&options, error);
  dapple_arguments_clear (arguments, &options);
  dapple_arguments_clear (dapple_sets_table, &options.sets);
  if (! batch)
    return FALSE;

  done = dapple_batch_run (batch, progress, error);
  dapple_batch_get_report (batch, report);

  return done;
}

/* After a problem or a stop, the dialog is still there for another try. Returns
 * FALSE if nothing was tried, and only then does GIMP forget the settings.
 */
static gboolean
run_from_dialog (GimpProcedureConfig *config, gint *n_written)
{
  DappleDialog     *dialog = dapple_batch_dialog_new (config);
  gboolean          has_tried = FALSE;
  DappleBatchSequel sequel = DAPPLE_SEQUEL_DIALOG;

  while (sequel == DAPPLE_SEQUEL_OVERWRITE ||
         (sequel == DAPPLE_SEQUEL_DIALOG && dapple_dialog_run (dialog)))
    {
      DappleProgressDialog *progress = dapple_progress_dialog_new (dialog);
      g_autoptr (GError)    error = NULL;
      DappleBatchReport     report = { 0 };

      run_batch (config,
                 &(DappleProgress) { dapple_progress_dialog_report, progress },
                 sequel == DAPPLE_SEQUEL_OVERWRITE, &report, &error);
      sequel = dapple_progress_dialog_finish (progress, &report, error);
      *n_written = report.n_files;
      g_free (report.warnings);
      has_tried = TRUE;
    }

  gtk_widget_destroy (GTK_WIDGET (dialog));

  return has_tried;
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GimpValueArray *values;
  GimpRunMode     run_mode;
  GError         *error = NULL;
  gint            n_written = 0;

  /* Files that GIMP cannot open are listed at the end, not one by one. */
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);
  g_object_get (config, "run-mode", &run_mode, NULL);

  if (run_mode != GIMP_RUN_INTERACTIVE)
    {
      DappleBatchReport report = { 0 };

      gimp_progress_init (_("Dithering"));
      run_batch (config, &(DappleProgress) { report_to_gimp, NULL }, FALSE,
                 &report, &error);
      gimp_progress_end ();
      n_written = report.n_files;
      if (report.warnings)
        gimp_message (report.warnings);
      g_free (report.warnings);
    }
  else if (! run_from_dialog (config, &n_written))
    {
      return dapple_procedure_cancel (procedure);
    }

  values = dapple_procedure_finish (procedure, error);
  if (! error)
    GIMP_VALUES_SET_INT (values, 1, n_written);

  return values;
}

GimpProcedure *
dapple_create_batch (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_procedure_new (plug_in, name, run);

  gimp_procedure_add_enum_argument (procedure, "run-mode", "Run mode",
                                    "The run mode", GIMP_TYPE_RUN_MODE,
                                    GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);

  dapple_procedure_add_to_menu (procedure, _("Dither a _Batch of Files..."),
                                GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  dapple_procedure_describe (
      procedure, _("Dither many files to a palette"),
      _("Dithers a file, a folder or a glob, and "
        "writes PNG or GIF files. Files that belong together share their colours. It carries on after a bad "
        "file, and then fails with the name and cause "
        "of each."));

  dapple_procedure_add_arguments (procedure, dapple_settings_table, arguments,
                                  dapple_size_table, dapple_machine_table,
                                  dapple_look_arguments, dapple_sets_table,
                                  dapple_automatic_arguments, NULL);

  gimp_procedure_add_int_return_value (
      procedure, "count", _("Count"),
      _("How many files were written, or were up to date"), 0, G_MAXINT, 0,
      G_PARAM_READWRITE);

  return procedure;
}
