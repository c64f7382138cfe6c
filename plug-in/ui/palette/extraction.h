/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The two tools with which the picture chooses colours: new ones, or the best
 * of the palette's own.
 */

#pragma once

#include "ui/palette/swatches.h"

/* Adds their buttons to @bar. The model has an image. */
void dapple_extraction_add_tools (GtkWidget      *bar,
                                  DappleModel    *model,
                                  DappleSwatches *swatches);
