/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/dialog.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/call.h"
#include "image/drawable.h"

/* With its frame, this fits a screen of 1366 by 768. */
#define WIDTH  1300
#define HEIGHT 690

#define GAP         12
#define LOOKS_WIDTH 200

/* As tight as GIMP's docks, and with a selection that shows among pictures. The
 * colours stay the theme's. */
static const gchar style[] =
    ".dapple combobox button, .dapple entry { min-height: 22px; padding-top: "
    "1px; padding-bottom: 1px; }"
    ".dapple button.text-button, .dapple button.popup { min-height: 22px; "
    "padding-top: 1px; padding-bottom: 1px; }"
    ".dapple button.flat.image-button { min-height: 22px; min-width: 22px; "
    "padding: 1px 3px; }"
    ".dapple notebook tab { min-height: 22px; padding: 0 4px 0 8px; }"
    ".dapple notebook flowboxchild { padding: 0; }"
    ".dapple iconview:selected { box-shadow: inset 0 0 0 2px; border-radius: "
    "3px; }";

enum
{
  RESPONSE_RESET,
  RESPONSE_COPY,
};

G_DEFINE_FINAL_TYPE (DappleDialog, dapple_dialog, GIMP_TYPE_DIALOG)

/* The model falls silent before the widgets that watch it are taken apart. */
static void
dapple_dialog_dispose (GObject *object)
{
  DappleDialog *dialog = DAPPLE_DIALOG (object);

  g_clear_signal_handler (&dialog->focus_handler, dialog);
  g_object_run_dispose (G_OBJECT (dialog->model));

  G_OBJECT_CLASS (dapple_dialog_parent_class)->dispose (object);
}

static void
dapple_dialog_finalize (GObject *object)
{
  g_object_unref (DAPPLE_DIALOG (object)->model);

  G_OBJECT_CLASS (dapple_dialog_parent_class)->finalize (object);
}

static void
dapple_dialog_class_init (DappleDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dapple_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = dapple_dialog_finalize;
}

static void
dapple_dialog_init (DappleDialog *dialog G_GNUC_UNUSED)
{
}

/* GIMP knows how each system opens a browser. */
static gboolean
open_in_browser (GFile *file, GError **error)
{
  GimpProcedure      *browser = gimp_pdb_lookup_procedure (gimp_get_pdb (),
                                                           "plug-in-web-browser");
  GimpPDBErrorHandler handler =
      gimp_plug_in_get_pdb_error_handler (gimp_get_plug_in ());
  g_autofree gchar *uri = g_file_get_uri (file);
  GimpValueArray   *values;
  gboolean          is_open;

  if (! browser)
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                        _("This GIMP lacks its plug-in for web browsers."));

  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);
  values = gimp_procedure_run (browser, "url", uri, NULL);
  is_open = GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS ||
            dapple_fail_as_gimp_did (error);
  gimp_value_array_unref (values);
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), handler);

  return is_open;
}

/* GIMP's own Help would look for Dapple in GIMP's manual. */
static void
show_manual (const gchar *help_id G_GNUC_UNUSED, gpointer data)
{
  DappleDialog     *dialog = data;
  g_autofree gchar *folder = g_path_get_dirname (gimp_get_progname ());
  g_autoptr (GFile) file =
      g_file_new_build_filename (folder, "manual", dialog->manual_page, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *text = NULL;

  if (! g_file_query_exists (file, NULL))
    text = g_strdup_printf (
        _("The manual is missing from %s. Install Dapple again."),
        gimp_file_get_utf8_name (file));
  else if (! open_in_browser (file, &error))
    text = g_strdup_printf (_("Open the manual at %s in a browser. It could "
                              "not be opened from here: %s"),
                            gimp_file_get_utf8_name (file), error->message);

  if (text)
    dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_ERROR, text);
}

/* GIMP 3.2 does not pass F1 on to a plug-in's help. */
static gboolean
help_on_f1 (DappleDialog *dialog, const GdkEventKey *event)
{
  if (event->keyval != GDK_KEY_F1)
    return GDK_EVENT_PROPAGATE;

  show_manual (NULL, dialog);

  return GDK_EVENT_STOP;
}

static void
show_model (DappleDialog *dialog)
{
  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog), GTK_RESPONSE_OK,
                                     ! dialog->model->error);
}

static gboolean
is_still_open (const DappleModel *model)
{
  for (gint i = 0; i < model->n_drawables; i++)
    if (! gimp_item_is_valid (GIMP_ITEM (model->drawables[i])))
      return FALSE;

  return TRUE;
}

/* While the user was away, they may have painted, selected or unlocked. One of
 * the dialog's own menus takes the focus too, but holds a grab.
 */
static void
catch_up (DappleDialog *dialog)
{
  gboolean was_left = dialog->was_left;
  gboolean is_active = gtk_window_is_active (GTK_WINDOW (dialog));

  dialog->was_left = ! is_active && ! gtk_grab_get_current ();
  if (! is_active || ! was_left)
    return;

  if (is_still_open (dialog->model))
    dapple_model_reload (dialog->model);
  else
    gtk_dialog_response (GTK_DIALOG (dialog), GTK_RESPONSE_CANCEL);
}

