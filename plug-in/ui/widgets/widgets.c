/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* A message may quote a great deal of what was typed. */
#define NOTE_LINES 4

typedef struct
{
  void (*func) (gpointer data, const gchar *path);
  gpointer data;
} Taker;

void
dapple_widget_set_name (GtkWidget *widget, const gchar *label)
{
  g_autofree gchar *name = gimp_strip_uline (label);

  atk_object_set_name (gtk_widget_get_accessible (widget), name);
}

gpointer
dapple_widget_new_state (GtkWidget *widget, gsize size, GCallback clear)
{
  gpointer state = g_malloc0 (size);

  g_object_set_data_full (G_OBJECT (widget), "dapple-state", state, g_free);
  if (clear)
    g_signal_connect_swapped (widget, "destroy", clear, state);

  return state;
}

void
dapple_widget_set_shown (GtkWidget *widget, gboolean shown)
{
  if (! gtk_widget_get_no_show_all (widget))
    gtk_widget_show_all (widget);

  gtk_widget_set_no_show_all (widget, TRUE);
  gtk_widget_set_visible (widget, shown);
}

GtkWidget *
dapple_box_new (GtkOrientation orientation, gint spacing, ...)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);
  GtkWidget *child;
  va_list    children;

  va_start (children, spacing);
  while ((child = va_arg (children, GtkWidget *)))
    gtk_box_pack_start (
        GTK_BOX (box), child,
        g_object_get_data (G_OBJECT (child), "stretches") != NULL, TRUE, 0);
  va_end (children);

  return box;
}

/* Unlike "expand", this does not spread to the widget's ancestors. */
GtkWidget *
dapple_stretch (gpointer widget)
{
  g_object_set_data (widget, "stretches", widget);

  return widget;
}

GtkWidget *
dapple_button_new (const gchar *label,
                   const gchar *help,
                   GCallback    func,
                   gpointer     data)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label,
                                    "tooltip-text", help, "visible", TRUE,
                                    NULL);

  g_signal_connect_swapped (button, "clicked", func, data);

  return button;
}

GtkWidget *
dapple_button_set_icon (GtkWidget *button, const gchar *icon, const gchar *name)
{
  gtk_button_set_image (GTK_BUTTON (button), gtk_image_new_from_icon_name (
                                                 icon, GTK_ICON_SIZE_MENU));
  gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NONE);
  gtk_widget_set_tooltip_text (button, name);
  dapple_widget_set_name (button, name);

  return button;
}

GtkWidget *
dapple_box_add_tool (GtkWidget   *box,
                     const gchar *icon,
                     const gchar *name,
                     GCallback    func,
                     gpointer     data)
{
  GtkWidget *button = dapple_button_new (NULL, NULL, func, data);

  gtk_container_add (GTK_CONTAINER (box), button);

  return dapple_button_set_icon (button, icon, name);
}

GtkWidget *
dapple_menu_add (GtkWidget   *menu,
                 const gchar *label,
                 GCallback    func,
                 gpointer     data)
{
  GtkWidget *item = label ? gtk_menu_item_new_with_label (label) :
                            gtk_separator_menu_item_new ();

  if (func)
    g_signal_connect_swapped (item, "activate", func, data);
  gtk_container_add (GTK_CONTAINER (menu), item);
  gtk_widget_show (item);

  return item;
}

GtkWidget *
dapple_combo_tame (GtkWidget *combo)
{
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  /* It then opens where there is room, and not round the chosen item. */
  gtk_combo_box_set_wrap_width (GTK_COMBO_BOX (combo), 1);

  return combo;
}

GtkWidget *
dapple_dim_label_new (const gchar *text)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_style_context_add_class (gtk_widget_get_style_context (label),
                               GTK_STYLE_CLASS_DIM_LABEL);

  return label;
}

void
dapple_label_set_text (GtkWidget *label, const gchar *text)
{
  g_autofree gchar *old = NULL;

  g_object_get (label, "label", &old, NULL);
  if (g_strcmp0 (old, text) != 0)
    g_object_set (label, "label", text, NULL);
}

GtkWidget *
dapple_note_new (void)
{
  GtkWidget *icon = gtk_image_new ();
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "lines", NOTE_LINES,
                                   "max-width-chars", 1, "xalign", 0.0, NULL);
  GtkWidget *note = dapple_hbox_new (6, icon, dapple_stretch (label), NULL);

  g_object_set_data (G_OBJECT (note), "icon", icon);
  g_object_set_data (G_OBJECT (note), "label", label);
  dapple_widget_set_shown (note, FALSE);

  return note;
}

