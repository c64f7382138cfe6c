/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The table of an indexed picture, with its order and its unused entries. */

#pragma once

#include "core/palette.h"

/* Replaces @palette with that of an indexed PNG, GIF or BMP. */
gboolean dapple_color_table_read (const guint8  *data,
                                  gsize          size,
                                  DapplePalette *palette,
                                  GError       **error);
