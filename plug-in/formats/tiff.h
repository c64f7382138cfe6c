/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What GIMP does not tell about a TIFF file that it opens. */

#pragma once

#include <glib.h>

typedef struct
{
  gint     n_pages; /* 0 if the file is of another kind */
  gint     n_thumbnails;
  gboolean has_layers; /* the pages are parts of one picture */
  gboolean has_resolution;
  gboolean is_cut_short; /* a page's pixels go past the file's end */
} DappleTiffOutline;

DappleTiffOutline dapple_tiff_get_outline (const gchar *path, gsize size);
