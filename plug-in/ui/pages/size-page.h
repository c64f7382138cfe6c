/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The page for the result's size, and the preview at that size. */

#pragma once

#include "ui/dialog.h"

/* The config has the rows of dapple_size_table. If it has `output` too, they
 * count only for a new image, and giving a size chooses that.
 */
void dapple_size_page_add (DappleDialog *dialog);
