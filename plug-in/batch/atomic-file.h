/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Files that appear under their name whole or not at all. */

#pragma once

#include <glib.h>

/* Replaces whatever is at @path. Missing folders are made. An error is a
 * G_IO_ERROR.
 */
gboolean dapple_file_write_atomically (const gchar      *path,
                                       const GByteArray *bytes,
                                       GError          **error);

/* Deletes what killed writers have left in @folder. */
void dapple_folder_clear_temporaries (const gchar *folder);
