/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "batch/batch.h"
#include "formats/path.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/batch/file-preview.h"
#include "procedures/batch/open.h"
#include "procedures/procedure.h"
#include "ui/dialog.h"
#include "ui/model/automatic.h"
#include "ui/model/config.h"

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
      DAPPLE_CHOICE (DappleBatchOptions, recipes.format, formats, 0),
  },
  {
      .name = "transparent-index",
      .label = N_("Transparent inde_x"),
      .help = N_(
          "The entry that is transparent and left out of the dithering, from 0. "
          "With -1, one is added after the palette when a picture needs it"),
      DAPPLE_NUMBER (DappleBatchOptions,
                     recipes.transparent_index,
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

typedef enum
{
  DAPPLE_SEQUEL_NONE,      /* it ran to its end with no error */
  DAPPLE_SEQUEL_DIALOG,    /* back to the settings */
  DAPPLE_SEQUEL_OVERWRITE, /* once more, and replace what is in the way */
} DappleBatchSequel;

#define WIDTH         560
#define REPORT_HEIGHT 300

/* A window that shows how far a batch is, can stop it, and tells the outcome.
 */
typedef struct
{
  DappleModel *model;
  GtkDialog   *window;
  GtkWidget   *box;
  GtkWidget   *bar;
  GtkWidget   *button;
  gboolean     is_stopped;
} ProgressDialog;

/* The window stays, because the files in hand are finished first. */
static gboolean
stop (ProgressDialog *dialog)
{
  dialog->is_stopped = TRUE;
  gtk_widget_set_sensitive (dialog->button, FALSE);

  return GDK_EVENT_STOP;
}

static void
progress_dialog_show (ProgressDialog *dialog, DappleDialog *parent)
{
  dialog->model = parent->model;
  dialog->window = g_object_new (
      GTK_TYPE_DIALOG, "title", gtk_window_get_title (GTK_WINDOW (parent)),
      "transient-for", parent, "modal", TRUE, "default-width", WIDTH, NULL);
  dialog->box = g_object_new (GTK_TYPE_BOX, "orientation",
                              GTK_ORIENTATION_VERTICAL, "spacing", 12,
                              "border-width", 12, NULL);
  dialog->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, NULL);
  dialog->button = gtk_dialog_add_button (dialog->window, _("_Stop"),
                                          GTK_RESPONSE_CLOSE);

  dapple_widget_set_name (dialog->bar, _("Dithering"));
  gtk_container_add (GTK_CONTAINER (dialog->box), dialog->bar);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (dialog->window)),
                      dialog->box, TRUE, TRUE, 0);
  g_signal_connect_swapped (dialog->window, "response", G_CALLBACK (stop),
                            dialog);
  g_signal_connect_swapped (dialog->window, "delete-event", G_CALLBACK (stop),
                            dialog);
  gtk_widget_show_all (GTK_WIDGET (dialog->window));
}

/* The report of a DappleProgress. It returns FALSE once Stop is pressed. */
static gboolean
progress_dialog_report (gdouble fraction, gpointer data)
{
  ProgressDialog *dialog = data;

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (dialog->bar), fraction);
  while (gtk_events_pending ())
    gtk_main_iteration ();

  return ! dialog->is_stopped;
}

/* There may be a line for each of thousands of files, so it scrolls. */
static GtkWidget *
create_report (const gchar *text)
{
  GtkWidget *view = g_object_new (
      GTK_TYPE_TEXT_VIEW, "editable", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
      "pixels-above-lines", DAPPLE_SPACING, "left-margin", DAPPLE_SPACING,
      "right-margin", DAPPLE_SPACING, NULL);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)),
                            text, -1);
  dapple_widget_set_name (view, _("Problems"));

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "shadow-type",
                       GTK_SHADOW_IN, "min-content-height", REPORT_HEIGHT,
                       "vexpand", TRUE, NULL);
}

