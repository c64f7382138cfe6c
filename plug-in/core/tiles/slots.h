/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The order of the colours in sub-palettes. */

#pragma once

#include "core/tiles/conversion.h"

/* Puts the slots that are not locked in the order of their lightness. */
void dapple_slots_sort (DappleConversion *conversion);

/* Art may show one tile in several sub-palettes, which counts once only if
 * their slots correspond. If the conversion has too many tiles, this orders the
 * slots so that it has fewer. No pixel changes its colour.
 */
void dapple_slots_align (DappleConversion *conversion);