void
dapple_note_set (GtkWidget *note, GtkMessageType type, const gchar *text)
{
  GtkImage  *icon = g_object_get_data (G_OBJECT (note), "icon");
  GtkWidget *label = g_object_get_data (G_OBJECT (note), "label");
  gboolean   is_error = type == GTK_MESSAGE_ERROR;

  if (text && ! g_str_equal (text, gtk_label_get_text (GTK_LABEL (label))))
    {
      gtk_image_set_from_icon_name (icon,
                                    is_error ? GIMP_ICON_DIALOG_WARNING :
                                               GIMP_ICON_DIALOG_INFORMATION,
                                    GTK_ICON_SIZE_MENU);
      gtk_label_set_text (GTK_LABEL (label), text);
      gtk_widget_set_tooltip_text (note, text);
      gtk_widget_set_opacity (label, is_error ? 1 : 0.7);
      atk_object_set_role (gtk_widget_get_accessible (label),
                           is_error ? ATK_ROLE_ALERT : ATK_ROLE_LABEL);
    }

  gtk_widget_set_visible (note, text != NULL);
}

static gboolean
pass_wheel_on (GtkWidget *widget)
{
  g_signal_stop_emission_by_name (widget, "scroll-event");

  return GDK_EVENT_PROPAGATE;
}

void
dapple_widget_ignore_wheel (GtkWidget *widget)
{
  g_signal_connect (widget, "scroll-event", G_CALLBACK (pass_wheel_on), NULL);
}

static void
take_drop (GtkWidget *widget       G_GNUC_UNUSED,
           GdkDragContext *context G_GNUC_UNUSED,
           gint x                  G_GNUC_UNUSED,
           gint y                  G_GNUC_UNUSED,
           GtkSelectionData       *dropped,
           guint info              G_GNUC_UNUSED,
           guint time              G_GNUC_UNUSED,
           const Taker            *taker)
{
  g_auto (GStrv)    uris = gtk_selection_data_get_uris (dropped);
  g_autofree gchar *path = uris && *uris ?
                               g_filename_from_uri (*uris, NULL, NULL) :
                               NULL;

  if (path)
    taker->func (taker->data, path);
}

void
dapple_widget_take_drops (gpointer widget, GCallback func, gpointer data)
{
  Taker taker = { (void (*) (gpointer, const gchar *)) func, data };

  gtk_drag_dest_set (widget, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_dest_add_uri_targets (widget);
  g_signal_connect_data (widget, "drag-data-received", G_CALLBACK (take_drop),
                         g_memdup2 (&taker, sizeof taker),
                         (GClosureNotify) (GCallback) g_free, 0);
}

static void
destroy_popover (gpointer popover)
{
  gtk_widget_destroy (popover);
  g_object_unref (popover);
}

/* GTK still uses a popover just after it has said that it is closed. */
static void
destroy_popover_soon (GtkWidget *popover)
{
  g_idle_add_once (destroy_popover, g_object_ref (popover));
}

GtkWidget *
dapple_popover_show (GtkWidget          *widget,
                     const GdkRectangle *place,
                     GtkWidget          *content)
{
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "relative-to", widget,
                                     "position", GTK_POS_BOTTOM, "border-width",
                                     8, "child", content, NULL);

  if (place)
    gtk_popover_set_pointing_to (GTK_POPOVER (popover), place);

  g_signal_connect (popover, "unmap", G_CALLBACK (destroy_popover_soon), NULL);
  gtk_widget_show (content);
  gtk_widget_show (popover);

  return popover;
}

gchar *
dapple_choose_path (GtkWidget           *widget,
                    GtkFileChooserAction action,
                    const gchar         *title,
                    const gchar         *start)
{
  g_autoptr (GtkFileChooserNative) native = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_toplevel (widget)), action, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);

  if (start && g_file_test (start, G_FILE_TEST_IS_DIR))
    gtk_file_chooser_set_current_folder (chooser, start);
  else if (start)
    gtk_file_chooser_set_filename (chooser, start);

  return gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) ==
                 GTK_RESPONSE_ACCEPT ?
             gtk_file_chooser_get_filename (chooser) :
             NULL;
}

gchar *
dapple_count_colors (gint count)
{
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%d colour", "%d colours", count), count);
}

gboolean
dapple_ask_to_replace (GtkWindow *parent, const gchar *names)
{
  GtkWidget *question;
  gint       answer;

  if (! *names)
    return TRUE;

  question = gtk_message_dialog_new (
      parent, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION, GTK_BUTTONS_CANCEL,
      _("These files exist already: %s"), names);
  gtk_dialog_add_button (GTK_DIALOG (question), _("_Replace"),
                         GTK_RESPONSE_ACCEPT);
  answer = gtk_dialog_run (GTK_DIALOG (question));
  gtk_widget_destroy (question);

  return answer == GTK_RESPONSE_ACCEPT;
}
