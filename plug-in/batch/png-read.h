/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading PNG files with no GIMP image, from any thread. */

#pragma once

#include "core/picture.h"

#define DAPPLE_MAX_PNG_PIXELS 256000000

typedef enum
{
  DAPPLE_PNG_PLAIN,  /* its numbers are what GIMP would show */
  DAPPLE_PNG_TAGGED, /* sound, but with another profile, gamma or orientation */
  DAPPLE_PNG_FOREIGN, /* not a PNG at all */
} DapplePngKind;

/* Fills @pixels, as RGBA8 or as floats, unless the file is foreign. Fails for a
 * damaged PNG of either kind, of which GIMP would open a part without a word.
 */
gboolean dapple_png_read (const gchar     *path,
                          DapplePngKind   *kind,
                          DappleOwnedView *pixels,
                          GError         **error);
