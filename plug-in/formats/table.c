/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A row may spell its colour in several ways, and a name may look like one, as
 * "Facade" does. So the words are ranked, and the surest kind is believed.
 */

#include "formats/table.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/palette.h"
#include "formats/css-color.h"
#include "formats/words.h"

#define CELL_ENDS ",;\t|"
#define GAPS      " \"'`[]{}()<>=:/"

/* A title, a credit and the like, and then the names of the columns. */
#define MAX_HEADINGS 6

/* Three numbers among more words than this are part of a sentence. */
#define MAX_LEVEL_WORDS 16

#define MAX_WORDS (4 * DAPPLE_MAX_COLORS)

/* A model whose three numbers are not RGB, with no word of RGB before it. */
#define OTHER_MODEL                                                            \
  "^(?:(?!rgb|\\br\\W++g\\W++b\\b).)*?\\b"                                     \
  "(hs[lvb]|cielab|lab(?=\\s*+[:(])|lch|cmy|bgr|hue\\W++sat\\w*+|"             \
  "h\\W++s\\W++[lvb]|l\\W++a\\W++b|c\\W++m\\W++y|b\\W++g\\W++r)\\b"

/* From the least sure to the surest. */
typedef enum
{
  KIND_NAME,
  KIND_NUMBER,
  KIND_LETTERS, /* six hex digits that spell a word */
  KIND_BARE,
  KIND_SHORT, /* #f04 */
  KIND_FUNCTION,
  KIND_PREFIXED,
} Kind;

typedef struct
{
  gchar *text;
  guint  column;
  Kind   kind;
} Word;

#define word_at(words, i) (&g_array_index (words, Word, i))

static void
word_clear (gpointer word)
{
  g_free (((Word *) word)->text);
}

static gboolean
spells_a_word (const gchar *digits)
{
  static const gchar *const words[] = { "accede", "beaded", "bedded",
                                        "beefed", "dabbed", "decade",
                                        "deface", "efface", "facade" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (digits, words[i]) == 0)
      return TRUE;

  return FALSE;
}

static Kind
get_kind (const gchar *text)
{
  gsize prefix = *text == '#' ? 1 :
                                2 * (g_ascii_strncasecmp (text, "0x", 2) == 0);
  gsize length = strlen (text + prefix);
  gsize n_decimal = strspn (text, "0123456789");

  if (dapple_css_measure_function (text) > 0)
    return KIND_FUNCTION;

  if (prefix == 0 && n_decimal == length && length <= 3)
    return KIND_NUMBER;

  if (strspn (text + prefix, DAPPLE_HEX_DIGITS) != length)
    return KIND_NAME;

  if (length != 6 && length != 8)
    return length == 3 && prefix == 1 ? KIND_SHORT : KIND_NAME;

  if (prefix > 0)
    return KIND_PREFIXED;

  return spells_a_word (text) ? KIND_LETTERS : KIND_BARE;
}

/* "Colour (RGB)" is a heading, and color(...) is no function here. */
static gsize
measure (const gchar *text)
{
  gsize length = dapple_css_measure_function (text);

  return length > 0 && g_ascii_tolower (*text) != 'c' ?
             length :
             1 + strcspn (text + 1, CELL_ENDS GAPS "#");
}

/* As in "R: 255, G: 0, B: 77". The letters must not part the numbers. */
static gboolean
is_channel_label (const gchar *text, gchar channel)
{
  return channel && g_ascii_tolower (text[0]) == channel &&
         (text[1] == ':' || text[1] == '=') &&
         g_ascii_isdigit (text[2 + strspn (text + 2, " ")]);
}

/* Returns the number of columns. */
static guint
split (const gchar *row, GArray *words)
{
  guint        column = 1;
  gboolean     is_quoted = FALSE;
  const gchar *channels = "rgb";

  while (*row && words->len < MAX_WORDS && ! g_str_has_prefix (row, "//"))
    if (strchr (CELL_ENDS GAPS, *row))
      {
        is_quoted ^= *row == '"';
        column += ! is_quoted && strchr (CELL_ENDS, *row);
        row++;
      }
    else if (row[0] == '#' && row[1] == ' ' && words->len > 0 &&
             word_at (words, words->len - 1)->kind > KIND_NUMBER)
      {
        break;
      }
    else if (is_channel_label (row, *channels))
      {
        channels++;
        row++;
      }
    else
      {
        Word word = { g_strndup (row, measure (row)), column, KIND_NAME };

        word.kind = get_kind (word.text);
        row += strlen (word.text);
        g_array_append_val (words, word);
      }

  return column;
}

