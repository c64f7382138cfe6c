/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding the order that an artist gave to the slots of short sub-palettes. */

#pragma once

#include "core/tiles/conversion.h"

/* Art may show one tile in several sub-palettes, which counts once only if
 * their slots correspond. If the conversion has too many tiles, this orders the
 * slots so that it has fewer. No pixel changes its colour.
 */
void dapple_align_slots (DappleConversion *conversion);
