/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Buttons that fill in the outline's colour and the background by a click. */

#pragma once

#include "ui/panel/panel.h"

void dapple_color_picks_add (DapplePanel *panel, DappleModel *model);
