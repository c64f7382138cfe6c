/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The frames of an animated PNG, which neither libpng nor GIMP 3.0 reads, and
 * the indices of a still. All these functions take a file that
 * dapple_png_decode() has found sound.
 */

#pragma once

#include "batch/reading.h"

/* For g_free(): the index of each pixel of a still, and its @colormap. NULL if
 * it is not indexed.
 */
guint8 *dapple_png_decode_indices (const guint8  *data,
                                   gsize          size,
                                   DapplePalette *colormap);

gboolean dapple_apng_has_frames (const guint8 *data, gsize size);

/* Hands on the stored numbers, whatever the file's tags. */
gboolean dapple_apng_play (const guint8  *data,
                           gsize          size,
                           DappleReading *reading,
                           GError       **error);
