/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What people call a colour. An orange fox may get any orange, but a red or a
 * brown that measures nearer makes it another animal.
 */

#pragma once

#include "core/color.h"

#define DAPPLE_N_NAMES 16

/* A number for each name. The last few are spare. */
typedef struct
{
  gfloat of[DAPPLE_N_NAMES];
} DappleNames;

/* How far each name suits a colour in Oklab, with a shade's lightness. They add
 * up to 1. */
DappleNames dapple_names_from_lab (DappleVector lab);

/* From 0 to 1: how wrong a paint of each name is for a colour with @names. */
DappleNames dapple_names_get_costs (const DappleNames *names);
