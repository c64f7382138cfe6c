/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/argument.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define MEMBER(type, values, argument)                                         \
  G_STRUCT_MEMBER (type, values, (argument)->offset)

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

gint
dapple_choice_find (const DappleChoice *choices, const gchar *name)
{
  for (gint i = 0; choices[i].name; i++)
    if (g_strcmp0 (choices[i].name, name) == 0)
      return i;

  return -1;
}
