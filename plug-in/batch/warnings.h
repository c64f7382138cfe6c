/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a batch has to say although it succeeds: lists of files, each under a
 * heading that gives the cause and the remedy.
 */

#pragma once

#include <glib.h>

typedef struct _DappleWarnings DappleWarnings;

DappleWarnings *dapple_warnings_new (void);
void            dapple_warnings_free (DappleWarnings *warnings);

/* Both are safe from any thread. With no @path, the heading stands alone. */
void dapple_warnings_add (DappleWarnings *warnings,
                          const gchar    *heading,
                          const gchar    *path);

/* The same for each line of @headings, which may be NULL. */
void dapple_warnings_add_lines (DappleWarnings *warnings,
                                const gchar    *headings,
                                const gchar    *path);

/* NULL if there are none. */
gchar *dapple_warnings_to_text (DappleWarnings *warnings);
