/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `color` mapping: each pixel becomes one of the colours of its best mix. */

#pragma once

#include "core/mapper.h"

/* The settings' strength is above 0. */
DappleMapper *dapple_mixer_new (const DappleMapperInput *input);
