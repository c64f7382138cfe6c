/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lists of hex colours: Lospec's .hex, Paint.NET's .txt, and whatever people
 * type or copy out of source code.
 */

#include "formats/format.h"
#include "formats/table.h"
#include "formats/words.h"

/* Paint.NET fills a shorter palette up to this with white. */
#define PAINT_NET_COLORS 96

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
  guint32        first_value;
  guint32        varying_bits;
  gboolean       has_prefix;   /* # or 0x before eight digits */
  gint           unclear_line; /* the first where the alpha's place matters */
} List;

/* Whatever is not text is left to be read as raw triples. */
gboolean
dapple_may_be_hex (const guint8 *data, gsize size)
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

static gboolean
read_word (List *list, const gchar *word, gint line, GError **error)
{
  const gchar *digits = word + (*word == '#'                             ? 1 :
                                g_ascii_strncasecmp (word, "0x", 2) == 0 ? 2 :
                                                                           0);
  DappleColor  color, if_alpha_last;

  if (strlen (digits) == 8 && strspn (digits, DAPPLE_HEX_DIGITS) == 8)
    {
      guint32 value = (guint32) g_ascii_strtoull (digits, NULL, 16);

      color = dapple_color_unpack (value);
      if_alpha_last = dapple_color_unpack (value >> 8);
      if (list->n_with_alpha++ == 0)
        list->first_value = value;
      list->varying_bits |= value ^ list->first_value;
      list->has_prefix |= digits != word;
      list->n_opaque_first += value >> 24 == 0xff;
      list->n_opaque_last += (value & 0xff) == 0xff;

      if (! list->unclear_line && (value & 0xffffff) != value >> 8)
        list->unclear_line = line;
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
  while (*(next += strspn (next, DAPPLE_WORD_GAPS)) &&
         ! dapple_word_starts_comment (next))
    {
      g_autofree gchar *word = NULL;

      next += strspn (next, DAPPLE_WORD_GAPS ";");
      word = g_strndup (next, dapple_word_measure (next));
      next += strlen (word);

      if (! read_word (list, word, line, error))
        return FALSE;
    }

  return TRUE;
}

/* Positive if the alpha comes first, negative if last, and 0 if it could be
 * either. It is at the end where most colours have ff, or else all the same.
 */
static gint
weigh_alpha (const List *list)
{
  gint     lead = list->n_opaque_first - list->n_opaque_last;
  gboolean is_even_first = list->varying_bits >> 24 == 0;
  gboolean is_even_last = (list->varying_bits & 0xff) == 0 &&
                          (list->first_value & 0xff) != 0;

  if (MAX (list->n_opaque_first, list->n_opaque_last) * 2 > list->n_with_alpha)
    return lead != 0 ? lead : ! list->has_prefix;

  return list->n_with_alpha > 2 ? is_even_first - is_even_last : 0;
}

static void
drop_padding (DapplePalette *palette)
{
  gint count = palette->n_colors;

  while (count > 1 &&
         dapple_color_pack (palette->colors[count - 1]) == 0xffffff)
    count--;

  /* One white at the end is a colour like any other. */
  if (palette->n_colors == PAINT_NET_COLORS && count < PAINT_NET_COLORS - 1)
    palette->n_colors = count;
}

static gboolean
settle_alpha (List *list, gint weight, GError **error)
{
  if (weight < 0)
    *list->palette = list->if_alpha_last;
  else if (list->n_with_alpha == list->palette->n_colors)
    drop_padding (list->palette);

  if (weight != 0 || ! list->unclear_line)
    return TRUE;

  g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
               _("Eight hex digits could have the alpha first or last. Write "
                 "six."));

  return dapple_fail_at_line (error, list->unclear_line);
}

/* With a @table, each line is first reduced to its colours. */
static gboolean
read_lines (List *list, DappleLines *lines, DappleTable *table, GError **error)
{
  const gchar *line;

  while ((line = dapple_lines_next (lines)))
    {
      g_autofree gchar *colors =
          table ? dapple_table_read_row (table, line, error) : NULL;

      if (table)
        line = colors;

      if (! line || ! read_line (list, line, lines->number, error))
        return dapple_fail_at_line (error, lines->number);
    }

  return TRUE;
}

gboolean
dapple_read_hex (DappleLines *lines, DapplePalette *palette, GError **error)
{
  g_autofree gchar *copy = g_strdup (lines->text);
  List              list = { .palette = palette };
  DappleTable       table = { 0 };
  gboolean is_paint_net = g_regex_match_simple ("\\A\\s*+;\\s*+paint\\.net",
                                                copy, G_REGEX_CASELESS, 0);

  /* A list that has anything but colours and comments may be a table. */
  if (! read_lines (&list, &(DappleLines) { copy, copy, 0 }, NULL, NULL))
    {
      list = (List) { .palette = palette };
      palette->n_colors = 0;

      if (! read_lines (&list, lines, &table, error) ||
          ! dapple_table_check_scale (&table, error))
        return FALSE;
    }

  return settle_alpha (&list, is_paint_net ? 1 : weigh_alpha (&list), error);
}
