/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering layers into an image of their own, which may have another size. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"
#include "render/render.h"

/* A drawable as a new image takes it: whole, through its mask, and in sRGB. */
void dapple_source_init_for_new_image (DappleSource *source,
                                       GimpDrawable *drawable,
                                       DappleAnchor  anchor);

/* An 8-bit RGB image, with a layer for each of the @drawables in their order in
 * the stack. It changes nothing in theirs. With @cell_anchor, the layers are
 * the cells of one drawable instead, counted from there.
 */
GimpImage *dapple_image_new_dithered (DappleJob          *job,
                                      GimpImage          *image,
                                      GimpDrawable      **drawables,
                                      const DappleAnchor *cell_anchor,
                                      GError            **error);
