/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The chosen palette's colours, to edit one by one. A change turns the
 * `palette` setting into a hex list.
 */

#pragma once

#include "ui/model/model.h"
#include "ui/widgets/widgets.h"

G_DECLARE_FINAL_TYPE (DappleSwatches,
                      dapple_swatches,
                      DAPPLE,
                      SWATCHES,
                      GtkDrawingArea)

DappleSwatches *dapple_swatches_new (DappleModel *model);

/* Adds a colour after the current one, and opens it for editing. */
void dapple_swatches_add (DappleSwatches *swatches);

/* Removes the current colour, unless it is the only one. */
void dapple_swatches_remove (DappleSwatches *swatches);

/* The colours of the palette that are to stay when others are taken. */
DapplePalette dapple_swatches_get_locked (DappleSwatches *swatches);
