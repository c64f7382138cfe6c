/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What there is to know of a picture that is used as the palette. */

#pragma once

#include "ui/dialog.h"

void dapple_palette_hints_add (DappleDialog *dialog);
