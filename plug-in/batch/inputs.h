/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding the files that a file name, a folder or a glob stands for. */

#pragma once

#include <glib.h>

typedef struct
{
  gchar *path;
  gchar *stem; /* of the output: any mirrored folders, and a name with no
                  extension */
} DappleInput;

/* What a user typed as an absolute path. A leading ~ is their home. */
gchar *dapple_path_from_text (const gchar *text);

/* Returns at least one DappleInput, sorted by path. A search through
 * subfolders stays out of @output_folder.
 */
GArray *dapple_inputs_find (const gchar *input,
                            gboolean     recursive,
                            const gchar *output_folder,
                            GError     **error);

/* Equal for all names of one file. NULL if there is no such file. */
gchar *dapple_file_get_id (const gchar *path);
