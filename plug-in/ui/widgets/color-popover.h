/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* GIMP's colour selector in a popover, so that the preview stays in sight. */

#pragma once

#include "core/color.h"
#include "ui/widgets/widgets.h"

typedef void (*DappleColorFunc) (DappleColor color, gpointer data);

/* Points at @place in @widget, and calls @changed for every change. */
void dapple_color_popover_show (GtkWidget          *widget,
                                const GdkRectangle *place,
                                DappleColor         color,
                                DappleColorFunc     changed,
                                gpointer            data);

/* In sRGB. */
DappleColor dapple_color_from_gegl (GeglColor *color);
