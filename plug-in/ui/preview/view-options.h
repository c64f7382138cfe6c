/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* How the user likes the preview. It is kept from one dialog to the next. */

#pragma once

#include "ui/widgets/widgets.h"

typedef enum
{
  DAPPLE_BACKDROP_GREY,
  DAPPLE_BACKDROP_BLACK,
  DAPPLE_BACKDROP_WHITE,
  DAPPLE_BACKDROP_CONTEXT,
  DAPPLE_BACKDROP_CHECKS,
} DappleBackdrop;

typedef struct
{
  DappleBackdrop backdrop;
  gboolean       has_cell_lines;
  gint           frame_rate;
} DappleViewOptions;

const DappleViewOptions *dapple_view_options_get (void);

/* It opens the options. After a change, it has its window drawn again. */
void dapple_view_options_add_button (GtkWidget *box);

/* Fills the path with what shows through transparent pixels, which are drawn
 * with a side of @zoom.
 */
void dapple_fill_with_backdrop (cairo_t *cr, gdouble zoom);
