/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One picture in many palettes, as a new image with a layer for each. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"

typedef struct
{
  gchar   *palettes;
  gint     size; /* of each picture's longest side */
  gboolean sample_merged;
  gboolean has_original;
  gboolean has_backdrop;
} DappleSheetOptions;

/* The texts between the semicolons of @list, with a NULL after them. */
GPtrArray *dapple_contact_sheet_split_list (const gchar *list);

/* Looks up the palettes in @list. An empty list means every bundled one. */
GPtrArray *dapple_contact_sheet_find_palettes (const gchar *list,
                                               GError     **error);

/* The @picture has one layer. A line goes into @warnings if it holds for every
 * palette.
 */
GimpImage *dapple_contact_sheet_new (const DappleSheetOptions *style,
                                     const DappleSettings     *given,
                                     const DappleJobOptions   *options,
                                     const DappleLayerSet     *picture,
                                     GString                  *warnings,
                                     GError                  **error);
