/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The column of controls: the main settings, then pages for the rest. */

#pragma once

#include "ui/model.h"
#include "ui/row.h"

G_DECLARE_FINAL_TYPE (DapplePanel, dapple_panel, DAPPLE, PANEL, GtkBox)

DapplePanel *dapple_panel_new (GimpProcedureDialog *dialog, DappleModel *model);

/* See dapple_dialog_add_page() and dapple_dialog_add_row(). */
GtkWidget *dapple_panel_add_page (DapplePanel *panel, const gchar *title);
DappleRow *dapple_panel_add_row (DapplePanel *panel,
                                 GtkWidget   *page,
                                 const gchar *name,
                                 GtkWidget   *control);

/* NULL if the argument has no row. */
DappleRow *dapple_panel_get_row (DapplePanel *panel, const gchar *name);

/* Shows a message under the row of the argument @name, or with NULL at the
 * foot, until the next change.
 */
void dapple_panel_tell (DapplePanel   *panel,
                        const gchar   *name,
                        GtkMessageType type,
                        const gchar   *text);
