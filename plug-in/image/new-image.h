/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A result as an image of its own, which may have another size. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"

/* An 8-bit sRGB image, with a layer for each of the @outcome's. It is named,
 * shown and blended as its one of the @originals is.
 */
GimpImage *dapple_image_new_from_outcome (const DappleOutcome *outcome,
                                          const GPtrArray     *originals);