/* Whether a name is rather a mistyped colour, which must not vanish. */
static gboolean
is_slip (const Word *word, Kind surest)
{
  if (word->kind != KIND_NAME || ! dapple_word_resembles_color (word->text))
    return FALSE;

  return *word->text == '#' ||
         (surest <= KIND_BARE && strpbrk (word->text, "0123456789") &&
          ! g_regex_match_simple ("^(?=.*[g-z])[a-z]{3,}[-_]?\\d+[a-f]?$",
                                  word->text, G_REGEX_CASELESS, 0));
}

static gboolean
names_other_model (const gchar *row)
{
  return g_regex_match_simple (OTHER_MODEL, row, G_REGEX_CASELESS, 0);
}

/* A rule under a table's heading, or the title of a section. */
static gboolean
is_divider (const gchar *row)
{
  return ! row[strspn (row, "-=+|: \t")] ||
         (*row == '[' && g_ascii_isalpha (row[1]) &&
          g_str_has_suffix (row, "]"));
}

static void
read_heading (DappleTable *table,
              const gchar *row,
              GArray      *words,
              guint        n_columns)
{
  static const gchar *const channels[][2] = { { "r", "red" },
                                              { "g", "green" },
                                              { "b", "blue" } };

  *table = (DappleTable) { .n_headings = table->n_headings + 1,
                           .n_columns = n_columns,
                           .has_other_model = names_other_model (row) };

  for (guint i = 0; i < words->len && n_columns > 1; i++)
    {
      const Word *word = word_at (words, i);

      if (g_ascii_strncasecmp (word->text, "hex", 3) == 0 &&
          ! table->hex_column)
        table->hex_column = word->column;

      for (gint c = 0; c < 3; c++)
        if (! table->rgb_columns[c] &&
            (g_ascii_strcasecmp (word->text, channels[c][0]) == 0 ||
             g_ascii_strcasecmp (word->text, channels[c][1]) == 0))
          table->rgb_columns[c] = word->column;
    }
}

/* Leaves only the colour's own columns, if the heading has named them. */
static void
keep_columns (const DappleTable *table, GArray *words)
{
  const guint *rgb = table->rgb_columns;
  guint        count = words->len;

  for (guint i = 0; i < count; i++)
    if (word_at (words, i)->column == table->hex_column &&
        word_at (words, i)->kind > KIND_NUMBER)
      {
        g_array_remove_range (words, i + 1, count - i - 1);
        g_array_remove_range (words, 0, i);
        return;
      }

  if (! rgb[0] || ! rgb[1] || ! rgb[2] || rgb[0] == rgb[1])
    return;

  for (gint c = 0; c < 3; c++)
    for (guint i = 0; i < count; i++)
      if (word_at (words, i)->column == rgb[c])
        {
          Word copy = *word_at (words, i);

          copy.text = g_strdup (copy.text);
          g_array_append_val (words, copy);
        }

  if (words->len > count)
    g_array_remove_range (words, 0, count);
}

/* The 50 of "Grey 50, 128, 128, 128" belongs to the name. */
static gboolean
is_level (GArray *words, guint i)
{
  const Word *word = word_at (words, i);
  const Word *before = word_at (words, i > 0 ? i - 1 : i);
  const Word *after = word_at (words, i + 1 < words->len ? i + 1 : i);

  return word->kind == KIND_NUMBER &&
         ! (before->kind == KIND_NAME && before->column == word->column &&
            after->column != word->column && i + 3 < words->len &&
            word_at (words, i + 3)->kind == KIND_NUMBER);
}

/* Exactly three in a row: a fourth could be an index or an alpha. */
static gboolean
find_levels (GArray *words, DappleColor *color)
{
  for (guint i = 0, run = 0, rgb = 0; i <= words->len; i++)
    if (i < words->len && is_level (words, i))
      {
        guint64 level = g_ascii_strtoull (word_at (words, i)->text, NULL, 10);

        if (level > 255)
          run += 3;
        rgb = rgb << 8 | (guint8) level;
        run++;
      }
    else if (run == 3)
      {
        *color = dapple_color_unpack (rgb);
        return TRUE;
      }
    else
      {
        run = 0;
      }

  return FALSE;
}

static gchar *
take_levels (DappleTable *table,
             const gchar *row,
             DappleColor  color,
             GError     **error)
{
  if (! table->rgb_columns[0] &&
      (table->has_other_model || names_other_model (row)))
    return dapple_fail_null (
        error, DAPPLE_ERROR_INVALID,
        _("These three numbers are not red, green and blue. Write six hex digits, such as ff004d."));

  table->n_with_levels++;
  table->highest_level = MAX (MAX (table->highest_level, color.r),
                              MAX (color.g, color.b));

  return g_strdup_printf ("%06x", dapple_color_pack (color));
}

