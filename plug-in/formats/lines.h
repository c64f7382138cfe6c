/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Taking text files apart. */

#pragma once

#include "core/palette.h"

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

/* How many bytes a byte order mark and blanks take at the start. */
gsize dapple_text_find_start (const guint8 *data, gsize size);

/* Whether the text opens with @words, in either case. */
gboolean
dapple_text_opens_with (const guint8 *data, gsize size, const gchar *words);

/* Whether it is no text in any encoding that extends ASCII. */
gboolean dapple_text_has_control_bytes (const guint8 *data, gsize size);

/* Reads UTF-8 and UTF-16. */
void dapple_lines_init (DappleLines *lines, const guint8 *data, gsize size);
void dapple_lines_clear (DappleLines *lines);

/* The next line that is neither blank nor a comment after ; or //, without the
 * blanks round it. NULL at the end.
 */
const gchar *dapple_lines_next (DappleLines *lines);

/* Puts the line's number before the cause in @error, and returns FALSE. */
gboolean dapple_fail_at_line (GError **error, const DappleLines *lines);

/* Appends the colour of a row such as "255 0 77 Red". Whatever follows the
 * three numbers is an alpha, a name or a comment.
 */
gboolean dapple_palette_append_row (DapplePalette *palette,
                                    const gchar   *row,
                                    GError       **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleLines, dapple_lines_clear)
