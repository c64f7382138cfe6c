/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/hints/palette-hints.h"

#include <glib/gi18n-lib.h>

#include "lookup/lookup.h"
#include "ui/widgets/widgets.h"

typedef struct
{
  DappleModel *model;
  GtkWidget   *warning_note;
  GtkWidget   *table_note;
  gchar       *palette; /* the text that the notes are about */
  gchar       *table;
} Hints;

static void
hints_free (gpointer data)
{
  Hints *hints = data;

  g_free (hints->palette);
  g_free (hints->table);
  g_free (hints);
}

/* This reads a file, so it waits until the palette is another one. */
static void
show_model (GObject *note)
{
  Hints                 *hints = g_object_get_data (note, "hints");
  const DappleResources *resources = &hints->model->resources;
  g_autofree gchar      *warning = NULL;

  if (! resources->palette_text ||
      ! g_set_str (&hints->palette, resources->palette_text))
    return;

  warning = dapple_lookup_palette_warning (hints->palette);
  g_free (hints->table);
  hints->table = dapple_lookup_other_table (hints->palette,
                                            &resources->palette);

  dapple_note_set (hints->warning_note, GTK_MESSAGE_INFO, warning);
  dapple_note_set (
      hints->table_note, GTK_MESSAGE_INFO,
      hints->table ?
          _("These are the colours that the picture uses. Its own table has others, or another order.") :
          NULL);
}

static void
use_table (Hints *hints)
{
  g_object_set (hints->model->config, "palette", hints->table, NULL);
}

void
dapple_palette_hints_add (DappleDialog *dialog)
{
  Hints *hints = g_new0 (Hints, 1);

  hints->model = dialog->model;
  hints->warning_note = dapple_dialog_add_hint (dialog, NULL, NULL, NULL);
  hints->table_note = dapple_dialog_add_hint (dialog, _("Use Its Table"),
                                              G_CALLBACK (use_table), hints);

  g_object_set_data_full (G_OBJECT (hints->table_note), "hints", hints,
                          hints_free);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model),
                      hints->table_note);
}
