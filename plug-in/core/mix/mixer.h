/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `color` mapping: each pixel becomes one of the colours of its best mix. */

#pragma once

#include "core/mix/lattice.h"

/* NULL if the @mapper is no mixer. */
DappleLattice *dapple_mixer_get_lattice (const DappleMapper *mapper);

/* What a mixer's lattice is asked with, in place of a pattern's @threshold. */
guint16 dapple_mixer_move_threshold (const DappleMapper *mapper,
                                     guint16             threshold);
