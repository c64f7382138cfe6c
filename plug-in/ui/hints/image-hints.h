/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the image's profile does to the palette, and OK to a vector layer. */

#pragma once

#include "ui/dialog.h"

void dapple_image_hints_add (DappleDialog *dialog);