/* Both lengths of # count alike, and all kinds do in a row with no names. */
static gboolean
counts_beside (Kind kind, Kind surest, gboolean has_names)
{
  if (kind == KIND_LETTERS)
    return surest == KIND_LETTERS;

  return kind == surest || (kind == KIND_SHORT && surest == KIND_PREFIXED) ||
         (! has_names && kind != KIND_FUNCTION && surest != KIND_FUNCTION);
}

/* Several are a ramp if they stand together. Of two bare ones in columns of
 * their own, beside a name, one may be a serial number.
 */
static gchar *
join_colors (GArray *words, Kind surest, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);
  const Word         *last = NULL;
  gboolean            has_names = FALSE;
  gint                n_surest = 0;

  for (guint i = 0; i < words->len; i++)
    {
      has_names |= word_at (words, i)->kind <= KIND_NUMBER;
      n_surest += word_at (words, i)->kind == surest;
    }

  for (guint i = 0; i < words->len; i++)
    {
      const Word *word = word_at (words, i);
      DappleColor color;

      if (! counts_beside (word->kind, surest, has_names))
        continue;

      if (last && g_ascii_strcasecmp (last->text, word->text) == 0 &&
          has_names && n_surest < 3)
        continue;

      if (last && has_names &&
          (last + 1 != word || (surest <= KIND_BARE && n_surest < 3 &&
                                last->column != word->column)))
        return dapple_fail_null (
            error, DAPPLE_ERROR_INVALID,
            _("The colour could be “%s” or “%s”. Leave one of "
              "them, or put “hex” above its column."),
            last->text, word->text);

      if (word->kind != KIND_FUNCTION)
        g_string_append_printf (list, "%s ", word->text);
      else if (dapple_css_parse_function (word->text, &color, error))
        g_string_append_printf (list, "%06x ", dapple_color_pack (color));
      else
        return NULL;

      last = word;
    }

  return g_string_free_and_steal (g_steal_pointer (&list));
}

gchar *
dapple_table_read_row (DappleTable *table, const gchar *row, GError **error)
{
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (Word));
  Kind               surest = KIND_NAME;
  guint              n_columns;
  guint              n_numbers = 0;
  DappleColor        color;

  g_array_set_clear_func (words, word_clear);
  n_columns = split (row, words);

  /* A heading may start with # too, for the column of numbers. */
  if (words->len == 0 || dapple_word_starts_comment (row))
    {
      if (words->len > 0 && ! table->has_colors && n_columns > 2)
        read_heading (table, row, words, n_columns);
      return g_strdup ("");
    }

  if (n_columns == table->n_columns)
    keep_columns (table, words);

  for (guint i = 0; i < words->len; i++)
    {
      surest = MAX (surest, word_at (words, i)->kind);
      n_numbers += g_ascii_isdigit (*word_at (words, i)->text);
    }

  for (guint i = 0; i < words->len; i++)
    if (is_slip (word_at (words, i), surest))
      {
        dapple_fail_as_not_hex (error, word_at (words, i)->text);
        return NULL;
      }

  if (surest <= KIND_LETTERS && words->len <= MAX_LEVEL_WORDS &&
      find_levels (words, &color))
    {
      table->has_colors = TRUE;
      return take_levels (table, row, color, error);
    }

  if (surest > KIND_NUMBER)
    {
      table->has_colors = TRUE;
      return join_colors (words, surest, error);
    }

  if (is_divider (row))
    return g_strdup ("");

  if (table->has_colors || table->n_headings >= MAX_HEADINGS ||
      table->hex_column || table->rgb_columns[2] ||
      n_numbers * 2 + (n_numbers > 1) > words->len)
    {
      dapple_fail_as_not_hex (error, row);
      return NULL;
    }

  read_heading (table, row, words, n_columns);

  return g_strdup ("");
}

/* Fractions end at 1, and old machines' levels at 15, 31 or 63. */
gboolean
dapple_table_check_scale (const DappleTable *table, GError **error)
{
  gint top = (1 << g_bit_storage (table->highest_level)) - 1;

  if (table->n_with_levels < 3 ||
      (table->highest_level != 1 && (top < 15 || top > 63)))
    return TRUE;

  return dapple_fail (
      error, DAPPLE_ERROR_INVALID,
      _("Its numbers could run from 0 to 255, or from 0 to %d, and nothing in it says which. Write each colour as six hex digits."),
      top);
}
