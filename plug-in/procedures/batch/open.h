/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Pixels that come from GIMP, for batches and fades. */

#pragma once

#include <libgimp/gimp.h>

#include "batch/batch.h"
#include "core/picture.h"

typedef struct
{
  const DapplePalette *palette;
  DappleLayers         layers;
} DappleOpener;

/* A DappleOpenFunc for any file that GIMP opens. @data is a DappleOpener. */
gboolean dapple_open_with_gimp (DappleBatchItem *item,
                                const gchar     *path,
                                gboolean         is_png,
                                gpointer         data,
                                GError         **error);

/* All of a drawable. The view's rectangle is its place on the canvas. */
gboolean dapple_view_init_from_drawable (DappleOwnedView *view,
                                         GimpDrawable    *drawable,
                                         GError         **error);
