/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Pixels that come from GIMP, for batches and fades. */

#pragma once

#include <libgimp/gimp.h>

#include "batch/reading.h"

/* Reads any file that GIMP opens. */
DappleOpenFunc dapple_open_with_gimp;

/* The first picture that a batch would take from the file at @path, for a
 * preview. The caller owns the layer, and frees it with dapple_view_clear().
 */
gboolean dapple_read_first_picture (const gchar *path,
                                    DappleLayers layers,
                                    DappleFrame *canvas,
                                    GError     **error);
