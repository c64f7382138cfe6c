/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the dialog offers to do for a sprite's backdrop and edges. */

#pragma once

#include "ui/panel/hints.h"
#include "ui/preview/preview.h"

extern const DappleHint dapple_edge_offers[];

/* Gives `key-color` a button, after which a click in the @preview picks it. */
void dapple_key_picker_add (DapplePanel   *panel,
                            DappleModel   *model,
                            DapplePreview *preview);
