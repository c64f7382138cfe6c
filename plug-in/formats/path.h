/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Paths as people type and paste them. */

#pragma once

#include <glib.h>

/* The absolute path in @text, which may be between blanks or quotes, or start
 * with ~. Nothing need be there yet.
 */
gchar *dapple_path_from_text (const gchar *text);

/* The same, but NULL if nothing is there. */
gchar *dapple_file_find (const gchar *text);

/* Equal for names that this system takes for the same. */
gchar *dapple_name_fold (const gchar *name);

/* Equal for all names of one file. NULL if there is no such file. */
gchar *dapple_file_get_id (const gchar *path);

/* Fails on Windows if the @path may be too long for it. */
gboolean dapple_path_check_length (const gchar *path, GError **error);

/* The names in a folder. */
GStrv dapple_folder_list (const gchar *folder, GError **error);
