/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/widgets/row.h"

#include <glib/gi18n-lib.h>

#include "core/settings.h"

/* How far dragging reaches in a wider range. Larger numbers can be typed. */
#define MAX_DRAGGED 128

G_DEFINE_FINAL_TYPE (DappleRow, dapple_row, GTK_TYPE_BOX)

static void
dapple_row_class_init (DappleRowClass *klass G_GNUC_UNUSED)
{
}

static void
dapple_row_init (DappleRow *row)
{
  row->line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, DAPPLE_SPACING);
  row->note = dapple_note_new ();

  g_object_set (row, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                DAPPLE_SPACING, NULL);
  gtk_box_pack_start (GTK_BOX (row), row->line, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (row), row->note, FALSE, FALSE, 0);
}

static GtkWidget *
create_scale (GObject *config, GParamSpec *pspec)
{
  gboolean   is_int = G_IS_PARAM_SPEC_INT (pspec);
  GtkWidget *scale = gimp_prop_spin_scale_new (
      config, pspec->name, is_int ? 1 : 0.01, is_int ? 8 : 0.1, 3);
  gdouble lower, upper;
  gdouble reach = is_int ? MAX (MAX_DRAGGED,
                                2.0 * G_PARAM_SPEC_INT (pspec)->default_value) :
                           MAX_DRAGGED;

  gtk_spin_button_get_range (GTK_SPIN_BUTTON (scale), &lower, &upper);
  if (lower < reach && upper > 2 * reach)
    gimp_spin_scale_set_scale_limits (GIMP_SPIN_SCALE (scale),
                                      MAX (lower, -reach), reach);

  return scale;
}

static GtkWidget *
create_entry (GObject *config, GParamSpec *pspec)
{
  GtkWidget *entry = gimp_prop_entry_new (config, pspec->name, -1);

  gtk_entry_set_width_chars (GTK_ENTRY (entry), 8);

  /* An empty setting is off, and not waiting to be filled in. */
  if (dapple_setting_find (pspec->name))
    gtk_entry_set_placeholder_text (GTK_ENTRY (entry), _("None"));

  return entry;
}

/* A size group would keep room for a label that is hidden. */
static void
follow_row (GtkWidget *row, GParamSpec *pspec G_GNUC_UNUSED, GtkLabel *label)
{
  gtk_label_set_ellipsize (label, gtk_widget_get_visible (row) ?
                                      PANGO_ELLIPSIZE_NONE :
                                      PANGO_ELLIPSIZE_END);
  gtk_label_set_max_width_chars (label, gtk_widget_get_visible (row) ? -1 : 1);
}

static void
add_label (DappleRow *row, const gchar *text, GtkSizeGroup *labels)
{
  GtkWidget *label = gtk_label_new_with_mnemonic (text);

  gtk_label_set_xalign (GTK_LABEL (label), 0);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), row->control);
  gtk_widget_set_margin_end (label, DAPPLE_SPACING);
  if (labels)
    gtk_size_group_add_widget (labels, label);
  g_signal_connect_object (row, "notify::visible", G_CALLBACK (follow_row),
                           label, 0);
  gtk_container_add (GTK_CONTAINER (row->line), label);
  gtk_box_reorder_child (GTK_BOX (row->line), label, 0);
  gtk_widget_show (label);
}

static void
describe_control (DappleRow *row)
{
  gtk_widget_set_tooltip_text (row->control,
                               g_param_spec_get_blurb (row->pspec));
  dapple_widget_set_name (row->control, g_param_spec_get_nick (row->pspec));
}

static void
create_control (DappleRow *row, GObject *config, GtkSizeGroup *labels)
{
  GParamSpec  *pspec = row->pspec;
  const gchar *label = g_param_spec_get_nick (pspec);

  if (G_IS_PARAM_SPEC_INT (pspec) || G_IS_PARAM_SPEC_DOUBLE (pspec))
    row->control = create_scale (config, pspec);
  else if (G_IS_PARAM_SPEC_BOOLEAN (pspec))
    row->control = gimp_prop_check_button_new (config, pspec->name, label);
  else if (GIMP_IS_PARAM_SPEC_CHOICE (pspec))
    row->control = dapple_combo_tame (
        gimp_prop_choice_combo_box_new (config, pspec->name));
  else
    row->control = create_entry (config, pspec);

  if (G_IS_PARAM_SPEC_STRING (pspec) || GIMP_IS_PARAM_SPEC_CHOICE (pspec))
    add_label (row, label, labels);

  /* A dropped file is for the dialog. An entry would insert its address. */
  if (GTK_IS_ENTRY (row->control))
    gtk_drag_dest_unset (row->control);

  describe_control (row);
}

DappleRow *
dapple_row_new (GObject      *config,
                const gchar  *name,
                GtkWidget    *control,
                GtkSizeGroup *labels)
{
  DappleRow *row = g_object_new (dapple_row_get_type (), NULL);

  row->pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (config), name);
  row->control = control;
  if (! control)
    create_control (row, config, labels);

  gtk_box_pack_start (GTK_BOX (row->line), row->control, TRUE, TRUE, 0);
  dapple_widget_set_shown (GTK_WIDGET (row), TRUE);

  return row;
}

void
dapple_row_add_label (DappleRow *row, GtkSizeGroup *labels)
{
  add_label (row, g_param_spec_get_nick (row->pspec), labels);
  describe_control (row);
}

void
dapple_row_set_applies (DappleRow *row, gboolean applies)
{
  gtk_widget_set_sensitive (row->line, applies);

  /* GIMP's themes draw an insensitive scale like any other. */
  if (GIMP_IS_SPIN_SCALE (row->control))
    gtk_widget_set_opacity (row->control, applies ? 1 : 0.4);
}
