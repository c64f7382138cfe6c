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

/* It is safe from any thread. */
void dapple_warnings_add (DappleWarnings *warnings,
                          const gchar    *heading,
                          const gchar    *path);

/* NULL if there are none. */
gchar *dapple_warnings_to_text (DappleWarnings *warnings);
