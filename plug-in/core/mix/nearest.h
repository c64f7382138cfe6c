/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `color` mapping with no dither: the nearest colour in CIELAB. */

#pragma once

#include "core/mapper.h"

DappleMapper *dapple_nearest_new (const DappleMapperInput *input);
