/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `key-color`: a colour that stands for transparency in the input. */

#pragma once

#include "core/view.h"

/* How far the fringe round a backdrop reaches. */
#define DAPPLE_KEY_MARGIN 2

/* Whether @pixel is opaque and so near the @key that it is backdrop. */
gboolean dapple_key_matches (DappleColor key, DapplePixel pixel);

/* Clears the backdrop of an RGBA @view, and takes its tint out of the fringe.
 * Doing it again changes nothing.
 */
void dapple_key_apply (DappleColor key, const DappleView *view);
