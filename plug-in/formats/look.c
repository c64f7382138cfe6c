/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The file is a key file, but GKeyFile would not tell the line of a mistake,
 * and takes the backslashes of a path for escapes.
 */

#include "formats/look.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/size.h"
#include "core/sprite/ramps.h"
#include "core/tiles/options.h"

#define VERSION 2

#define WRAPPED_COLORS                                                         \
  "^#[0-9a-f]{3,8}+"                                                           \
  "([\\s,;:+/]++(#?[0-9a-f]{3,8}+|\\w+=\\S+))*+[\\s,;]*+(#\\s.*)?$"

/* In the order of DappleTogether. */
static const DappleChoice together_choices[] = {
  { "auto", N_("Automatic") },
  { "folder", N_("Each folder") },
  { "all", N_("All files") },
  { "none", N_("None") },
  { NULL, NULL },
};

const DappleArgument dapple_sets_table[] = {
  {
      .name = "together",
      .label = N_("Files that s_hare colours"),
      .help = N_("Which files share their mapping, ramps and sub-palettes. "
                 "“auto” joins the frames of a figure and the tiles of a set, "
                 "within a folder"),
      .revision = DAPPLE_REVISION_0_3,
      DAPPLE_CHOICE (DappleSetOptions, together, together_choices, 0),
  },
  {
      .name = "rules",
      .label = N_("Rules"),
      .help = N_(
          "Other settings for some files, as a look has them: a glob in "
          "brackets, and then a line for each setting"),
      .revision = DAPPLE_REVISION_0_3,
      DAPPLE_TEXT (DappleSetOptions, rules, ""),
  },
  { 0 },
};

static const DappleArgument *const rules_row = &dapple_sets_table[1];

const DappleArgument *const dapple_look_tables[] = {
  dapple_settings_table,
  dapple_size_table,
  dapple_machine_table,
  dapple_sets_table,
  NULL,
};

static const DappleArgument version_row = {
  .name = "version",
  .kind = DAPPLE_KIND_INT,
  .minimum = 1,
  .maximum = G_MAXINT,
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

void
dapple_look_remove (DappleLook *look, const gchar *name)
{
  const DappleLookValue *value = dapple_look_find (look, name);

  if (value)
    g_array_remove_index (
        look, (guint) (value - &g_array_index (look, DappleLookValue, 0)));
}

void
dapple_look_set (DappleLook           *look,
                 const DappleArgument *row,
                 const gchar          *text,
                 gdouble               number)
{
  DappleLookValue value = { row, number, .text = g_strdup (text) };

  dapple_look_remove (look, row->name);
  g_array_append_val (look, value);
}

gboolean
dapple_look_value_is_default (const DappleLookValue *value)
{
  return value->text ?
             g_str_equal (value->text, value->argument->initial_text) :
             (gfloat) value->number == (gfloat) value->argument->initial;
}

void
dapple_look_fill (const DappleLook     *look,
                  const DappleArgument *table,
                  gpointer              values)
{
  for (const DappleArgument *row = table; row->name; row++)
    {
      const DappleLookValue *value = dapple_look_find (look, row->name);

      if (value && value->text)
        dapple_argument_set_text (row, values, value->text);
      else if (value)
        dapple_argument_set_number (row, values, value->number);
    }
}

static const DappleArgument *
find_row (const gchar *name, const DappleArgument *extra)
{
  const DappleArgument *row = g_str_equal (name, extra->name) ? extra : NULL;

  for (gsize i = 0; dapple_look_tables[i] && ! row; i++)
    row = dapple_arguments_find (dapple_look_tables[i], name);

  return row != rules_row ? row : NULL;
}

/* Anything but a text, which may have a comment after it. */
static gboolean
parse_number (DappleLookValue *value,
              gchar           *text,
              gboolean         may_be_old,
              GError         **error)
{
  static const gchar *const retired[] = { "auto-legacy", "color-legacy" };

  text[strcspn (text, "#;")] = '\0';
  g_strchomp (text);

  /* What takes its place depends on the palette, which lookup/ finds. */
  for (gsize i = 0; i < G_N_ELEMENTS (retired); i++)
    if (may_be_old && g_str_equal (value->argument->name, "mapping") &&
        g_ascii_strcasecmp (text, retired[i]) == 0)
      value->retired = retired[i];

  return dapple_argument_parse_number (
      value->argument, value->retired ? "auto" : text, &value->number, error);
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

/* A # that is followed by a blank starts a comment, unless it is quoted. The
 * ramps have comments of their own.
 */
static gchar *
read_text (const DappleArgument *row, const gchar *text)
{
  g_autofree gchar *value = g_strstrip (g_strdup (text));
  gchar *mark = *value && strchr ("\"'", *value) ? strchr (value + 1, *value) :
                                                   NULL;

  for (mark = mark ? mark : value; (mark = strchr (mark, '#')); mark++)
    if ((! mark[1] || g_ascii_isspace (mark[1])) &&
        (mark == value || g_ascii_isspace (mark[-1])))
      break;

  if (mark && ! g_str_equal (row->name, "ramps"))
    *mark = '\0';

  return unquote (value);
}

gboolean
dapple_look_add_line (DappleLook           *look,
                      const gchar          *line,
                      gint                  number,
                      const DappleArgument *extra,
                      GError              **error)
{
  gsize             length = strcspn (line, "=");
  g_autofree gchar *key = g_ascii_strdown (line, (gssize) length);
  g_autofree gchar *shown = dapple_excerpt (g_strstrip (key));
  g_autofree gchar *text = NULL;
  DappleLookValue   value = {
      .argument = find_row (g_strdelimit (key, "_ ", '-'), extra), .line = number
  };
  const DappleLookValue *twin = dapple_look_find (look, key);

  if (! line[length] || *line == '#')
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("“%s” has no “=”. Write each setting on one line, as in “threshold = 0.4”."),
        shown);
  if (! value.argument && g_str_equal (key, "action"))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("An action belongs to a rule. Put a glob such as "
                          "[*.png] on the line above."));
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

  text = read_text (value.argument, line + length + 1);
  if (value.argument->kind == DAPPLE_KIND_TEXT)
    value.text = g_steal_pointer (&text);
  else if (! parse_number (&value, text, extra == &version_row, error))
    return FALSE;

  if (value.argument == &version_row && value.number > VERSION)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("This look is of version %d, from a newer Dapple. Update Dapple."),
        (gint) value.number);

  g_array_append_val (look, value);

  return TRUE;
}

