/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A palette taken from a picture. */

#pragma once

#include <libgimp/gimp.h>

#include "core/choose/choose.h"

/* Replaces @palette with at most @count colours, dark to light: those of the
 * visible pixels of the whole @drawables if they are few enough, else up to 256
 * that GIMP's quantizer picks. The image is not changed.
 */
gboolean dapple_palette_extract (DapplePalette *palette,
                                 GimpDrawable **drawables,
                                 gint           count,
                                 GError       **error);

/* The same for any @request. With @selection, only selected pixels count,
 * unless nothing is selected.
 */
gboolean dapple_palette_extract_as_asked (DapplePalette              *palette,
                                          GimpDrawable              **drawables,
                                          const DapplePaletteRequest *request,
                                          gboolean                    selection,
                                          GError                    **error);

/* The same for a picture that is no layer. */
gboolean
dapple_palette_extract_from_buffer (DapplePalette              *palette,
                                    GeglBuffer                 *pixels,
                                    const DapplePaletteRequest *request,
                                    GError                    **error);
