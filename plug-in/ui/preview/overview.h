/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* What the whole result comes to: its count of colours, and a sprite at its
 * real size.
 */

#pragma once

#include "ui/preview/preview.h"

/* The widget is the sprite, which is hidden if the picture is too large for
 * one. The count goes into @label.
 */
GtkWidget *dapple_overview_new (DappleModel   *model,
                                DapplePreview *preview,
                                GtkWidget     *label);
