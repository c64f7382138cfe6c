/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Several layers as the one picture that they show together. */

#pragma once

#include <libgimp/gimp.h>

/* The @drawables, or with none the @image as it looks, without the @guide. The
 * result is a layer of an image that the caller deletes. A @guide that is a
 * layer of the @image is replaced by a copy in that one.
 */
GimpDrawable *dapple_merge_shown (GimpImage     *image,
                                  GimpDrawable **drawables,
                                  GimpDrawable **guide);
