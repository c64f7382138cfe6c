/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The menu of looks, which every dialog has. */

#pragma once

#include "ui/panel/panel.h"

/* It also takes a look file that is dropped on the @window, so it must be made
 * before anything else that takes drops.
 */
GtkWidget *dapple_looks_button_new (DappleModel *model,
                                    DapplePanel *panel,
                                    GtkWindow   *window);

/* Leaves the dialog's settings for the other dialogs to start from. */
void dapple_looks_save_last (const DappleModel *model);
