/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The buttons beside some of the panel's rows, and the offers that go with
 * them. */

#pragma once

#include "ui/panel/hints.h"
#include "ui/preview/preview.h"

/* Adds them to their settings' rows. */
void dapple_measure_add_buttons (DapplePanel *panel, DappleModel *model);

/* Buttons that fill in the outline's colour and the background by a click. */
void dapple_color_picks_add (DapplePanel *panel, DappleModel *model);

/* The buttons that choose a custom pattern. */
void dapple_custom_pattern_add_tools (DapplePanel *panel, DappleModel *model);

/* What the dialog offers to do for a sprite's backdrop and edges. */
extern const DappleHint dapple_edge_offers[];

/* Gives `key-color` a button, after which a click in the @preview picks it. */
void dapple_key_picker_add (DapplePanel   *panel,
                            DappleModel   *model,
                            DapplePreview *preview);
