/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The frames of an animated PNG, which neither libpng nor GIMP 3.0 reads, and
 * the indices of a still. All these functions take a file that
 * dapple_png_decode() has found sound.
 */

#pragma once

#include "core/picture.h"
#include "formats/bytes.h"

/* For g_free(): the index of each pixel of a still, and its @colormap. NULL if
 * it is not indexed.
 */
guint8 *dapple_png_decode_indices (const guint8  *data,
                                   gsize          size,
                                   DapplePalette *colormap);

/* 0 for a still. */
gint dapple_apng_count_frames (const guint8 *data, gsize size);

/* Makes the next @frame of a @file, which starts at offset 0, with the stored
 * numbers. The @screen is as batch/player.h has it, and the @delay is in
 * milliseconds.
 */
gboolean dapple_apng_take_frame (DappleBytes     *file,
                                 DappleOwnedView *screen,
                                 DappleOwnedView *frame,
                                 gint            *delay,
                                 GError         **error);
