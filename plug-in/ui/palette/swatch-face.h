/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How one swatch looks, and what it says of itself. */

#pragma once

#include <gtk/gtk.h>

#include "ui/model/usage.h"

typedef struct
{
  DappleColor        color;
  const DappleUsage *usage;
  gboolean           is_off;
  gboolean           is_locked;
  gint               frame; /* its width: 0 unless this is the current swatch */
} DappleSwatchFace;

void dapple_swatch_face_draw (const DappleSwatchFace *face,
                              GtkWidget              *widget,
                              cairo_t                *cr,
                              GdkRectangle            place);

/* For swatch @number, from 0, of @count. */
gchar *dapple_swatch_face_describe (const DappleSwatchFace *face,
                                    gint                    number,
                                    gint                    count);

/* Where swatch @number of @count is, in as many rows as make them about square
 * in @widget.
 */
GdkRectangle
dapple_swatch_get_place (GtkWidget *widget, gint count, gint number);

/* The one at @x, @y, or -1. */
gint dapple_swatch_find (GtkWidget *widget, gint count, gint x, gint y);
