/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding the sub-palettes of art that already obeys the machine. */

#pragma once

#include "core/tiles/art.h"

/* Looks for sub-palettes that hold every area's colours as they are. If it
 * finds them, it fills the slots that are not locked. Each @attempt may find
 * others.
 */
gboolean dapple_pack_palettes (DappleConversion *conversion,
                               const DappleArt  *art,
                               gint              attempt);
