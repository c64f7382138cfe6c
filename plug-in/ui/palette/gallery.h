/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The picture in every palette, to choose from. */

#pragma once

#include "ui/model/model.h"
#include "ui/widgets/widgets.h"

GtkWidget *dapple_gallery_new (DappleModel *model, GtkWindow *window);
