/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A gradient in the current pattern and palette. */

#pragma once

#include "ui/model/model.h"
#include "ui/widgets/widgets.h"

GtkWidget *dapple_strip_new (DappleModel *model);

/* Black to white from left to right, and @with_hues a rainbow below that. */
DappleSource dapple_gradient_new (gint width, gint height, gboolean with_hues);