/* Shows the report until the user closes the window. */
static DappleBatchSequel
progress_dialog_finish (ProgressDialog          *dialog,
                        const DappleBatchReport *report,
                        const GError            *error)
{
  const gchar      *warnings = report->warnings;
  DappleBatchSequel sequel = error || dialog->is_stopped ?
                                 DAPPLE_SEQUEL_DIALOG :
                                 DAPPLE_SEQUEL_NONE;
  gint              n_written = report->n_files - report->n_unchanged;
  g_autofree gchar *written =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d file was written.",
                                    "%d files were written.", n_written),
                       n_written);
  g_autofree gchar *unchanged =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%d was up to date.",
                                    "%d were up to date.", report->n_unchanged),
                       report->n_unchanged);
  g_autofree gchar *outcome = g_strjoin (
      " ", written, report->n_unchanged > 0 ? unchanged : NULL, NULL);

  gtk_container_add (
      GTK_CONTAINER (dialog->box),
      g_object_new (GTK_TYPE_LABEL, "label", outcome, "xalign", 0.0, NULL));
  if (error || warnings)
    {
      g_autofree gchar *problems = g_strjoin ("\n\n",
                                              error ? error->message : warnings,
                                              error ? warnings : NULL, NULL);
      g_autofree gchar *text = dapple_config_reword (
          G_OBJECT (dialog->model->config), dialog->model->drawables, problems);

      gtk_container_add (GTK_CONTAINER (dialog->box), create_report (text));
    }

  if (report->met_old_output)
    gtk_dialog_add_button (dialog->window, _("_Overwrite Them"),
                           GTK_RESPONSE_APPLY);

  gtk_button_set_label (GTK_BUTTON (dialog->button), _("_Close"));
  gtk_widget_set_sensitive (dialog->button, TRUE);
  gtk_widget_show_all (dialog->box);
  if (gtk_dialog_run (dialog->window) == GTK_RESPONSE_APPLY)
    sequel = DAPPLE_SEQUEL_OVERWRITE;

  gtk_widget_destroy (GTK_WIDGET (dialog->window));

  return sequel;
}

static void
show_path (DappleRow *row, const gchar *path)
{
  g_autofree gchar *shown = g_filename_display_name (path);

  gtk_entry_set_text (GTK_ENTRY (row->control), shown);
}

static DappleRow *
add_path_row (DappleDialog *dialog, const gchar *name)
{
  DappleRow *row = dapple_panel_add_first_row (dialog->panel, name);

  dapple_widget_take_drops (row, G_CALLBACK (show_path), row);

  return row;
}

static void
choose (DappleRow *row, GtkFileChooserAction action, const gchar *title)
{
  const gchar      *text = gtk_entry_get_text (GTK_ENTRY (row->control));
  g_autofree gchar *old_path = dapple_path_from_text (text);
  g_autofree gchar *path = dapple_choose_path (row->control, action, title,
                                               *text ? old_path : NULL);

  if (path)
    show_path (row, path);
}

static void
choose_file (DappleRow *row)
{
  choose (row, GTK_FILE_CHOOSER_ACTION_OPEN, _("Choose a file"));
}

