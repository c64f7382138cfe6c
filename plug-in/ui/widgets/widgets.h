/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Small widgets that the whole dialog uses. Every text is plain, not markup. */

#pragma once

#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

/* Between neighbouring widgets. */
#define DAPPLE_SPACING 4

/* Names a widget for screen readers. The underscore of a mnemonic is dropped.
 */
void dapple_widget_set_name (GtkWidget *widget, const gchar *label);

/* Zeroed memory that lasts as long as the @widget. Unless @clear is NULL, that
 * is called with it when the widget is destroyed.
 */
gpointer
dapple_widget_new_state (GtkWidget *widget, gsize size, GCallback clear);

/* Shows or hides a widget for good, whatever gtk_widget_show_all() does. */
void dapple_widget_set_shown (GtkWidget *widget, gboolean shown);

/* Boxes of these children, which end with NULL. One that has gone through
 * dapple_stretch() takes the spare room.
 */
#define dapple_hbox_new(...)                                                   \
  dapple_box_new (GTK_ORIENTATION_HORIZONTAL, __VA_ARGS__)
#define dapple_vbox_new(...)                                                   \
  dapple_box_new (GTK_ORIENTATION_VERTICAL, __VA_ARGS__)
GtkWidget *dapple_box_new (GtkOrientation orientation,
                           gint           spacing,
                           ...) G_GNUC_NULL_TERMINATED;
GtkWidget *dapple_stretch (gpointer widget);

/* A click calls @func with @data. The @help may be NULL. */
GtkWidget *dapple_button_new (const gchar *label,
                              const gchar *help,
                              GCallback    func,
                              gpointer     data);

/* Gives @button an icon and a name, which is also its tooltip, and returns it.
 */
GtkWidget *dapple_button_set_icon (GtkWidget   *button,
                                   const gchar *icon,
                                   const gchar *name);

/* Adds a flat button with an icon to @box. */
GtkWidget *dapple_box_add_tool (GtkWidget   *box,
                                const gchar *icon,
                                const gchar *name,
                                GCallback    func,
                                gpointer     data);

/* The same for a menu's item. With no @label, it is a separator. */
GtkWidget *dapple_menu_add (GtkWidget   *menu,
                            const gchar *label,
                            GCallback    func,
                            gpointer     data);

/* Keeps a long translation from widening the dialog, and the list from running
 * off the screen. Returns the @combo.
 */
GtkWidget *dapple_combo_tame (GtkWidget *combo);

GtkWidget *dapple_dim_label_new (const gchar *text);

/* For a label or a button. Setting even the same text would make GTK lay the
 * whole dialog out again. */
void dapple_label_set_text (GtkWidget *label, const gchar *text);

/* A hint or an error beside its cause. With no text, it is hidden. */
GtkWidget *dapple_note_new (void);
void dapple_note_set (GtkWidget *note, GtkMessageType type, const gchar *text);

/* For a number or a combo box on something that scrolls: the wheel then scrolls
 * that, and leaves the value alone.
 */
void dapple_widget_ignore_wheel (GtkWidget *widget);

/* Calls @func with @data and the path of each file that is dropped on @widget.
 */
void dapple_widget_take_drops (gpointer widget, GCallback func, gpointer data);

/* Shows @content below @place in @widget, or with NULL below all of it. The
 * popover is destroyed when it closes.
 */
GtkWidget *dapple_popover_show (GtkWidget          *widget,
                                const GdkRectangle *place,
                                GtkWidget          *content);

/* Asks for a file or folder, starting at the path @start, which may be NULL.
 * Returns its path, or NULL if the user cancels.
 */
gchar *dapple_choose_path (GtkWidget           *widget,
                           GtkFileChooserAction action,
                           const gchar         *title,
                           const gchar         *start);

/* "16 colours". */
gchar *dapple_count_colors (gint count);

/* Whether the files of these @names may be written over. Of none, it asks
 * nothing.
 */
gboolean dapple_ask_to_replace (GtkWindow *parent, const gchar *names);

static inline gboolean
dapple_toggle_is_on (gpointer toggle)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (toggle));
}
