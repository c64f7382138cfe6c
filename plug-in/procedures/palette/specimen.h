/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The picture that a contact sheet shows over and over. */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* Makes @source a copy of one drawable, of several as they look together, or
 * with none of the image as it looks. Returns whether it had to be reduced to
 * fit a square of @size, which the sprite mapping does as for pixel art.
 * Declare @source with g_auto().
 */
gboolean dapple_specimen_init (DappleSource         *source,
                               GimpImage            *image,
                               GimpDrawable        **drawables,
                               const DappleSettings *settings,
                               gint                  size);
