/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The dialog of every procedure that has the settings.
 *
 *   dialog = dapple_dialog_new (config, title, page, image, drawables);
 *   dapple_panel_add_row (dialog->panel, NULL, "frames", NULL);
 *   dapple_model_set_hooks (dialog->model, &hooks, NULL);
 *   accepted = dapple_dialog_run (dialog);
 *   gtk_widget_destroy (GTK_WIDGET (dialog));
 */

#pragma once

#include "ui/panel/hints.h"

/* It calls gimp_ui_init(). Help opens @manual_page, such as "dialog.html". The
 * @image and its @drawables may be NULL.
 */
DappleDialog *dapple_dialog_new (GimpProcedureConfig *config,
                                 const gchar         *title,
                                 const gchar         *manual_page,
                                 GimpImage           *image,
                                 GimpDrawable       **drawables);

/* Returns FALSE if the user cancels. It can be run again. */
gboolean dapple_dialog_run (DappleDialog *dialog);
