/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The menu of built-in looks. */

#pragma once

#include "ui/model.h"
#include "ui/widgets.h"

GtkWidget *dapple_looks_button_new (DappleModel *model);
