/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The colours of many files, as one small picture. */

#pragma once

#include <gegl.h>

/* Reads the file, folder or glob in @input one picture at a time. Each colour
 * gets its share of the result's pixels, whatever the order of the files. Those
 * that cannot be read are named in @warnings.
 */
GeglBuffer *dapple_folder_sample_colors (const gchar *input,
                                         gboolean     recursive,
                                         gchar      **warnings,
                                         GError     **error);
