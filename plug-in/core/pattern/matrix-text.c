/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Custom patterns that are typed as rows of numbers. */

#include "core/pattern/matrix.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define ROW_ENDS ";\r\n"
#define GAPS     ", \t"

/* Appends the numbers in @row to @values. */
static gboolean
parse_row (const gchar *row, gint row_number, GArray *values, GError **error)
{
  for (gint width = 1; *(row += strspn (row, GAPS)); width++)
    {
      g_autofree gchar *word = g_strndup (row, strcspn (row, GAPS));
      gchar            *end;
      gdouble           value = g_ascii_strtod (word, &end);

      if (*end || ! isfinite (value))
        {
          g_autofree gchar *shown =
              g_utf8_substring (word, 0, MIN (g_utf8_strlen (word, -1), 40));

          return dapple_fail (error, DAPPLE_ERROR_INVALID,
                              _("“%s” in row %d of the custom pattern is not "
                                "a number. Write rows such as “0 2; 3 1”."),
                              shown, row_number);
        }

      if (! dapple_matrix_check_size (width, row_number, error))
        return FALSE;

      g_array_append_val (values, value);
      row += strlen (word);
    }

  return TRUE;
}

/* "0,5 0,25" could be two numbers or four. */
static gboolean
check_commas (const gchar *row, gint row_number, GError **error)
{
  if (strchr (row, ',') && g_regex_match_simple ("\\d,\\d", row, 0, 0) &&
      g_regex_match_simple ("\\d[ \\t]+[-+]?\\d", row, 0, 0))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("Row %d of the custom pattern seems to have decimal "
                          "commas. Write 0.5 with a point, and put only "
                          "spaces or only commas between numbers."),
                        row_number);

  return TRUE;
}

DappleMatrix *
dapple_matrix_parse (const gchar *text, GError **error)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  /* Text pasted from a web page can hold no-break spaces and wide commas. */
  g_autofree gchar  *plain = g_utf8_normalize (valid, -1, G_NORMALIZE_ALL);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (gdouble));
  const gchar       *next = plain;
  gint               width = 0;
  gint               height = 0;

  while (*(next += strspn (next, ROW_ENDS GAPS)))
    {
      g_autofree gchar *row = g_strndup (next, strcspn (next, ROW_ENDS));
      gint              length;

      next += strlen (row);
      height++;

      if (! check_commas (row, height, error) ||
          ! parse_row (row, height, values, error))
        return NULL;

      length = (gint) values->len - width * (height - 1);
      if (height > 1 && length != width)
        return dapple_fail_null (
            error, DAPPLE_ERROR_INVALID,
            _("The custom pattern is ragged: row %d has a length "
              "of %d, and row 1 of %d. Make all rows equally "
              "long."),
            height, length, width);

      width = length;
    }

  if (height == 0)
    return dapple_fail_null (
        error, DAPPLE_ERROR_INVALID,
        _("The custom pattern is empty. Set “custom-pattern”, for "
          "example to “0 2; 3 1”."));

  return dapple_matrix_new (width, height,
                            (const gdouble *) (gpointer) values->data);
}

gboolean
dapple_matrix_is_typed (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_autofree gchar *plain = g_utf8_normalize (valid, -1, G_NORMALIZE_ALL);

  return plain[strspn (plain, ROW_ENDS GAPS "0123456789.+-")] == '\0';
}

/* Ranking thresholds again gives the same thresholds. */
gchar *
dapple_matrix_to_text (const DappleMatrix *matrix)
{
  GString *text = g_string_new (NULL);

  for (gint i = 0; i < matrix->width * matrix->height; i++)
    g_string_append_printf (text, "%s%d",
                            i == 0            ? "" :
                            i % matrix->width ? " " :
                                                "; ",
                            matrix->thresholds[i]);

  return g_string_free (text, FALSE);
}
