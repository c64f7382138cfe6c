/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One picture in many palettes, as a new image with a layer for each. */

#pragma once

#include <libgimp/gimp.h>

#include "core/settings.h"

typedef struct
{
  gint     size; /* of each picture's longest side */
  gboolean has_original;
  gboolean has_backdrop;
} DappleSheetStyle;

/* The texts between the semicolons of @list, with a NULL after them. */
GPtrArray *dapple_contact_sheet_split_list (const gchar *list);

/* Looks up the palettes in @list for dapple_contact_sheet_new(). An empty list
 * means every bundled one.
 */
GPtrArray *dapple_contact_sheet_find_palettes (const gchar *list,
                                               GError     **error);

/* With no @drawables, the picture is the @image as it looks. */
GimpImage *dapple_contact_sheet_new (const DappleSettings   *settings,
                                     const GPtrArray        *palettes,
                                     GimpImage              *image,
                                     GimpDrawable          **drawables,
                                     const DappleSheetStyle *style,
                                     GError                **error);
