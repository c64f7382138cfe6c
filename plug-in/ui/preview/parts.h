/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the preview pane has round the preview. */

#pragma once

#include "ui/preview/preview.h"

/* The widget is the sprite, which is hidden if the picture is too large for
 * one. The count goes into @label.
 */
GtkWidget *dapple_overview_new (DapplePreview *preview, GtkWidget *label);

/* Steps through the frames, and plays them or else a sheet's cells. It is
 * hidden while there is nothing to play.
 */
GtkWidget *dapple_player_new (DapplePreview *preview);

/* Lets the mouse and the keyboard work the preview. */
void dapple_preview_take_input (DapplePreview *preview);
