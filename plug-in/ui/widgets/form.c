/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/widgets/form.h"

#define WIDTH 320
#define GAP   6

static void
answer (DappleForm *form)
{
  g_autoptr (GError) error = NULL;

  if (! gtk_widget_get_sensitive (form->button))
    return;

  if (form->submit (form, &error))
    gtk_widget_hide (gtk_widget_get_parent (form->box));
  else if (error)
    dapple_note_set (form->note, GTK_MESSAGE_ERROR, error->message);
}

DappleForm *
dapple_form_show (GtkWidget     *widget,
                  const gchar   *label,
                  GtkWidget     *entry,
                  const gchar   *verb,
                  DappleFormFunc submit,
                  gpointer       data)
{
  GtkWidget  *line = dapple_hbox_new (GAP, entry ? gtk_label_new (label) : NULL,
                                      NULL);
  GtkWidget  *box = dapple_vbox_new (GAP, line, NULL);
  DappleForm *form = dapple_widget_new_state (box, sizeof *form, NULL);

  *form =
      (DappleForm) { submit,
                     data,
                     entry,
                     dapple_button_new (verb, NULL, G_CALLBACK (answer), form),
                     dapple_note_new (),
                     box };
  gtk_box_pack_start (GTK_BOX (line), entry ? entry : form->note, TRUE, TRUE,
                      0);
  gtk_container_add (GTK_CONTAINER (line), form->button);
  gtk_widget_set_size_request (box, WIDTH, -1);
  gtk_widget_show_all (box);
  dapple_popover_show (widget, NULL, box);

  if (entry)
    {
      gtk_box_pack_end (GTK_BOX (box), form->note, FALSE, FALSE, 0);
      dapple_widget_set_name (entry, label);
      g_signal_connect_swapped (entry, "activate", G_CALLBACK (answer), form);
      gtk_widget_grab_focus (entry);
    }

  return form;
}

gchar *
dapple_form_get_text (const DappleForm *form)
{
  return g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (form->entry))));
}
