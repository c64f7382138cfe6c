/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing sub-palettes for how they dither, and one of them for each area. */

#pragma once

#include "core/tiles/conversion.h"

/* Fills the slots that are not locked, and the choices. */
void dapple_choose_palettes (DappleConversion *conversion);
