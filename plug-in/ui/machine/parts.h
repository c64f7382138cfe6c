/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The parts of the Machine page. */

#pragma once

#include "ui/parts.h"

/* A machine's sub-palettes, as buttons that lock them. It shows those of
 * @tiled, or with NULL none.
 */
GtkWidget *dapple_sub_palettes_new (DappleModel *model);
void dapple_sub_palettes_show (GtkWidget *widget, const DappleTiled *tiled);

/* What the preview shows, unless that is for another machine or for none. */
const DappleTiled *dapple_model_get_tiled (const DappleModel *model);

/* The check boxes for the marks on the preview's tiles. While the @page is in
 * view, a click on a tile spares it.
 */
GtkWidget *dapple_tile_marks_new (DappleDialog *dialog, GtkWidget *page);

/* Spares the places that the image's selection reaches in the result. */
void dapple_spare_selection (DappleDialog *dialog);

/* Saves what the preview shows as the files that a batch would write. */
void dapple_machine_save_files (DappleDialog *dialog);
