/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/dialog.h"

#include <glib/gi18n-lib.h>

#include "ui/gallery.h"
#include "ui/looks.h"
#include "ui/measure.h"
#include "ui/palette-tools.h"
#include "ui/preview-pane.h"
#include "ui/script.h"

/* With its frame, this fits a screen of 1366 by 768. */
#define WIDTH  1240
#define HEIGHT 690

#define GAP 12

/* As tight as GIMP's docks, and with a selection that shows among pictures. The
 * colours stay the theme's. */
static const gchar style[] =
    ".dapple combobox button, .dapple entry { min-height: 22px; padding-top: "
    "1px; padding-bottom: 1px; }"
    ".dapple button.text-button, .dapple button.popup { min-height: 22px; "
    "padding-top: 1px; padding-bottom: 1px; }"
    ".dapple button.flat.image-button { min-height: 22px; min-width: 22px; "
    "padding: 1px 3px; }"
    ".dapple notebook tab { min-height: 22px; padding: 1px 8px; }"
    ".dapple iconview:selected { box-shadow: inset 0 0 0 2px; border-radius: "
    "3px; }";

struct _DappleDialog
{
  GimpProcedureDialog parent_instance;

  DappleModel *model;
  DapplePanel *panel;
  GtkWidget   *body;
  gboolean     was_left;
  gulong       focus_handler;
};

G_DEFINE_FINAL_TYPE (DappleDialog, dapple_dialog, GIMP_TYPE_PROCEDURE_DIALOG)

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

/* GIMP's own Help would look for Dapple in GIMP's manual. */
static void
show_manual (const gchar *help_id G_GNUC_UNUSED, gpointer data)
{
  DappleDialog      *dialog = data;
  g_autofree gchar  *folder = g_path_get_dirname (gimp_get_progname ());
  g_autoptr (GFile)  file = g_file_new_build_filename (folder, "manual",
                                                       "index.html", NULL);
  g_autofree gchar  *uri = g_file_get_uri (file);
  g_autoptr (GError) error = NULL;

  if (! gtk_show_uri_on_window (GTK_WINDOW (dialog), uri, GDK_CURRENT_TIME,
                                &error))
    {
      g_autofree gchar *text =
          g_strdup_printf (_("Open the manual at %s in a browser. It could "
                             "not be opened from here: %s"),
                           gimp_file_get_utf8_name (file), error->message);

      dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_ERROR, text);
    }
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
copy_script (DappleDialog *dialog)
{
  DappleModel      *model = dialog->model;
  GtkClipboard     *clipboard = gtk_clipboard_get (GDK_SELECTION_CLIPBOARD);
  g_autofree gchar *script = NULL;

  dapple_model_update (model);
  script = dapple_script_from_config (model->config, model->image,
                                      model->drawables);
  gtk_clipboard_set_text (clipboard, script, -1);

  /* So that it outlives the plug-in, where there is a clipboard manager. */
  gtk_clipboard_store (clipboard);

  if (! model->error)
    dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_INFO,
                       _("The call is on the clipboard."));
}

static void
let_shrink (GtkWidget *button, gpointer box)
{
  gtk_button_box_set_child_non_homogeneous (box, button, TRUE);
}

/* GIMP's buttons for saved settings move in beside ours. That leaves the whole
 * height to the controls.
 */
static GtkWidget *
create_footer (DappleDialog *dialog, GtkContainer *content)
{
  GtkWidget *footer = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *copy = gtk_button_new_with_mnemonic (_("Copy as Script-_Fu"));
  g_autoptr (GList) children = gtk_container_get_children (content);

  for (GList *child = children; child; child = child->next)
    if (GTK_IS_BUTTON_BOX (child->data))
      {
        g_autoptr (GtkWidget) buttons = g_object_ref (child->data);

        gtk_container_remove (content, buttons);
        gtk_container_foreach (GTK_CONTAINER (buttons), let_shrink, buttons);
        gtk_container_add (GTK_CONTAINER (footer), buttons);
      }

  gtk_widget_set_tooltip_text (copy, _("Copy a call that dithers with these "
                                       "settings"));
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (copy_script), dialog);
  gtk_container_add (GTK_CONTAINER (footer), copy);
  gtk_box_pack_start (GTK_BOX (footer),
                      dapple_dim_label_new ("Dapple " DAPPLE_VERSION), FALSE,
                      FALSE, 6);

  return footer;
}

