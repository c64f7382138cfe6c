/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Telling colours from comments and slips in a typed list. */

#pragma once

#include <glib.h>

#define DAPPLE_HEX_DIGITS "0123456789abcdefABCDEF"
#define DAPPLE_WORD_GAPS  " \t,\"'[]{}"

/* The length of the word at @text, which is not empty. */
gsize dapple_word_measure (const gchar *text);

/* Whether the word at @text is a colour or a slip of the finger away from one.
 */
gboolean dapple_word_resembles_color (const gchar *text);

gboolean dapple_word_starts_comment (const gchar *text);
