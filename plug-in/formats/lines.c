/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/lines.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "formats/bytes.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define GAPS            " \t,;"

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

gsize
dapple_text_find_start (const guint8 *data, gsize size)
{
  gsize start = dapple_has_magic (data, size, 0, BYTE_ORDER_MARK) ? 3 : 0;

  while (start < size && g_ascii_isspace (data[start]))
    start++;

  return start;
}

gboolean
dapple_text_opens_with (const guint8 *data, gsize size, const gchar *words)
{
  gsize start = dapple_text_find_start (data, size);

  return size - start >= strlen (words) &&
         g_ascii_strncasecmp ((const gchar *) data + start, words,
                              strlen (words)) == 0;
}

gboolean
dapple_text_has_control_bytes (const guint8 *data, gsize size)
{
  /* DOS ends a text with one, and C with another. */
  for (gsize i = 0; i + 1 < size; i++)
    if (data[i] < ' ' && ! g_ascii_isspace (data[i]))
      return TRUE;

  return FALSE;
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
dapple_fail_at_line (GError **error, const DappleLines *lines)
{
  /* Translators: a sentence that gives the cause follows. */
  g_prefix_error (error, _("On line %d: "), lines->number);

  return FALSE;
}

gboolean
dapple_palette_append_row (DapplePalette *palette,
                           const gchar   *row,
                           GError       **error)
{
  const gchar *next = row;
  guint32      rgb = 0;

  for (gint i = 0; i < 3; i++)
    {
      gsize   n_digits = strspn (next, "0123456789");
      guint64 level = g_ascii_strtoull (next, NULL, 10);

      next += n_digits;
      if (n_digits == 0 || level > 255 ||
          (*next && ! strchr (GAPS "#/", *next)))
        {
          g_autofree gchar *shown = dapple_excerpt (row);

          return dapple_fail (error, DAPPLE_ERROR_INVALID,
                              _("“%s” is not a colour. Write three whole "
                                "numbers from 0 to 255."),
                              shown);
        }

      rgb = rgb << 8 | (guint32) level;
      next += strspn (next, GAPS);
    }

  return dapple_palette_append (palette, dapple_color_unpack (rgb), error);
}
