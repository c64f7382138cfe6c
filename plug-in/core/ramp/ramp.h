/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `ramp` mapping. rule.h defines it. */

#pragma once

#include "core/ramp/rule.h"

DappleMapper *dapple_ramp_new (const DappleMapperInput *input);

/* For `color` mapping, when all the colours lie on one line in linear light,
 * and otherwise NULL. A pixel's tone is then its place along that line, which
 * is exact where the mixer's table would waver.
 */
DappleMapper *dapple_ramp_new_along_line (const DappleMapperInput *input);

/* NULL if the @mapper is neither of these. */
const DappleRule *dapple_ramp_get_rule (const DappleMapper *mapper);
