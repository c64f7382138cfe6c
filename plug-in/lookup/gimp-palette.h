/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* To and from GIMP's own palettes. */

#pragma once

#include <libgimp/gimp.h>

#include "core/palette.h"

/* Replaces @palette. It fails if @source is empty or past the limit. */
gboolean dapple_palette_read_gimp (DapplePalette *palette,
                                   GimpPalette   *source,
                                   GError       **error);

/* Adds a palette to GIMP, which numbers the @name if it is taken. The result
 * belongs to libgimp.
 */
GimpPalette *dapple_palette_save_to_gimp (const DapplePalette *palette,
                                          const gchar         *name,
                                          GError             **error);
