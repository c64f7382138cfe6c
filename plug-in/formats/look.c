/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The file is a key file, but GKeyFile would not tell the line of a mistake,
 * and takes the backslashes of a path for escapes.
 */

#include "formats/look.h"

#include <float.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/size.h"
#include "core/tiles/setup.h"
#include "formats/lines.h"

#define HEADER      "[Dapple Look]"
#define VERSION     1
#define MAX_EXCERPT 40

const DappleArgument *const dapple_look_tables[] = {
  dapple_settings_table,
  dapple_size_table,
  dapple_machine_table,
  NULL,
};

static const DappleArgument version_row = {
  .name = "version",
  .kind = DAPPLE_KIND_INT,
  .minimum = 1,
  .maximum = G_MAXINT,
};

static const DappleChoice truths[] = {
  { "false", NULL }, { "true", NULL }, { "no", NULL }, { "yes", NULL },
  { "0", NULL },     { "1", NULL },    { NULL, NULL },
};

static void
value_clear (gpointer value)
{
  g_free (((DappleLookValue *) value)->text);
}

DappleLook *
dapple_look_new (void)
{
  DappleLook *look = g_array_new (FALSE, FALSE, sizeof (DappleLookValue));

  g_array_set_clear_func (look, value_clear);

  return look;
}

DappleLookValue *
dapple_look_find (const DappleLook *look, const gchar *name)
{
  for (guint i = 0; i < look->len; i++)
    if (g_str_equal (g_array_index (look, DappleLookValue, i).argument->name,
                     name))
      return &g_array_index (look, DappleLookValue, i);

  return NULL;
}

gboolean
dapple_look_value_is_default (const DappleLookValue *value)
{
  return value->text ?
             g_str_equal (value->text, value->argument->initial_text) :
             (gfloat) value->number == (gfloat) value->argument->initial;
}

void
dapple_look_fill_settings (const DappleLook *look, DappleSettings *settings)
{
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    {
      const DappleLookValue *value = dapple_look_find (look, row->name);

      if (value && value->text)
        dapple_argument_set_text (row, settings, value->text);
      else if (value)
        dapple_argument_set_number (row, settings, value->number);
    }
}

static const DappleArgument *
find_row (const gchar *name)
{
  const DappleArgument *row = g_str_equal (name, version_row.name) ?
                                  &version_row :
                                  NULL;

  for (gsize i = 0; dapple_look_tables[i] && ! row; i++)
    row = dapple_arguments_find (dapple_look_tables[i], name);

  return row;
}

static gchar *
shorten (const gchar *text)
{
  return g_utf8_substring (text, 0,
                           MIN (g_utf8_strlen (text, -1), MAX_EXCERPT));
}

static gboolean
fail_as_no_choice (const DappleArgument *row, const gchar *word, GError **error)
{
  g_autoptr (GString) names = g_string_new (row->choices ? NULL :
                                                           "true, false");

  for (const DappleChoice *choice = row->choices; choice && choice->name;
       choice++)
    g_string_append_printf (names, "%s%s", names->len ? ", " : "",
                            choice->name);

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("%s cannot be “%s”. Give one of these: %s."),
                      row->name, word, names->str);
}

/* Anything but a text, which may have a comment after it. */
static gboolean
parse_number (DappleLookValue *value, const gchar *text, GError **error)
{
  const DappleArgument *row = value->argument;
  g_autofree gchar     *word = g_ascii_strdown (text,
                                                (gssize) strcspn (text, "#;"));
  g_autofree gchar     *shown = shorten (g_strstrip (word));
  gchar                *end;

  if (row->kind == DAPPLE_KIND_CHOICE || row->kind == DAPPLE_KIND_BOOLEAN)
    {
      gint choice = dapple_choice_find (row->choices ? row->choices : truths,
                                        word);

      value->number = row->choices ? choice : choice % 2;

      return choice >= 0 || fail_as_no_choice (row, shown, error);
    }

  /* No fraction here reaches a thousand, so its comma is a decimal one. */
  if (row->kind == DAPPLE_KIND_DOUBLE)
    g_strdelimit (word, ",", '.');
  value->number = row->kind == DAPPLE_KIND_DOUBLE ?
                      g_ascii_strtod (word, &end) :
                      (gdouble) g_ascii_strtoll (word, &end, 10);

  if (end != word && ! *end && value->number >= row->minimum &&
      value->number <= row->maximum)
    return TRUE;

  return dapple_fail (
      error, DAPPLE_ERROR_INVALID,
      row->kind == DAPPLE_KIND_INT ?
          _("%s cannot be “%s”. Give a whole number from %.10g to %.10g.") :
          _("%s cannot be “%s”. Give a number from %.10g to %.10g."),
      row->name, shown, row->minimum, row->maximum);
}

static gchar *
unquote (const gchar *text)
{
  gchar *plain = g_strstrip (g_strdup (text));
  gsize  length;

  while ((length = strlen (plain)) >= 2 && strchr ("\"'", plain[0]) &&
         plain[length - 1] == plain[0])
    {
      plain[0] = plain[length - 1] = ' ';
      g_strstrip (plain);
    }

  return plain;
}

