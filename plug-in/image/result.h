/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A layer that Dapple has dithered remembers its palette, so that the dialog
 * need not reduce, outline or recolour it a second time.
 */

#pragma once

#include <libgimp/gimp.h>

#include "core/palette.h"

void dapple_result_mark (GimpDrawable *drawable, const DapplePalette *palette);

/* As a hex list, or NULL if the drawable is no result. */
gchar *dapple_result_get_palette (GimpDrawable *drawable);