static void
choose_folder (DappleRow *row)
{
  choose (row, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Choose a folder"));
}

/* The settings' dialog, with a page for a batch's files. */
static DappleDialog *
new_dialog (GimpProcedureConfig *config)
{
  static const gchar *const options[] = { "recursive", "overwrite", "layers",
                                          "format", "transparent-index" };
  DappleDialog *dialog = dapple_dialog_new (config, _("Dapple Batch"),
                                            "game.html", NULL, NULL);
  GtkWidget    *page = dapple_panel_add_page (dialog->panel, _("Files"));
  DappleRow    *input = add_path_row (dialog, "input");
  DappleRow    *output = add_path_row (dialog, "output-folder");

  dapple_box_add_tool (input->line, "document-open", _("Choose a file"),
                       G_CALLBACK (choose_file), input);
  dapple_box_add_tool (input->line, "folder", _("Choose a folder"),
                       G_CALLBACK (choose_folder), input);
  dapple_box_add_tool (output->line, "folder", _("Choose the output folder"),
                       G_CALLBACK (choose_folder), output);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    dapple_panel_add_row (dialog->panel, page, options[i], NULL);

  dapple_file_preview_add (dialog);
  dapple_ramps_page_add (dialog);

  gtk_widget_grab_focus (input->control);

  return dialog;
}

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
  g_auto (DappleSettings) settings = { 0 };

  g_auto (DappleJobOptions) shape = { 0 };
  DappleBatchOptions        options = {
           .recipes = { &settings, &shape, .finders = &dapple_lookup_finders },
           .n_threads = gimp_get_num_processors (),
           .open = dapple_open_with_gimp
  };
  gboolean done;

  dapple_arguments_init_from_config (arguments, &options, config);
  dapple_arguments_init_from_config (dapple_sets_table, &options.sets, config);
  dapple_settings_init_from_config (&settings, config);
  dapple_job_options_init_from_config (&shape, config);
  options.overwrite |= must_overwrite;

  done = dapple_batch_run (&options, progress, report, error);
  dapple_arguments_clear (arguments, &options);
  dapple_arguments_clear (dapple_sets_table, &options.sets);

  return done;
}

/* After a problem or a stop, the dialog is still there for another try. Returns
 * FALSE if nothing was tried, and only then does GIMP forget the settings.
 */
static gboolean
run_from_dialog (GimpProcedureConfig *config, GValue *n_written)
{
  DappleDialog     *dialog = new_dialog (config);
  gboolean          has_tried = FALSE;
  DappleBatchSequel sequel = DAPPLE_SEQUEL_DIALOG;

  while (sequel == DAPPLE_SEQUEL_OVERWRITE ||
         (sequel == DAPPLE_SEQUEL_DIALOG && dapple_dialog_run (dialog)))
    {
      ProgressDialog     progress = { 0 };
      g_autoptr (GError) error = NULL;
      DappleBatchReport  report = { 0 };

      progress_dialog_show (&progress, dialog);
      run_batch (config,
                 &(DappleProgress) { progress_dialog_report, &progress },
                 sequel == DAPPLE_SEQUEL_OVERWRITE, &report, &error);
      sequel = progress_dialog_finish (&progress, &report, error);
      g_value_set_int (n_written, report.n_files);
      g_free (report.warnings);
      has_tried = TRUE;
    }

  gtk_widget_destroy (GTK_WIDGET (dialog));

  return has_tried;
}

static gboolean
run (const DappleCall *call, GError **error)
{
  DappleBatchReport report = { 0 };
  gboolean          is_done;

  /* Files that GIMP cannot open are listed at the end, not one by one. */
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (call->run_mode == GIMP_RUN_INTERACTIVE)
    return run_from_dialog (call->config, call->result);

  gimp_progress_init (_("Dithering"));
  is_done = run_batch (call->config, &(DappleProgress) { report_to_gimp, NULL },
                       FALSE, &report, error);
  gimp_progress_end ();
  if (report.warnings)
    gimp_message (report.warnings);
  g_free (report.warnings);

  g_value_set_int (call->result, report.n_files);
  return is_done;
}

const DappleProcedure dapple_batch_procedure = {
  .name = "plug-in-dapple-batch",
  .run = run,
  .sensitivity = DAPPLE_FOR_NO_IMAGE,
  .menu_label = N_("Dither a _Batch of Files..."),
  .blurb = N_("Dither many files to a palette"),
  .help = N_(
      "Dithers a file, a folder or a glob, and "
      "writes PNG or GIF files. Files that belong together share their colours. It carries on after a bad "
      "file, and then fails with the name and cause "
      "of each."),
  .tables = { dapple_settings_table, arguments, dapple_size_table,
              dapple_machine_table, dapple_look_arguments, dapple_sets_table,
              dapple_automatic_arguments },
  .result = { DAPPLE_RETURNS_INT, "count", N_("Count"),
              N_("How many files were written, or were up to date") },
};
