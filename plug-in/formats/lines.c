/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/lines.h"

#include <glib/gi18n-lib.h>

#include "formats/bytes.h"

gchar *
dapple_text_from_utf16 (const guint8 *data, gsize size)
{
  g_autofree gchar *text = NULL;

  if (dapple_has_magic (data, size, 0, "\xff\xfe") ||
      dapple_has_magic (data, size, 0, "\xfe\xff"))
    text = g_convert ((const gchar *) data + 2, (gssize) size - 2, "UTF-8",
                      data[0] == 0xff ? "UTF-16LE" : "UTF-16BE", NULL, &size,
                      NULL);

  return text && strlen (text) == size ? g_steal_pointer (&text) : NULL;
}

void
dapple_lines_init (DappleLines *lines, const guint8 *data, gsize size)
{
  gchar *text = dapple_text_from_utf16 (data, size);
  gchar *end;

  /* Only names and comments can be in another encoding, and neither is kept. */
  if (! text)
    text = g_utf8_make_valid (size ? (const gchar *) data : "", (gssize) size);
  end = text;

  /* Pasting brings no-break spaces, and joining files brings byte order marks.
   */
  for (const gchar *c = text; *c;)
    if ((guchar) *c > 0xbf && (g_unichar_isspace (g_utf8_get_char (c)) ||
                               g_utf8_get_char (c) == 0xfeff))
      {
        c = g_utf8_next_char (c);
        *end++ = ' ';
      }
    else
      *end++ = *c++;

  *end = '\0';
  *lines = (DappleLines) { text, text, 0 };
}

void
dapple_lines_clear (DappleLines *lines)
{
  g_clear_pointer (&lines->text, g_free);
}

const gchar *
dapple_lines_next (DappleLines *lines)
{
  while (*lines->rest)
    {
      gchar *line = lines->rest;
      gchar *end = line + strcspn (line, "\r\n");

      lines->rest = end +
                    (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
      lines->number++;
      *end = '\0';

      if (*g_strstrip (line) && *line != ';' && ! g_str_has_prefix (line, "//"))
        return line;
    }

  return NULL;
}

gboolean
dapple_fail_at_line (GError **error, gint number)
{
  /* Translators: a sentence that gives the cause follows. */
  g_prefix_error (error, _("On line %d: "), number);

  return FALSE;
}

gint
dapple_text_get_line (const gchar *text, const gchar *place)
{
  gint number = 1;

  for (; text < place; text++)
    number += *text == '\n' || (*text == '\r' && text[1] != '\n');

  return number;
}
