/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/rules.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* In the order of DappleAction. */
static const DappleChoice actions[] = {
  { "dither", NULL },
  { "copy", NULL },
  { "skip", NULL },
  { NULL, NULL },
};

static const DappleArgument action_row = {
  .name = "action",
  .kind = DAPPLE_KIND_CHOICE,
  .maximum = DAPPLE_ACTION_SKIP,
  .choices = actions,
};

/* Appends a class such as [a-c] or [!0-9], and returns its last character. */
static const gchar *
append_class (GString *regex, const gchar *glob)
{
  const gchar *first = glob + 1 + (glob[1] == '!');
  const gchar *end = *first ? strchr (first + 1, ']') : NULL;

  if (! end)
    return NULL;

  g_string_append (regex, glob[1] == '!' ? "[^/" : "[");
  for (const gchar *c = first; c < end; c++)
    g_string_append_printf (
        regex, g_ascii_ispunct (*c) && *c != '-' ? "\\%c" : "%c", *c);
  g_string_append_c (regex, ']');

  return end;
}

static GRegex *
compile_glob (const gchar *typed)
{
  /* macOS spells accents in two characters, and Windows has backslashes. */
  g_autofree gchar *glob =
      g_strdelimit (g_utf8_normalize (typed, -1, G_NORMALIZE_NFC), "\\", '/');
  g_autoptr (GString) regex = g_string_new (strchr (glob, '/') ? "^" : "(^|/)");
  const gchar        *start = glob +
                       (g_str_has_prefix (glob, "./") ? 2 : *glob == '/');
  gint depth = 0;

  for (const gchar *c = start; *c; c++)
    if (g_str_has_prefix (c, "**/") && (c == start || c[-1] == '/'))
      {
        g_string_append (regex, "(?:.*/)?");
        c += 2;
      }
    else if (*c == '*')
      {
        g_string_append (regex, c[1] == '*' ? ".*" : "[^/]*");
        c += strspn (c + 1, "*");
      }
    else if (*c == '?')
      {
        g_string_append (regex, "[^/]");
      }
    else if (*c == '[')
      {
        if (! (c = append_class (regex, c)))
          return NULL;
      }
    else if (*c == '{' || (depth > 0 && strchr (",}", *c)))
      {
        g_string_append (regex, *c == '{' ? "(?:" : *c == ',' ? "|" : ")");
        depth += (*c == '{') - (*c == '}');
        c += *c == ',' ? strspn (c + 1, " ") : 0;
      }
    else
      {
        g_string_append_printf (regex, g_ascii_ispunct (*c) ? "\\%c" : "%c",
                                *c);
      }

  /* A folder stands for all that is in it. */
  g_string_append (regex, g_str_has_suffix (glob, "/") ? "" : "\\z");

  return *glob ? g_regex_new (regex->str, G_REGEX_DOTALL, 0, NULL) : NULL;
}

static void
rule_clear (gpointer data)
{
  DappleRule *rule = data;

  g_free (rule->glob);
  g_array_unref (rule->values);
  g_clear_pointer (&rule->regex, g_regex_unref);
}

/* The bracket that closes a heading has at most a comment after it. */
static const gchar *
find_heading_end (const gchar *line)
{
  const gchar *end = line;

  while ((end = strchr (end + 1, ']')))
    if (! end[1] || (g_ascii_isspace (end[1]) &&
                     strchr ("#;", end[1 + strspn (end + 1, " \t")])))
      break;

  return end;
}

