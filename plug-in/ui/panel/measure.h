/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The buttons that take a setting from the picture. */

#pragma once

#include "ui/panel/panel.h"

/* Adds them to their settings' rows. */
void dapple_measure_add_buttons (DapplePanel *panel, DappleModel *model);