static gboolean
add_line (DappleLook *look, const gchar *line, gint number, GError **error)
{
  gsize             length = strcspn (line, "=");
  g_autofree gchar *key = g_ascii_strdown (line, (gssize) length);
  g_autofree gchar *shown = shorten (g_strstrip (key));
  g_autofree gchar *text = NULL;
  DappleLookValue   value = {
      .argument = find_row (g_strdelimit (key, "_ ", '-')), .line = number
  };
  const DappleLookValue *twin = dapple_look_find (look, key);

  if (! line[length])
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("“%s” has no “=”. Write each setting on one line, as in “threshold = 0.4”."),
        shown);
  if (! value.argument)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("A look has no setting called %s. Check the spelling, or update Dapple."),
        shown);
  if (twin)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("%s is set on line %d already. Remove one of the two."), key,
        twin->line);

  text = unquote (line + length + 1);
  if (value.argument->kind == DAPPLE_KIND_TEXT)
    value.text = g_steal_pointer (&text);
  else if (! parse_number (&value, text, error))
    return FALSE;

  if (value.argument == &version_row && value.number > VERSION)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("This look is of version %d, from a newer Dapple. Update Dapple."),
        (gint) value.number);

  g_array_append_val (look, value);

  return TRUE;
}

static const gchar *
next_line (DappleLines *lines)
{
  const gchar *line;

  do
    line = dapple_lines_next (lines);
  while (line && *line == '#');

  return line;
}

static gboolean
read_lines (DappleLook *look, DappleLines *lines, GError **error)
{
  const gchar *line = next_line (lines);

  lines->number = MAX (lines->number, 1);
  if (! line || g_ascii_strcasecmp (line, HEADER) != 0)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("A look starts with “%s”. Save one in the dialog to see how it goes on."),
        HEADER);

  line = next_line (lines);
  if (line && ! add_line (look, line, lines->number, error))
    return FALSE;
  if (! dapple_look_find (look, version_row.name))
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("The version is missing. Put “%s” after the first line."),
        "version = " G_STRINGIFY (VERSION));

  while ((line = next_line (lines)))
    if (! add_line (look, line, lines->number, error))
      return FALSE;

  g_array_remove_index (look, 0);

  return TRUE;
}

DappleLook *
dapple_look_parse (const guint8 *data, gsize size, GError **error)
{
  g_autoptr (DappleLook) look = dapple_look_new ();
  g_auto (DappleLines)   lines = { 0 };

  /* What follows one would be lost in silence. */
  if (size > 0 && memchr (data, '\0', size))
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                   _("This is not plain text. Save the look as UTF-8."));
      return NULL;
    }

  dapple_lines_init (&lines, data, size);
  if (read_lines (look, &lines, error))
    return g_steal_pointer (&look);

  dapple_fail_at_line (error, &lines);

  return NULL;
}

/* Whatever may have several lines takes a semicolon between them too. */
static gchar *
join_lines (const gchar *text)
{
  g_autofree gchar *stripped = g_strstrip (g_strdup (text));
  g_auto (GStrv)    lines = g_regex_split_simple ("[ \t;]*[\r\n][\r\n \t;]*",
                                                  stripped, 0, 0);

  return g_strjoinv ("; ", lines);
}

static gchar *
value_to_text (const DappleLookValue *value)
{
  const DappleArgument *row = value->argument;

  if (value->text)
    return join_lines (value->text);
  if (row->kind == DAPPLE_KIND_DOUBLE)
    return dapple_number_to_text (value->number);
  if (row->kind == DAPPLE_KIND_INT)
    return g_strdup_printf ("%d", (gint) value->number);

  return g_strdup (
      (row->choices ? row->choices : truths)[(gint) value->number].name);
}

gchar *
dapple_look_to_text (const DappleLook *look)
{
  GString *text = g_string_new (HEADER
                                "\nversion = " G_STRINGIFY (VERSION) "\n");

  for (gsize i = 0; dapple_look_tables[i]; i++)
    for (const DappleArgument *row = dapple_look_tables[i]; row->name; row++)
      {
        const DappleLookValue *value = dapple_look_find (look, row->name);
        g_autofree gchar      *word = value ? value_to_text (value) : NULL;

        if (word)
          g_string_append_printf (text, "%s = %s\n", row->name, word);
      }

  return g_string_free (text, FALSE);
}

gchar *
dapple_number_to_text (gdouble number)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  for (gint decimals = 1; decimals <= DBL_DIG; decimals++)
    {
      g_autofree gchar *format = g_strdup_printf ("%%.%df", decimals);

      g_ascii_formatd (text, sizeof text, format, (gfloat) number);
      if ((gfloat) g_ascii_strtod (text, NULL) == (gfloat) number)
        return g_strdup (text);
    }

  return g_strdup (
      g_ascii_formatd (text, sizeof text, "%.9g", (gfloat) number));
}
