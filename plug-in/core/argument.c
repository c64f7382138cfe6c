/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/argument.h"

#include <float.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define MEMBER(type, values, argument)                                         \
  G_STRUCT_MEMBER (type, values, (argument)->offset)

/* Each odd one is true. */
static const DappleChoice truths[] = {
  { "false", NULL }, { "true", NULL }, { "no", NULL }, { "yes", NULL },
  { "0", NULL },     { "1", NULL },    { NULL, NULL },
};

static gboolean
is_number (const DappleArgument *argument)
{
  return argument->kind != DAPPLE_KIND_TEXT &&
         argument->kind != DAPPLE_KIND_DRAWABLE;
}

void
dapple_arguments_init (const DappleArgument *table, gpointer values)
{
  for (const DappleArgument *row = table; row->name; row++)
    if (row->kind == DAPPLE_KIND_TEXT)
      MEMBER (gchar *, values, row) = g_strdup (row->initial_text);
    else if (is_number (row))
      dapple_argument_reset (row, values);
}

void
dapple_arguments_clear (const DappleArgument *table, gpointer values)
{
  for (const DappleArgument *row = table; row->name; row++)
    if (row->kind == DAPPLE_KIND_TEXT)
      g_clear_pointer (&MEMBER (gchar *, values, row), g_free);
}

void
dapple_arguments_unshare (const DappleArgument *table, gpointer values)
{
  for (const DappleArgument *row = table; row->name; row++)
    if (row->kind == DAPPLE_KIND_TEXT)
      G_STRUCT_MEMBER (gchar *, values, row->offset) =
          g_strdup (dapple_argument_get_text (row, values));
}

gboolean
dapple_arguments_check (const DappleArgument *table,
                        gconstpointer         values,
                        GError              **error)
{
  for (const DappleArgument *row = table; row->name; row++)
    {
      gdouble number = is_number (row) ?
                           dapple_argument_get_number (row, values) :
                           0;

      if (! (number >= row->minimum && number <= row->maximum))
        return dapple_fail_at (error, row->name, DAPPLE_ERROR_INVALID,
                               _("“%s” is %g. Give it a value from %g to %g."),
                               row->name, number, row->minimum, row->maximum);
    }

  return TRUE;
}

static gboolean
is_same (const DappleArgument *argument, gconstpointer a, gconstpointer b)
{
  if (argument->kind == DAPPLE_KIND_TEXT)
    return g_str_equal (dapple_argument_get_text (argument, a),
                        dapple_argument_get_text (argument, b));

  return dapple_argument_get_number (argument, a) ==
         dapple_argument_get_number (argument, b);
}

gboolean
dapple_arguments_agree (const DappleArgument *table,
                        DappleArgumentFlags   flags,
                        gconstpointer         a,
                        gconstpointer         b)
{
  for (const DappleArgument *row = table; row->name; row++)
    if (row->flags & flags && ! is_same (row, a, b))
      return FALSE;

  return TRUE;
}

const DappleArgument *
dapple_arguments_find (const DappleArgument *table, const gchar *name)
{
  for (const DappleArgument *row = table; row->name; row++)
    if (g_str_equal (row->name, name))
      return row;

  return NULL;
}

gdouble
dapple_argument_get_number (const DappleArgument *argument,
                            gconstpointer         values)
{
  g_return_val_if_fail (is_number (argument), 0);

  if (argument->kind == DAPPLE_KIND_DOUBLE)
    return MEMBER (gdouble, values, argument);

  return MEMBER (gint, values, argument);
}

void
dapple_argument_set_number (const DappleArgument *argument,
                            gpointer              values,
                            gdouble               number)
{
  g_return_if_fail (is_number (argument));

  if (argument->kind == DAPPLE_KIND_DOUBLE)
    MEMBER (gdouble, values, argument) = number;
  else
    MEMBER (gint, values, argument) = (gint) number;
}

const gchar *
dapple_argument_get_text (const DappleArgument *argument, gconstpointer values)
{
  g_return_val_if_fail (argument->kind == DAPPLE_KIND_TEXT, "");

  return MEMBER (gchar *, values, argument);
}

