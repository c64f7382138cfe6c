/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The pictures that colours are chosen for: as the settings leave them just
 * before they would be dithered, or as `sprite` mapping draws them.
 */

#pragma once

#include "core/tiles/conversion.h"

/* Starts a conversion of some DapplePrepared @pictures and fills its source.
 * Its settings lack what that has used up: alpha, sharpening, tones, outline,
 * background and `sprite` mapping.
 */
void dapple_source_read (DappleConversion  *conversion,
                         const DappleSetup *setup,
                         const GPtrArray   *pictures,
                         const DappleStop  *stop);
