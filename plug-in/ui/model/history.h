/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* Undo and redo for everything in a dialog's config. */

#pragma once

#include "ui/model/model.h"
#include "ui/widgets/widgets.h"

/* The two buttons, whose keys work in all of the @window. The first step is the
 * config as it is when they appear.
 */
GtkWidget *dapple_history_new (DappleModel *model, GtkWindow *window);
