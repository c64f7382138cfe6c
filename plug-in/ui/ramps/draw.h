/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Drawing the parts of a ramp. */

#pragma once

#include <gdk/gdk.h>

#include "ui/model/painter.h"

void dapple_sprite_material_draw_step (const DappleSpriteMaterial *material,
                                       gint                        step,
                                       cairo_t                    *cr,
                                       GdkRectangle                place);

/* Fills @place with the material's own colours, from lightness @low to @high.
 */
void dapple_sprite_material_draw_shading (const DappleSpriteMaterial *material,
                                          cairo_t                    *cr,
                                          GdkRectangle                place,
                                          gfloat                      low,
                                          gfloat                      high);

/* Frames a swatch as the one in hand, boldly if it @has_focus. */
void
dapple_draw_swatch_frame (cairo_t *cr, GdkRectangle place, gboolean has_focus);
