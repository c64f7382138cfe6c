/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* Choosing a pattern by its picture. */

#pragma once

#include "ui/panel/panel.h"

/* Puts a gradient in each pattern beside its name, and gives the custom pattern
 * a chooser.
 */
void dapple_pattern_pictures_add (DapplePanel *panel, DappleModel *model);
