/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the ZX Spectrum needs beyond its row. Its colours are so far from any
 * photograph's that the nearest are not the ones that read best.
 */

#pragma once

#include "core/tiles/conversion.h"

/* A factor of cost, for pairs in which shapes are hard to read. */
gfloat dapple_spectrum_get_handicap (const DappleSubPalette *pair);

/* Suits the source and the settings of a picture that is not legal yet. */
void dapple_spectrum_prepare (DappleConversion *conversion);
