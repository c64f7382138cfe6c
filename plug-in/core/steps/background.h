/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Laying a picture on a colour. */

#pragma once

#include "core/patch.h"
#include "core/usable.h"

typedef struct
{
  gboolean             active;
  const DapplePalette *palette;
  DappleColor          color;
  guint16              index; /* DAPPLE_UNDECIDED if the palette lacks it */
} DappleBackground;

/* Fails if `background` is no colour. @usable must outlive the background. */
gboolean dapple_background_init (DappleBackground     *background,
                                 const DappleSettings *settings,
                                 const DappleUsable   *usable,
                                 GError              **error);

/* Makes every pixel opaque. */
void dapple_background_fill (const DappleBackground *background,
                             DapplePatch            *patch);
