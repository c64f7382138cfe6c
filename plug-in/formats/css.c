/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The colours that a CSS, LESS or Sass style sheet spells out in its values.
 * Those that it works out from variables are not there to be read.
 */

#include <pango/pango.h>

#include "formats/css-color.h"
#include "formats/format.h"

#define BLANKS " \t\r\n"

/* A variable's declaration, or a property's after an opening brace. */
#define DECLARATION                                                            \
  "^[ \\t]*+(\\$|@|--)[\\w-]++[ \\t]*+:|"                                      \
  "\\{\\s*+(/\\*.{0,200}?\\*/\\s*+)?[\\w-]++\\s*+:"

gboolean
dapple_may_be_css (const gchar *text)
{
  return strchr (text, ':') &&
         g_regex_match_simple (DECLARATION, text, G_REGEX_MULTILINE,
                               G_REGEX_MATCH_NEWLINE_ANYCRLF);
}

static gsize
measure_up_to (const gchar *text, gsize start, const gchar *end)
{
  gsize length = start;

  while (text[length] && strncmp (text + length, end, strlen (end)) != 0)
    length++;

  return length + (text[length] ? strlen (end) : 0);
}

/* The length of a comment, a string or an address at @text, or 0. */
static gsize
measure_aside (const gchar *text)
{
  if (text[0] == '/' && text[1] == '*')
    return measure_up_to (text, 2, "*/");

  if (text[0] == '/' && text[1] == '/')
    return strcspn (text, "\r\n");

  if (*text == '"' || *text == '\'')
    {
      gsize length = 1 + strcspn (text + 1, *text == '"' ? "\"\r\n" : "'\r\n");

      return length + (text[length] == *text);
    }

  return g_ascii_strncasecmp (text, "url(", 4) == 0 ?
             measure_up_to (text, 4, ")") :
             0;
}

/* The line ends stay, for the sake of the messages. */
static void
blank_out_asides (gchar *text)
{
  while (*text)
    {
      gsize length = measure_aside (text);

      for (gsize i = 0; i < length; i++)
        if (! g_ascii_isspace (text[i]))
          text[i] = ' ';

      text += MAX (length, 1);
    }
}

static gsize
measure_token (const gchar *text)
{
  gsize length = dapple_css_measure_function (text);

  if (length == 0)
    length = (*text == '#') +
             strcspn (text + (*text == '#'), BLANKS ",:;(){}#!/");

  return MAX (length, 1);
}

static gboolean
is_worked_out (const gchar *function)
{
  return strpbrk (function, "$@#") ||
         strchr (function, '(') != strrchr (function, '(');
}

static gboolean
read_hex (gchar *token, DapplePalette *palette, GError **error)
{
  gsize       n_digits = strspn (token + 1, "0123456789abcdefABCDEF");
  DappleColor color;

  /* The alpha comes last. */
  if ((n_digits == 4 || n_digits == 8) && ! token[n_digits + 1])
    token[n_digits / 4 * 3 + 1] = '\0';

  return dapple_color_parse_hex (token, &color) ?
             dapple_palette_append (palette, color, error) :
             dapple_fail_as_not_hex (error, token);
}

static gboolean
read_token (const gchar   *text,
            gsize          length,
            gboolean       takes_names,
            DapplePalette *palette,
            GError       **error)
{
  g_autofree gchar *token = g_strndup (text, length);
  gchar             follower = text[length + strspn (text + length, " \t")];
  DappleColor       color;
  PangoColor        named;

  if (*token == '#' && length > 1)
    return read_hex (token, palette, error);

  if (dapple_css_measure_function (token) > 0)
    return is_worked_out (token) ||
           (dapple_css_parse_function (token, &color, error) &&
            dapple_palette_append (palette, color, error));

  /* Pango also knows X11's numbered names, which are no colours to CSS. */
  if (takes_names && g_ascii_isalpha (token[length - 1]) && follower != ':' &&
      text[length] != '(' && pango_color_parse (&named, token))
    return dapple_palette_append (
        palette,
        (DappleColor) { named.red >> 8, named.green >> 8, named.blue >> 8 },
        error);

  return TRUE;
}

/* In mix(white, $a) or map-get($all, red), the name is not the colour. */
static gboolean
starts_calculation (const gchar *token, gsize length)
{
  return token[length] == '(' && g_ascii_isalpha (*token) &&
         ! g_strstr_len (token, (gssize) length, "gradient");
}

/* A selector such as a:hover #add has a colon too, but ends with a brace. */
static gboolean
read_statement (DappleLines *lines, DapplePalette *palette, GError **error)
{
  gchar   *end = lines->rest + strcspn (lines->rest, ";{}");
  gchar   *colon = memchr (lines->rest, ':', end - lines->rest);
  gboolean is_font = colon &&
                     g_strstr_len (lines->rest, colon - lines->rest, "font") &&
                     memchr (colon, ',', end - colon);
  gint depth = 0; /* of brackets, within a calculation */

  if (colon && (*end != '{' || end[-1] == '#'))
    for (lines->rest = colon + 1; lines->rest < end;)
      {
        gsize length = measure_token (lines->rest);

        if (! g_ascii_isspace (*lines->rest) &&
            ! read_token (lines->rest, length, ! is_font && depth == 0, palette,
                          error))
          return FALSE;

        if (depth > 0)
          depth += (*lines->rest == '(') - (*lines->rest == ')');
        else if (starts_calculation (lines->rest, length))
          {
            depth = 1;
            length++;
          }
        lines->rest += length;
      }

  lines->rest = MAX (lines->rest, end + (*end != '\0'));

  return TRUE;
}

gboolean
dapple_read_css (DappleLines *lines, DapplePalette *palette, GError **error)
{
  blank_out_asides (lines->text);

  while (*lines->rest)
    if (! read_statement (lines, palette, error))
      return dapple_fail_at_line (
          error, dapple_text_get_line (lines->text, lines->rest));

  return TRUE;
}
