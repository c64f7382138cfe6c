/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing a pass among the layers and channels of all open images. */

#pragma once

#include "scene/scene.h"
#include "ui/widgets/widgets.h"

GtkWidget *dapple_map_combo_new (GimpProcedureConfig *config, DappleMap map);

/* Lists the drawables again. */
void dapple_map_combo_refresh (GtkWidget *combo);
