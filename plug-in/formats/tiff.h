/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the directories of a TIFF file say. Exif has the same structure. */

#pragma once

#include <glib.h>

typedef struct
{
  gint     n_pages;
  gint     n_thumbnails;
  gint     n_named_pages; /* editors save each layer as a page with its name */
  gint     orientation;   /* of the first directory: 1 to 8, or 0 */
  gboolean has_resolution;
  gboolean is_cut_short; /* a page's pixels go past the file's end */
} DappleTiffOutline;

gboolean dapple_tiff_has_signature (const guint8 *data, gsize size);

/* Goes as far as the directories are sound. */
DappleTiffOutline dapple_tiff_get_outline (const guint8 *data, gsize size);
