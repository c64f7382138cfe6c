/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The parts of the Materials page. */

#pragma once

#include "ui/parts.h"
#include "ui/ramps/editor.h"

/* A card for each material. It scrolls. */
GtkWidget *dapple_ramp_list_new (DappleRampsEditor *editor);

/* The ramp in hand as bands, whose edges can be dragged. */
GtkWidget *dapple_ramp_bands_new (DappleRampsEditor *editor);

/* The palette, to take that ramp's colours from. */
GtkWidget *dapple_ramp_colors_new (DappleRampsEditor *editor);

/* The pattern, spread, strength and line of that material. */
GtkWidget *dapple_material_dots_new (DappleRampsEditor *editor);

/* The row of the argument `guide`, with the button that makes one. */
void dapple_guide_row_add (DappleRampsEditor *editor,
                           DapplePanel       *panel,
                           GtkWidget         *page);

/* Lights up a material in the @preview, and takes the one that is clicked. */
void dapple_spotlight_add (DappleRampsEditor *editor, DapplePreview *preview);

void dapple_sprite_material_draw_step (const DappleSpriteMaterial *material,
                                       gint                        step,
                                       cairo_t                    *cr,
                                       GdkRectangle                place);

/* Frames a swatch as the one in hand, boldly if it @has_focus. */
void
dapple_draw_swatch_frame (cairo_t *cr, GdkRectangle place, gboolean has_focus);