static gboolean
add_rule (DappleRules *rules, const gchar *line, gint number, GError **error)
{
  const gchar      *end = *line == '[' ? find_heading_end (line) : NULL;
  g_autofree gchar *shown = dapple_excerpt (line);
  DappleRule        rule = { .line = number };

  if (! end)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“%s” is no heading. A rule starts with a glob in "
                          "brackets, on a line of its own, such as [*.png]."),
                        shown);

  rule.glob = g_strstrip (g_strndup (line + 1, end - line - 1));
  rule.values = dapple_look_new ();
  rule.regex = compile_glob (rule.glob);
  g_array_append_val (rules, rule);

  if (g_ascii_strcasecmp (line, DAPPLE_LOOK_HEADER) == 0)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("A second look starts here. Give each a file."));

  return rule.regex ||
         dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("“%s” is no glob. Name some files, and close each "
                        "[ and {."),
                      shown);
}

DappleRules *
dapple_rules_parse (const gchar *text, GError **error)
{
  g_autoptr (DappleRules) rules = g_array_new (FALSE, FALSE,
                                               sizeof (DappleRule));
  g_auto (DappleLines)    lines = { 0 };
  const gchar            *line;

  g_array_set_clear_func (rules, rule_clear);
  dapple_lines_init (&lines, (const guint8 *) text, strlen (text));

  while ((line = dapple_look_next_line (&lines)))
    if (*line == '[' || rules->len == 0 ?
            ! add_rule (rules, line, lines.number, error) :
            ! dapple_look_add_line (
                g_array_index (rules, DappleRule, rules->len - 1).values, line,
                lines.number, &action_row, error))
      {
        dapple_fail_at_line (error, lines.number);
        dapple_error_set_argument (error, "rules");
        return NULL;
      }

  return g_steal_pointer (&rules);
}

gboolean
dapple_rule_matches (const DappleRule *rule, const gchar *name)
{
  return g_regex_match (rule->regex, name, 0, NULL);
}

DappleLook *
dapple_rules_apply (const DappleRules *rules, const gchar *name)
{
  DappleLook *all = dapple_look_new ();

  for (guint i = rules->len; i-- > 0;)
    {
      const DappleRule *rule = &g_array_index (rules, DappleRule, i);

      if (! dapple_rule_matches (rule, name))
        continue;

      for (guint n = 0; n < rule->values->len; n++)
        {
          DappleLookValue value = g_array_index (rule->values, DappleLookValue,
                                                 n);

          if (dapple_look_find (all, value.argument->name))
            continue;

          value.text = g_strdup (value.text);
          g_array_append_val (all, value);
        }
    }

  return all;
}

DappleAction
dapple_rules_get_action (const DappleRules *rules, const gchar *name)
{
  g_autoptr (DappleLook) values = dapple_rules_apply (rules, name);
  const DappleLookValue *action = dapple_look_find (values, action_row.name);

  return action ? (DappleAction) action->number : DAPPLE_ACTION_DITHER;
}

gchar *
dapple_glob_escape (const gchar *name)
{
  GString *glob = g_string_new (NULL);

  /* What a line cannot hold, or would lose, is any one character. */
  for (const gchar *c = name; *c; c = g_utf8_next_char (c))
    if (strchr ("*?[{},#;", *c))
      g_string_append_printf (glob, "[%c]", *c);
    else if (strchr ("]\\", *c) || g_unichar_iscntrl (g_utf8_get_char (c)) ||
             (g_unichar_isspace (g_utf8_get_char (c)) &&
              (*c != ' ' || c == name || ! c[1])))
      g_string_append_c (glob, '?');
    else
      g_string_append_unichar (glob, g_utf8_get_char (c));

  return g_string_free (glob, FALSE);
}

gchar *
dapple_rules_text_set (const gchar           *text,
                       const gchar           *glob,
                       const DappleLookValue *value)
{
  g_autofree gchar *line = dapple_look_value_to_line (value);
  g_auto (GStrv)    lines = g_regex_split_simple ("\r\n?|\n", text, 0, 0);

  if (value->line < 1 || value->line > (gint) g_strv_length (lines))
    return g_strdup_printf ("%s\n[%s]\n%s\n", text, glob, line);

  g_set_str (&lines[value->line - 1], line);

  return g_strjoinv ("\n", lines);
}
