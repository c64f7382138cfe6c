/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/applies.h"

#include <glib/gi18n-lib.h>

gboolean
dapple_argument_applies (const DappleArgument   *row,
                         const DappleSettings   *settings,
                         const DappleJobOptions *options)
{
  if (dapple_arguments_find (dapple_machine_table, row->name))
    return options && dapple_machine_options_apply (&options->machine, row);

  return dapple_setting_applies (row, settings, settings->mapping);
}

gchar *
dapple_list_ignored (const DappleSettings   *settings,
                     const DappleJobOptions *options)
{
  GString *lines = g_string_new (NULL);

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (! dapple_argument_is_default (row, settings) &&
        ! dapple_argument_applies (row, settings, options))
      g_string_append_printf (lines, _("“%s” is ignored.\n"), row->name);

  return g_string_free (lines, lines->len == 0);
}