static GtkWidget *
create_palette_column (DappleDialog *dialog)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, DAPPLE_SPACING);

  gtk_container_add (GTK_CONTAINER (column),
                     dapple_looks_button_new (dialog->model));
  gtk_container_add (GTK_CONTAINER (column),
                     dapple_gallery_new (dialog->model));
  gtk_widget_set_hexpand (column, ! dialog->model->image);

  dapple_widget_set_shown (column, TRUE);
  g_object_bind_property (dapple_panel_get_row (dialog->panel, "palette"),
                          "visible", column, "visible", G_BINDING_DEFAULT);

  return column;
}

static void
fill_dialog (DappleDialog *dialog)
{
  GtkWidget *content = gtk_dialog_get_content_area (GTK_DIALOG (dialog));
  GtkWidget *pictures = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, GAP);
  GtkWidget *left = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWindow *window = GTK_WINDOW (dialog);

  dialog->body = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, GAP);
  dialog->panel = dapple_panel_new (GIMP_PROCEDURE_DIALOG (dialog),
                                    dialog->model);
  dapple_palette_tools_add (dialog->panel, dialog->model, window);
  gtk_container_add (GTK_CONTAINER (pictures), create_palette_column (dialog));

  if (dialog->model->image)
    {
      dapple_measure_add_buttons (dialog->panel, dialog->model);
      gtk_container_add (GTK_CONTAINER (pictures),
                         dapple_preview_pane_new (dialog->model, window));
    }

  gtk_box_pack_start (GTK_BOX (left), pictures, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (left),
                     create_footer (dialog, GTK_CONTAINER (content)));
  gtk_widget_set_hexpand (GTK_WIDGET (dialog->panel), FALSE);
  gtk_box_pack_start (GTK_BOX (dialog->body), left, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (dialog->body), GTK_WIDGET (dialog->panel));
  gtk_box_pack_start (GTK_BOX (content), dialog->body, TRUE, TRUE, 0);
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
dapple_dialog_new (GimpProcedure       *procedure,
                   GimpProcedureConfig *config,
                   const gchar         *title,
                   GimpImage           *image,
                   GimpDrawable       **drawables)
{
  DappleDialog *dialog;

  gimp_ui_init ("dapple");
  dialog = g_object_new (dapple_dialog_get_type (), "procedure", procedure,
                         "config", config, "title", title, "help-func",
                         show_manual, NULL);
  dialog->model = dapple_model_new (config, image, drawables);

  fill_dialog (dialog);
  tighten (dialog->body);
  gtk_window_set_default_size (GTK_WINDOW (dialog), image ? WIDTH : -1, HEIGHT);

  dapple_model_watch (dialog->model, G_CALLBACK (show_model), dialog);
  dialog->focus_handler = g_signal_connect (dialog, "notify::is-active",
                                            G_CALLBACK (catch_up), NULL);

  return dialog;
}

void
dapple_dialog_set_prepare_func (DappleDialog     *dialog,
                                DapplePrepareFunc prepare,
                                gpointer          data)
{
  dapple_model_set_prepare_func (dialog->model, prepare, data);
}

GtkWidget *
dapple_dialog_add_page (DappleDialog *dialog, const gchar *title)
{
  return dapple_panel_add_page (dialog->panel, title);
}

DappleRow *
dapple_dialog_add_row (DappleDialog *dialog,
                       GtkWidget    *page,
                       const gchar  *name,
                       GtkWidget    *control)
{
  return dapple_panel_add_row (dialog->panel, page, name, control);
}

DappleRow *
dapple_dialog_get_row (DappleDialog *dialog, const gchar *name)
{
  return dapple_panel_get_row (dialog->panel, name);
}

void
dapple_dialog_queue_update (DappleDialog *dialog)
{
  dapple_model_queue_update (dialog->model);
}

gboolean
dapple_dialog_run (DappleDialog *dialog)
{
  gtk_widget_show_all (dialog->body);
  dapple_model_update (dialog->model);

  /* Pressing OK commits a number that was being typed, which may be wrong. */
  while (gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (dialog)))
    {
      dapple_model_update (dialog->model);
      if (! dialog->model->error)
        return TRUE;
    }

  return FALSE;
}
