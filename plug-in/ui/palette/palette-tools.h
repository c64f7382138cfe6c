/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The swatches, and the buttons that change the palette as a whole. */

#pragma once

#include "ui/panel/panel.h"

/* Adds them to the palette's row. A file can be dropped anywhere on @window. */
void dapple_palette_tools_add (DapplePanel *panel,
                               DappleModel *model,
                               GtkWindow   *window);
