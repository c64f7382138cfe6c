/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A palette taken from a picture. */

#pragma once

#include <libgimp/gimp.h>

#include "core/choose/choose.h"

/* Replaces @palette with colours for the @request, dark to light: those of the
 * visible pixels of the whole @drawables if they are few enough, else up to 256
 * that are picked. The image is not changed. With @selection, only selected
 * pixels count, unless nothing is selected.
 */
gboolean dapple_palette_extract (DapplePalette              *palette,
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
