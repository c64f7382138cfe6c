/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading a palette or pattern file into memory. */

#pragma once

#include <glib.h>

#define DAPPLE_MAX_FILE_MIB 16

/* Refuses folders, devices and files past the limit without opening them. */
GBytes *dapple_file_read (const gchar *path, GError **error);

/* Puts the file's name before the cause in @error, and returns FALSE. */
gboolean dapple_fail_in_file (GError **error, const gchar *path);
