/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The choice of mapping, which says what Automatic comes to. */

#pragma once

#include "ui/model/model.h"
#include "ui/widgets/widgets.h"

GtkWidget *dapple_mapping_combo_new (DappleModel *model);
