/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The dialog of every procedure that has the settings.
 *
 *   dialog = dapple_dialog_new (procedure, config, title, image, drawables);
 *   dapple_dialog_add_row (dialog, NULL, "frames", NULL);
 *   accepted = dapple_dialog_run (dialog);
 *   gtk_widget_destroy (GTK_WIDGET (dialog));
 */

#pragma once

#include "ui/draft.h"
#include "ui/row.h"

G_DECLARE_FINAL_TYPE (DappleDialog,
                      dapple_dialog,
                      DAPPLE,
                      DIALOG,
                      GimpProcedureDialog)

/* It calls gimp_ui_init(). With no @image and @drawables, it has no preview. */
DappleDialog *dapple_dialog_new (GimpProcedure       *procedure,
                                 GimpProcedureConfig *config,
                                 const gchar         *title,
                                 GimpImage           *image,
                                 GimpDrawable       **drawables);

/* For checks or a renderer of the procedure's own. */
void dapple_dialog_set_prepare_func (DappleDialog     *dialog,
                                     DapplePrepareFunc prepare,
                                     gpointer          data);

/* A vertical box, on a tab before the settings' own. */
GtkWidget *dapple_dialog_add_page (DappleDialog *dialog, const gchar *title);

/* Adds the argument @name to @page, or with NULL below the pages, where it is
 * always in view. With no @control it gets the usual one for its type.
 */
DappleRow *dapple_dialog_add_row (DappleDialog *dialog,
                                  GtkWidget    *page,
                                  const gchar  *name,
                                  GtkWidget    *control);

/* Any argument's row, to hide it or to add a tool. Hiding "palette" hides the
 * gallery too.
 */
DappleRow *dapple_dialog_get_row (DappleDialog *dialog, const gchar *name);

/* Prepares again, after a change that the config does not hold. */
void dapple_dialog_queue_update (DappleDialog *dialog);

/* Returns FALSE if the user cancels. It can be run again. */
gboolean dapple_dialog_run (DappleDialog *dialog);
