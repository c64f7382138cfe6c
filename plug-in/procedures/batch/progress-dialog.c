/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/progress-dialog.h"

#include <glib/gi18n-lib.h>

#include "ui/model/config.h"

#define WIDTH         560
#define REPORT_HEIGHT 300

struct _DappleProgressDialog
{
  DappleModel *model;
  GtkDialog   *window;
  GtkWidget   *box;
  GtkWidget   *bar;
  GtkWidget   *button;
  gboolean     is_stopped;
};

/* The window stays, because the files in hand are finished first. */
static gboolean
stop (DappleProgressDialog *dialog)
{
  dialog->is_stopped = TRUE;
  gtk_widget_set_sensitive (dialog->button, FALSE);

  return GDK_EVENT_STOP;
}

DappleProgressDialog *
dapple_progress_dialog_new (DappleDialog *parent)
{
  DappleProgressDialog *dialog = g_new0 (DappleProgressDialog, 1);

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

  return dialog;
}

gboolean
dapple_progress_dialog_report (gdouble fraction, gpointer data)
{
  DappleProgressDialog *dialog = data;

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

DappleBatchSequel
dapple_progress_dialog_finish (DappleProgressDialog    *dialog,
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
  g_free (dialog);

  return sequel;
}