static void
add_buttons (GtkDialog *dialog)
{
  GtkWidget *copy = gtk_dialog_add_button (dialog, _("Copy as Script-_Fu"),
                                           RESPONSE_COPY);
  GtkWidget *box = gtk_widget_get_parent (copy);
  GtkWidget *version = dapple_dim_label_new ("Dapple " DAPPLE_VERSION);

  gtk_widget_set_tooltip_text (copy, _("Copy a call that dithers with these "
                                       "settings"));
  gtk_container_add (GTK_CONTAINER (box), version);
  gtk_widget_show (version);
  gtk_container_child_set (GTK_CONTAINER (box), copy, "secondary", TRUE,
                           "non-homogeneous", TRUE, NULL);
  gtk_container_child_set (GTK_CONTAINER (box), version, "secondary", TRUE,
                           NULL);

  gimp_dialog_add_buttons (GIMP_DIALOG (dialog), _("_Reset"), RESPONSE_RESET,
                           _("_Cancel"), GTK_RESPONSE_CANCEL, _("_OK"),
                           GTK_RESPONSE_OK, NULL);
  gimp_dialog_set_alternative_button_order (
      dialog, RESPONSE_RESET, GTK_RESPONSE_OK, GTK_RESPONSE_CANCEL, -1);
  gtk_widget_grab_focus (
      gtk_dialog_get_widget_for_response (dialog, GTK_RESPONSE_OK));
}

static void
fill_dialog (DappleDialog *dialog)
{
  GtkWidget *content = gtk_dialog_get_content_area (GTK_DIALOG (dialog));
  GtkWidget *bar, *gallery, *columns;

  dialog->preview = dapple_preview_new (dialog->model);
  dialog->panel = dapple_panel_new (dialog->model);
  dialog->hints = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);
  dapple_hints_add (dialog, dapple_common_hints);

  bar = dapple_hbox_new (0, dapple_stretch (dapple_looks_button_new (dialog)),
                         dapple_history_new (dialog), NULL);
  gtk_widget_set_size_request (bar, LOOKS_WIDTH, -1);
  gallery = dapple_gallery_new (dialog);
  dapple_widget_set_shown (gallery, TRUE);
  g_object_bind_property (dapple_panel_get_row (dialog->panel, "palette"),
                          "visible", gallery, "visible", G_BINDING_DEFAULT);
  dialog->palette_column = dapple_vbox_new (DAPPLE_SPACING, bar, gallery, NULL);
  gtk_widget_set_hexpand (dialog->palette_column, FALSE);

  dapple_palette_tools_add (dialog);
  dapple_pattern_tools_add (dialog);
  dapple_row_tools_add (dialog);
  columns = dapple_hbox_new (GAP, dialog->palette_column,
                             dapple_preview_pane_new (dialog),
                             dialog->panel->box, NULL);
  if (dapple_config_find_argument (dialog->model->config, "width"))
    {
      dapple_size_page_add (dialog);
      dapple_machine_page_add (dialog);
    }

  dialog->body = dapple_vbox_new (GAP, dialog->panel->head,
                                  dapple_stretch (columns), NULL);
  g_object_set (dialog->body, "margin", GAP, "margin-bottom", 0, NULL);
  gtk_box_pack_start (GTK_BOX (content), dialog->body, TRUE, TRUE, 0);
  add_buttons (GTK_DIALOG (dialog));
}

static void
tighten (GtkWidget *body)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_css_provider_load_from_data (provider, style, -1, NULL);
  gtk_style_context_add_provider_for_screen (
      gtk_widget_get_screen (body), GTK_STYLE_PROVIDER (provider),
      GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  gtk_style_context_add_class (gtk_widget_get_style_context (body), "dapple");
}

DappleDialog *
dapple_dialog_new (GimpProcedureConfig *config,
                   const gchar         *title,
                   const gchar         *manual_page,
                   GimpImage           *image,
                   GimpDrawable       **drawables)
{
  DappleDialog *dialog;

  gimp_ui_init ("dapple");
  dialog = g_object_new (
      dapple_dialog_get_type (), "title", title, "role",
      gimp_procedure_get_name (gimp_procedure_config_get_procedure (config)),
      "help-id", manual_page, "help-func", show_manual, NULL);
  gimp_window_set_transient (GTK_WINDOW (dialog));
  g_signal_connect (dialog, "key-press-event", G_CALLBACK (help_on_f1), NULL);
  dialog->manual_page = manual_page;
  dialog->model = dapple_model_new (config, image, drawables);

  fill_dialog (dialog);
  tighten (dialog->body);
  gtk_window_set_default_size (GTK_WINDOW (dialog), WIDTH, HEIGHT);

  dapple_model_watch (dialog->model, G_CALLBACK (show_model), dialog);
  dialog->focus_handler = g_signal_connect (dialog, "notify::is-active",
                                            G_CALLBACK (catch_up), NULL);

  return dialog;
}

gboolean
dapple_dialog_run (DappleDialog *dialog)
{
  gtk_widget_show_all (dialog->body);
  dapple_model_update (dialog->model);

  while (TRUE)
    switch (gimp_dialog_run (GIMP_DIALOG (dialog)))
      {
      case RESPONSE_RESET:
        gimp_config_reset (GIMP_CONFIG (dialog->model->config));
        break;
      case RESPONSE_COPY:
        dapple_script_copy (dialog);
        break;
      case GTK_RESPONSE_OK:
        /* It commits a number that was being typed, which may be wrong. */
        dapple_model_update (dialog->model);
        if (! dialog->model->error)
          return TRUE;
        break;
      default:
        return FALSE;
      }
}
