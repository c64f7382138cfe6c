/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The Ramps page, on which the artist edits what `sprite` has found. */

#pragma once

#include "ui/dialog.h"

/* It takes the place of the plain row for `ramps`. */
void dapple_ramps_page_add (DappleDialog *dialog);
