/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/looks/look-names.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define WIDTH 320

typedef struct
{
  DappleLook         *look; /* to save */
  gchar              *path; /* or the file to rename or delete */
  DappleLookNamedFunc done;
  GtkWidget          *owner, *popover, *entry, *note, *button;
} Question;

static void
question_free (gpointer data)
{
  Question *question = data;

  g_clear_pointer (&question->look, g_array_unref);
  g_free (question->path);
  g_free (question);
}

static gchar *
get_name (Question *question)
{
  return g_strstrip (
      g_strdup (gtk_entry_get_text (GTK_ENTRY (question->entry))));
}

/* Nothing is replaced unless the button has said so. */
static void
judge_name (Question *question)
{
  g_autofree gchar  *name = get_name (question);
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *path = dapple_looks_check_name (name, &error) ?
                                dapple_looks_get_path (name) :
                                NULL;
  gboolean is_taken = path && g_file_test (path, G_FILE_TEST_EXISTS) &&
                      g_strcmp0 (path, question->path) != 0;

  if (is_taken && ! question->look)
    g_set_error (&error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                 _("Another look has this name. Choose another."));

  if (error)
    dapple_note_set (question->note, GTK_MESSAGE_ERROR,
                     *name ? error->message : NULL);
  else
    dapple_note_set (question->note, GTK_MESSAGE_INFO,
                     is_taken ? _("You have a look of this name already.") :
                                NULL);

  gtk_widget_set_sensitive (question->button, ! error);
  if (question->look)
    gtk_button_set_label (GTK_BUTTON (question->button),
                          is_taken ? _("Replace") : _("Save"));
}

static gboolean
carry_out (Question *question, const gchar *name, GError **error)
{
  g_autofree gchar *path = question->look ? dapple_looks_get_path (name) : NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (GFile) renamed = NULL;
  g_autofree gchar *file_name = NULL;

  if (question->look)
    return dapple_look_write_file (question->look, path, error);

  file = g_file_new_for_path (question->path);
  if (! name)
    return g_file_delete (file, NULL, error);

  file_name = g_strconcat (name, DAPPLE_LOOK_SUFFIX, NULL);
  path = g_path_get_basename (question->path);
  if (g_str_equal (path, file_name))
    return TRUE;

  renamed = g_file_set_display_name (file, file_name, NULL, error);

  return renamed != NULL;
}

static void
answer (Question *question)
{
  g_autofree gchar  *name = question->entry ? get_name (question) : NULL;
  g_autoptr (GError) error = NULL;

  if (! gtk_widget_get_sensitive (question->button))
    return;

  if (! carry_out (question, name, &error))
    {
      dapple_note_set (question->note, GTK_MESSAGE_ERROR, error->message);
      return;
    }

  gtk_widget_hide (question->popover);
  question->done (question->owner, name);
}

/* With no @name, there is nothing to type. */
static Question *
ask (GtkWidget      *owner,
     const Question *model,
     const gchar    *name,
     const gchar    *verb)
{
  Question  *question = g_memdup2 (model, sizeof *model);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation",
                                 GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                 "width-request", WIDTH, NULL);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  question->owner = owner;
  question->note = dapple_note_new ();
  question->button = gtk_button_new_with_label (verb);
  g_object_set_data_full (G_OBJECT (box), "question", question, question_free);
  g_signal_connect_swapped (question->button, "clicked", G_CALLBACK (answer),
                            question);
  gtk_box_pack_end (GTK_BOX (line), question->button, FALSE, FALSE, 0);

  if (name)
    {
      question->entry = g_object_new (GTK_TYPE_ENTRY, "text", name, NULL);
      dapple_widget_set_name (question->entry, _("Name"));
      gtk_container_add (GTK_CONTAINER (line), gtk_label_new (_("Name")));
      gtk_box_pack_start (GTK_BOX (line), question->entry, TRUE, TRUE, 0);
      g_signal_connect_swapped (question->entry, "changed",
                                G_CALLBACK (judge_name), question);
      g_signal_connect_swapped (question->entry, "activate",
                                G_CALLBACK (answer), question);
      judge_name (question);
    }
  else
    {
      gtk_box_pack_start (GTK_BOX (line), question->note, TRUE, TRUE, 0);
    }

  gtk_container_add (GTK_CONTAINER (box), line);
  if (name)
    gtk_container_add (GTK_CONTAINER (box), question->note);

  gtk_widget_show_all (box);
  question->popover = dapple_popover_show (owner, NULL, box);
  if (name)
    gtk_widget_grab_focus (question->entry);

  return question;
}

void
dapple_look_ask_to_save (GtkWidget          *button,
                         DappleLook         *look,
                         const gchar        *name,
                         DappleLookNamedFunc done)
{
  ask (button, &(Question) { .look = g_array_ref (look), .done = done },
       name ? name : "", _("Save"));
}

void
dapple_look_ask_to_rename (GtkWidget          *button,
                           const gchar        *name,
                           DappleLookNamedFunc done)
{
  ask (button,
       &(Question) { .path = dapple_looks_get_path (name), .done = done }, name,
       _("Rename"));
}

void
dapple_look_ask_to_delete (GtkWidget          *button,
                           const gchar        *name,
                           DappleLookNamedFunc done)
{
  g_autofree gchar *text =
      g_strdup_printf (_("Delete the look “%s” for good?"), name);
  Question *question =
      ask (button,
           &(Question) { .path = dapple_looks_get_path (name), .done = done },
           NULL, _("Delete"));

  dapple_note_set (question->note, GTK_MESSAGE_INFO, text);
}
