/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Whether an image's numbers mean what a palette's do. */

#pragma once

#include <libgimp/gimp.h>

/* Whether its pixels are in a space that is not sRGB or a variant of it. */
gboolean dapple_image_has_other_profile (GimpImage *image);

/* Makes it an RGB image that looks the same in sRGB. */
void dapple_image_convert_to_srgb (GimpImage *image);
