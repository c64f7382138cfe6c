/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Outputs, which appear under their name whole or not at all. */

#pragma once

#include <glib.h>

/* Replaces whatever is at @path, and makes missing folders. An error is a
 * G_FILE_ERROR.
 */
gboolean dapple_output_write (const gchar      *path,
                              const GByteArray *bytes,
                              GError          **error);
