/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* An unsharp mask one pixel wide. */

#pragma once

#include "core/patch.h"

#define DAPPLE_SHARPEN_MARGIN 1

/* @amount is from 0 to 1. */
void dapple_sharpen (DapplePatch *patch, gdouble amount);
