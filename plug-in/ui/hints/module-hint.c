/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/hints/module-hint.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/effect/module.h"
#include "ui/widgets/widgets.h"

static void
show_model (GtkWidget *note)
{
  const DappleModel *model = g_object_get_data (G_OBJECT (note), "model");
  gboolean           is_missing = g_error_matches (model->error, DAPPLE_ERROR,
                                                   DAPPLE_ERROR_NO_MODULE);

  dapple_note_set (
      note, GTK_MESSAGE_INFO,
      is_missing ? _("Dapple can put its module in place for you.") : NULL);
}

static void
install (DappleDialog *dialog)
{
  g_autoptr (GError) error = NULL;

  /* The check of the output then asks for a restart. */
  if (dapple_module_install (&error))
    dapple_model_update (dialog->model);
  else
    dapple_panel_tell (dialog->panel, "output", GTK_MESSAGE_ERROR,
                       error->message);
}

void
dapple_module_hint_add (DappleDialog *dialog)
{
  GtkWidget *note = dapple_dialog_add_hint (dialog, _("Install the Module"),
                                            G_CALLBACK (install), dialog);

  g_object_set_data (G_OBJECT (note), "model", dialog->model);
  dapple_model_watch (dialog->model, G_CALLBACK (show_model), note);
}
