/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Export Shader, in the menu of looks. */

#pragma once

#include <libgimp/gimpui.h>

#include "ui/model/model.h"

/* Returns what to tell the user, or NULL if nothing was written. */
gchar *dapple_shader_dialog_run (DappleModel *model, GtkWindow *parent);