void
dapple_argument_set_text (const DappleArgument *argument,
                          gpointer              values,
                          const gchar          *text)
{
  g_return_if_fail (argument->kind == DAPPLE_KIND_TEXT);

  /* GIMP hands over NULL for an empty string. */
  g_set_str (&MEMBER (gchar *, values, argument), text ? text : "");
}

gboolean
dapple_argument_is_default (const DappleArgument *argument,
                            gconstpointer         values)
{
  if (argument->kind == DAPPLE_KIND_TEXT)
    return g_str_equal (dapple_argument_get_text (argument, values),
                        argument->initial_text);

  return dapple_argument_get_number (argument, values) == argument->initial;
}

void
dapple_argument_reset (const DappleArgument *argument, gpointer values)
{
  if (argument->kind == DAPPLE_KIND_TEXT)
    dapple_argument_set_text (argument, values, argument->initial_text);
  else
    dapple_argument_set_number (argument, values, argument->initial);
}

static gboolean
parse_choice (const DappleArgument *argument,
              const gchar          *text,
              gdouble              *number,
              GError              **error)
{
  const DappleChoice *choices = argument->choices ? argument->choices : truths;
  g_autofree gchar   *name = dapple_name_to_canonical (text, -1);
  g_autofree gchar   *shown = dapple_excerpt (text);
  g_autoptr (GString) names = g_string_new (NULL);
  gint                choice = dapple_choice_find (choices, name);

  *number = argument->choices ? choice : choice % 2;
  if (choice >= 0)
    return TRUE;

  for (gint i = 0; i <= argument->maximum; i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", choices[i].name);

  return dapple_fail_at (error, argument->name, DAPPLE_ERROR_INVALID,
                         _("“%s” cannot be “%s”. Give one of these: %s."),
                         argument->name, shown, names->str);
}

gboolean
dapple_argument_parse_number (const DappleArgument *argument,
                              const gchar          *text,
                              gdouble              *number,
                              GError              **error)
{
  gboolean            is_whole = argument->kind == DAPPLE_KIND_INT;
  g_autoptr (GString) digits = g_string_new (text);
  g_autofree gchar   *shown = dapple_excerpt (text);
  gchar              *end;

  if (! is_whole && argument->kind != DAPPLE_KIND_DOUBLE)
    return parse_choice (argument, text, number, error);

  /* No fraction reaches a thousand, so its comma is a decimal one. */
  g_string_replace (digits, ",", ".", 0);
  g_string_replace (digits, "−", "-", 0);
  *number = is_whole ? (gdouble) g_ascii_strtoll (digits->str, &end, 10) :
                       g_ascii_strtod (digits->str, &end);

  if (end != digits->str && ! *end && *number >= argument->minimum &&
      *number <= argument->maximum)
    return TRUE;

  return dapple_fail_at (
      error, argument->name, DAPPLE_ERROR_INVALID,
      is_whole ?
          _("“%s” cannot be “%s”. Give a whole number from %.10g to %.10g.") :
          _("“%s” cannot be “%s”. Give a number from %.10g to %.10g."),
      argument->name, shown, argument->minimum, argument->maximum);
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

gchar *
dapple_argument_print_number (const DappleArgument *argument, gdouble number)
{
  const DappleChoice *choices = argument->choices ? argument->choices : truths;

  if (argument->kind == DAPPLE_KIND_DOUBLE)
    return dapple_number_to_text (number);

  return argument->kind == DAPPLE_KIND_INT ?
             g_strdup_printf ("%d", (gint) number) :
             g_strdup (choices[(gint) number].name);
}

gchar *
dapple_name_to_canonical (const gchar *name, gssize length)
{
  return g_strdelimit (g_ascii_strdown (name, length), "_ ", '-');
}

gint
dapple_choice_find (const DappleChoice *choices, const gchar *name)
{
  for (gint i = 0; choices[i].name; i++)
    if (g_strcmp0 (choices[i].name, name) == 0)
      return i;

  return -1;
}
