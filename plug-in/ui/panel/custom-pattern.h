/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The buttons that choose a custom pattern. */

#pragma once

#include "ui/panel/panel.h"

void dapple_custom_pattern_add_tools (DapplePanel *panel, DappleModel *model);
