/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a batch has to say although it succeeds: lists of files, each under a
 * heading that gives the cause and the remedy.
 */

#pragma once

#include <glib.h>

typedef GHashTable DappleWarnings;

DappleWarnings *dapple_warnings_new (void);

/* Adds the @path under each line of @headings. With no path they stand alone,
 * and without either of the others nothing happens. It is safe from any thread.
 */
void dapple_warnings_add (DappleWarnings *warnings,
                          const gchar    *headings,
                          const gchar    *path);

/* NULL if there are none. */
gchar *dapple_warnings_to_text (DappleWarnings *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleWarnings, g_hash_table_unref)
