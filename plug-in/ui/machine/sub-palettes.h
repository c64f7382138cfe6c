/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A machine's sub-palettes, as buttons that lock them. */

#pragma once

#include <gtk/gtk.h>

#include "core/tiles/tiled.h"
#include "ui/model/model.h"

GtkWidget *dapple_sub_palettes_new (DappleModel *model);

/* Shows those of @tiled, or with NULL none. */
void dapple_sub_palettes_show (GtkWidget *widget, const DappleTiled *tiled);
