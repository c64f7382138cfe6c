/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Making GIMP's image of a file what a viewer would show. */

#pragma once

#include <libgimp/gimp.h>

#include "batch/file-types.h"
#include "formats/png-decode.h"

typedef struct
{
  GimpImage       *image; /* upright, in sRGB, with layers and no thumbnail */
  DappleStack      stack;
  DappleResolution resolution;

  /* A GIF's layers are patches, each with a DappleDisposal. Otherwise NULL. */
  GArray *disposals;

  gboolean is_cut_short;
} DappleLoaded;

/* Declare @loaded with g_auto(). */
gboolean dapple_load (const gchar *path, DappleLoaded *loaded, GError **error);
void     dapple_loaded_clear (DappleLoaded *loaded);

/* The top-level layers, in the order in which the loader made them. */
GPtrArray *dapple_image_list_as_loaded (GimpImage *image);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleLoaded, dapple_loaded_clear)
