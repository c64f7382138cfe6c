/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/words.h"

gsize
dapple_word_measure (const gchar *text)
{
  return 1 + strcspn (text + 1, DAPPLE_WORD_GAPS ";#/:=(");
}

gboolean
dapple_word_resembles_color (const gchar *text)
{
  gsize    length = *text ? dapple_word_measure (text) : 0;
  gsize    n_hex = 0;
  gboolean has_digit = FALSE;

  for (gsize i = 0; i < length; i++)
    {
      n_hex += g_ascii_isxdigit (text[i]) != 0;
      has_digit |= g_ascii_isdigit (text[i]);
    }

  if (strspn (text + (*text == '#'), DAPPLE_HEX_DIGITS) >= 6)
    return TRUE;

  if (length < 4 || length > n_hex + 4)
    return FALSE;

  if (*text == '#' && n_hex * 2 >= length - 1 &&
      (has_digit || (n_hex == 3 && length == 4)))
    return TRUE;

  return length >= 5 && n_hex >= (has_digit ? 4 : 6);
}

/* Both # and ; can also come before a colour, and a mistyped one must not
 * vanish as a comment.
 */
gboolean
dapple_word_starts_comment (const gchar *text)
{
  if (*text == ';')
    return ! dapple_word_resembles_color (text +
                                          strspn (text, DAPPLE_WORD_GAPS ";"));

  if (*text == '#')
    return ! dapple_word_resembles_color (text) &&
           ! (strcspn (text, DAPPLE_WORD_GAPS) == 7 && text[7] == '\0');

  return text[0] == '/' && text[1] == '/';
}
