/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lists of hex colours: Lospec's .hex, Paint.NET's .txt, and whatever people
 * type or copy out of source code.
 */

#include "formats/format.h"
#include "formats/lines.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define GAPS       " \t,\"'[]{}"

/* Eight digits are AARRGGBB to Paint.NET and RRGGBBAA to CSS. Which is meant
 * shows only in the whole file, so such colours are settled at its end.
 */
typedef struct
{
  DapplePalette *palette;
  DapplePalette  if_alpha_last;
  gint           n_with_alpha;
  gint           n_opaque_first;
  gint           n_opaque_last;
  gint           prefixed_line; /* the first with # or 0x before eight digits */
} List;

/* Whatever is not text is left to be read as raw triples. */
static gboolean
claims_hex (const guint8 *data, gsize size)
{
  gsize    n_controls = 0;
  gsize    n_plain = 0;
  gsize    run = 0;
  gboolean has_color = FALSE;

  for (gsize i = 0; i < size; i++)
    {
      if (g_ascii_isprint (data[i]) || g_ascii_isspace (data[i]))
        n_plain++;
      else if (data[i] < ' ')
        n_controls++;

      run = g_ascii_isxdigit (data[i]) ? run + 1 : 0;
      has_color |= run == 6;
    }

  /* Text with a stray byte in it must not turn into colours. */
  if (n_controls > 0)
    return n_plain * 8 >= size * 7 && (has_color || memchr (data, '\n', size));

  /* The bytes of a few light colours need not include a control character. */
  return has_color || size == 0 ||
         g_utf8_validate_len ((const gchar *) data, size, NULL);
}

static gsize
measure_word (const gchar *text)
{
  return 1 + strcspn (text + 1, GAPS ";#/:=(");
}

/* Whether the word at @text is a colour or a slip of the finger away from one.
 */
static gboolean
resembles_color (const gchar *text)
{
  gsize    length = *text ? measure_word (text) : 0;
  gsize    n_hex = 0;
  gboolean has_digit = FALSE;

  for (gsize i = 0; i < length; i++)
    {
      n_hex += g_ascii_isxdigit (text[i]) != 0;
      has_digit |= g_ascii_isdigit (text[i]);
    }

  if (strspn (text + (*text == '#'), HEX_DIGITS) >= 6)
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
static gboolean
starts_comment (const gchar *text)
{
  if (*text == ';')
    return ! resembles_color (text + strspn (text, GAPS ";"));

  if (*text == '#')
    return ! resembles_color (text) &&
           ! (strcspn (text, GAPS) == 7 && text[7] == '\0');

  return text[0] == '/' && text[1] == '/';
}

static gboolean
read_word (List *list, const gchar *word, gint line, GError **error)
{
  const gchar *digits = word + (*word == '#'                             ? 1 :
                                g_ascii_strncasecmp (word, "0x", 2) == 0 ? 2 :
                                                                           0);
  DappleColor  color, if_alpha_last;

  if (strlen (digits) == 8 && strspn (digits, HEX_DIGITS) == 8)
    {
      guint32 value = (guint32) g_ascii_strtoull (digits, NULL, 16);

      color = dapple_color_unpack (value);
      if_alpha_last = dapple_color_unpack (value >> 8);
      list->n_with_alpha++;
      list->n_opaque_first += value >> 24 == 0xff;
      list->n_opaque_last += (value & 0xff) == 0xff;

      if (digits != word && ! list->prefixed_line &&
          (value & 0xffffff) != value >> 8)
        list->prefixed_line = line;
    }
  else if (dapple_color_parse_hex (word, &color))
    if_alpha_last = color;
  else
    return dapple_fail_as_not_hex (error, word);

  return dapple_palette_append (list->palette, color, error) &&
         dapple_palette_append (&list->if_alpha_last, if_alpha_last, error);
}

static gboolean
read_line (List *list, const gchar *next, gint line, GError **error)
{
  while (*(next += strspn (next, GAPS)) && ! starts_comment (next))
    {
      g_autofree gchar *word = NULL;

      next += strspn (next, GAPS ";");
      word = g_strndup (next, measure_word (next));
      next += strlen (word);

      if (! read_word (list, word, line, error))
        return FALSE;
    }

  return TRUE;
}

/* Alpha is at the end where most colours have ff. */
static gboolean
settle_alpha (List *list, DappleLines *lines, GError **error)
{
  gboolean is_clear = list->n_opaque_first != list->n_opaque_last &&
                      MAX (list->n_opaque_first, list->n_opaque_last) * 2 >
                          list->n_with_alpha;

  if (is_clear && list->n_opaque_last > list->n_opaque_first)
    *list->palette = list->if_alpha_last;

  if (is_clear || ! list->prefixed_line)
    return TRUE;

  lines->number = list->prefixed_line;
  g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
               _("Eight hex digits could have the alpha first or last. Write "
                 "six."));

  return dapple_fail_at_line (error, lines);
}

static gboolean
read_hex (const guint8  *data,
          gsize          size,
          DapplePalette *palette,
          GError       **error)
{
  g_auto (DappleLines) lines = { 0 };
  List                 list = { .palette = palette };
  const gchar         *line;
  gboolean             is_paint_net;

  dapple_lines_init (&lines, data, size);
  is_paint_net = g_regex_match_simple ("\\A\\s*+;\\s*+paint\\.net", lines.text,
                                       G_REGEX_CASELESS, 0);

  while ((line = dapple_lines_next (&lines)))
    if (! read_line (&list, line, lines.number, error))
      return dapple_fail_at_line (error, &lines);

  return is_paint_net || settle_alpha (&list, &lines, error);
}

const DapplePaletteFormat dapple_hex_format = { claims_hex, read_hex };
