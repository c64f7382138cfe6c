/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The preview with its tools, its player and the sprite at its real size. */

#pragma once

#include "ui/preview/preview.h"

/* It listens to the @window for the key that shows the original. The @hints
 * go below the player. */
GtkWidget *dapple_preview_pane_new (DappleModel   *model,
                                    DapplePreview *preview,
                                    GtkWidget     *hints,
                                    GtkWindow     *window);