/* Colours that were wrapped on to a line of their own look like a comment. */
const gchar *
dapple_look_next_line (DappleLines *lines)
{
  const gchar *line;

  do
    line = dapple_lines_next (lines);
  while (line && *line == '#' &&
         ! g_regex_match_simple (WRAPPED_COLORS, line, G_REGEX_CASELESS, 0));

  return line;
}

/* With an empty line for each before them, so that mistakes keep their line. */
static void
add_rules (DappleLook *look, const gchar *heading, const DappleLines *lines)
{
  g_autofree gchar *before = g_strnfill (lines->number - 1, '\n');
  g_auto (GStrv)    rest = g_regex_split_simple ("\r\n?", lines->rest, 0, 0);
  g_autofree gchar *after = g_strjoinv ("\n", rest);
  DappleLookValue   value = { .argument = rules_row,
                              .text = g_strconcat (before, heading, "\n", after,
                                                   NULL),
                              .line = lines->number };

  g_array_append_val (look, value);
}

static gboolean
read_lines (DappleLook *look, DappleLines *lines, GError **error)
{
  const gchar *line = dapple_look_next_line (lines);

  lines->number = MAX (lines->number, 1);
  if (! line || g_ascii_strcasecmp (line, DAPPLE_LOOK_HEADER) != 0)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("A look starts with “%s”. Save one in the dialog to see how it goes on."),
        DAPPLE_LOOK_HEADER);

  line = dapple_look_next_line (lines);
  if (line &&
      ! dapple_look_add_line (look, line, lines->number, &version_row, error))
    return FALSE;
  if (! dapple_look_find (look, version_row.name))
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("The version is missing. Put “%s” after the first line."),
        "version = " G_STRINGIFY (VERSION));

  while ((line = dapple_look_next_line (lines)) && *line != '[')
    if (! dapple_look_add_line (look, line, lines->number, &version_row, error))
      return FALSE;

  g_array_remove_index (look, 0);
  if (line)
    add_rules (look, line, lines);

  return TRUE;
}

DappleLook *
dapple_look_parse (const guint8 *data, gsize size, GError **error)
{
  g_autoptr (DappleLook) look = dapple_look_new ();
  g_auto (DappleLines)   lines = { 0 };
  g_autofree gchar      *wide = dapple_text_from_utf16 (data, size);

  /* What follows one would be lost in silence. */
  if (! wide && size > 0 && memchr (data, '\0', size))
    return dapple_fail_null (
        error, DAPPLE_ERROR_INVALID,
        _("This is not plain text. Save the look as UTF-8."));

  dapple_lines_init (&lines, data, size);
  if (read_lines (look, &lines, error))
    return g_steal_pointer (&look);

  dapple_fail_at_line (error, lines.number);

  return NULL;
}

/* Whatever may have several lines takes a semicolon between them too. */
static gchar *
join_lines (const DappleLookValue *value)
{
  /* On one line, a comment would hide every material after it. */
  gboolean hides = g_str_equal (value->argument->name, "ramps") &&
                   strpbrk (value->text, "\r\n");
  g_autofree gchar *stripped =
      g_strstrip (hides ? dapple_ramps_text_drop_comments (value->text) :
                          g_strdup (value->text));
  g_auto (GStrv) lines = g_regex_split_simple ("[ \t;]*[\r\n][\r\n \t;]*",
                                               stripped, 0, 0);

  return g_strjoinv ("; ", lines);
}

gchar *
dapple_look_value_to_line (const DappleLookValue *value)
{
  const DappleArgument *row = value->argument;
  g_autofree gchar     *word =
      value->text ? join_lines (value) :
                        dapple_argument_print_number (row, value->number);
  g_autofree gchar *read = read_text (row, word);

  return g_strdup_printf (g_str_equal (read, word) ? "%s = %s" :
                          strchr (word, '"')       ? "%s = '%s'" :
                                                     "%s = \"%s\"",
                          row->name, word);
}

/* With no rules it is of the first version, which older releases read too. */
gchar *
dapple_look_to_text (const DappleLook *look)
{
  const DappleLookValue *value = dapple_look_find (look, rules_row->name);
  g_autofree gchar *rules = g_strstrip (g_strdup (value ? value->text : ""));
  GString          *text = g_string_new (NULL);

  g_string_printf (text, DAPPLE_LOOK_HEADER "\nversion = %d\n",
                   *rules ? VERSION : 1);

  for (gsize i = 0; dapple_look_tables[i]; i++)
    for (const DappleArgument *row = dapple_look_tables[i]; row->name; row++)
      if (row != rules_row && (value = dapple_look_find (look, row->name)))
        {
          g_autofree gchar *line = dapple_look_value_to_line (value);

          g_string_append_printf (text, "%s\n", line);
        }

  if (*rules)
    g_string_append_printf (text, "\n%s\n", rules);

  return g_string_free (text, FALSE);
}
