/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The palettes that the user has starred, kept in GIMP's profile. */

#pragma once

#include <glib.h>

/* Values of the `palette` setting. */
GStrv dapple_favourites_read (void);

gboolean dapple_favourites_set (const gchar *value,
                                gboolean     is_favourite,
                                GError     **error);
