/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Taking text files apart. */

#pragma once

#include <glib.h>

/* Start one with dapple_lines_init(), and declare it with g_auto(). */
typedef struct
{
  gchar *text;
  gchar *rest;
  gint   number; /* of the line that was returned last, from 1 */
} DappleLines;

/* UTF-8 for text that starts with UTF-16's byte order mark, as PowerShell and
 * Excel save it. NULL for anything else.
 */
gchar *dapple_text_from_utf16 (const guint8 *data, gsize size);

/* Reads UTF-8 and UTF-16. */
void dapple_lines_init (DappleLines *lines, const guint8 *data, gsize size);
void dapple_lines_clear (DappleLines *lines);

/* The next line that is neither blank nor a comment after ; or //, without the
 * blanks round it. NULL at the end.
 */
const gchar *dapple_lines_next (DappleLines *lines);

/* The number of the line that has a @place of the @text. */
gint dapple_text_get_line (const gchar *text, const gchar *place);

/* Puts the line's number before the cause in @error, and returns FALSE. */
gboolean dapple_fail_at_line (GError **error, gint number);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleLines, dapple_lines_clear)
