/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A dialog's values as a Script-Fu call. */

#pragma once

#include <libgimp/gimp.h>

/* It names the palette and whatever differs from its default. The @image and
 * its @drawables, unless NULL, go in by number, so the call runs as it is in
 * this GIMP's console.
 */
gchar *dapple_script_from_config (GimpProcedureConfig *config,
                                  GimpImage           *image,
                                  GimpDrawable       **drawables);
