/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `pairs`: gradients as a pixel artist draws them.
 *
 * GIMP's gradients run straight between two encoded colours. So a pixel takes
 * the two neighbours in the palette whose line passes nearest, each as much as
 * it is near, and the checker lies at the middle.
 */

#pragma once

#include "core/mapper.h"

/* It does not diffuse error. */
DappleMapper *dapple_pairs_new (const DappleMapperInput *input);
