/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Pictures that have lost their ends. GIMP fills the rest in, and tells the
 * caller nothing.
 */

#pragma once

#include <glib.h>

/* Knows JPEG, QOI, PCX, BMP and TGA files. TGA has no signature, so
 * the caller says whether the file is one.
 */
gboolean
dapple_picture_is_cut_short (const guint8 *data, gsize size, gboolean is_tga);
