/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The one sub-palette of a monochrome Game Boy. */

#pragma once

#include "core/tiles/conversion.h"

/* Puts the setup's shades in their slots, the lightest first. If the source is
 * finished art, this gives each of its colours a shade, fills the tiles and
 * returns TRUE.
 */
gboolean dapple_shades_arrange (DappleConversion *conversion);

/* How GB Studio wants to see a slot. A picture with transparency is a sprite.
 */
DappleColor dapple_shades_get_gb_studio (const DappleTiled *tiled, gint slot);

/* Changes to those shades, if GB Studio would misread the picture's own. */
void dapple_shades_suit_gb_studio (DappleTiled *tiled);
