/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/arguments.h"

gchar *
dapple_config_get_value (GimpProcedureConfig  *config,
                         const DappleArgument *row,
                         gdouble              *number)
{
  gchar *text = NULL;
  gint   whole = 0;

  if (row->kind == DAPPLE_KIND_TEXT || row->kind == DAPPLE_KIND_CHOICE)
    g_object_get (config, row->name, &text, NULL);
  else
    g_object_get (config, row->name,
                  row->kind == DAPPLE_KIND_DOUBLE ? (gpointer) number : &whole,
                  NULL);

  if (row->kind == DAPPLE_KIND_TEXT)
    return text ? text : g_strdup ("");
  if (row->kind != DAPPLE_KIND_DOUBLE)
    *number = text ? dapple_choice_find (row->choices, text) : whole;
  g_free (text);

  return NULL;
}

void
dapple_config_set_value (GimpProcedureConfig  *config,
                         const DappleArgument *row,
                         gdouble               number,
                         const gchar          *text)
{
  if (row->kind == DAPPLE_KIND_TEXT)
    g_object_set (config, row->name, text, NULL);
  else if (row->kind == DAPPLE_KIND_CHOICE)
    g_object_set (config, row->name, row->choices[(gint) number].name, NULL);
  else if (row->kind == DAPPLE_KIND_DOUBLE)
    g_object_set (config, row->name, number, NULL);
  else
    g_object_set (config, row->name, (gint) number, NULL);
}

void
dapple_arguments_init_from_config (const DappleArgument *table,
                                   gpointer              values,
                                   GimpProcedureConfig  *config)
{
  for (const DappleArgument *row = table; row->name; row++)
    if (row->kind != DAPPLE_KIND_DRAWABLE)
      {
        gdouble number = 0;
        gchar  *text = dapple_config_get_value (config, row, &number);

        if (text)
          G_STRUCT_MEMBER (gchar *, values, row->offset) = text;
        else
          dapple_argument_set_number (row, values, number);
      }
}

void
dapple_settings_init_from_config (DappleSettings      *settings,
                                  GimpProcedureConfig *config)
{
  dapple_arguments_init_from_config (dapple_settings_table, settings, config);
}

void
dapple_settings_write_to_config (const DappleSettings *settings,
                                 GimpProcedureConfig  *config)
{
  g_object_freeze_notify (G_OBJECT (config));

  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->kind == DAPPLE_KIND_TEXT)
      dapple_config_set_value (config, row, 0,
                               dapple_argument_get_text (row, settings));
    else
      dapple_config_set_value (
          config, row, dapple_argument_get_number (row, settings), NULL);

  g_object_thaw_notify (G_OBJECT (config));
}

void
dapple_job_options_init_from_config (DappleJobOptions    *options,
                                     GimpProcedureConfig *config)
{
  *options = (DappleJobOptions) { 0 };
  if (! config || ! dapple_config_find_argument (config, "width"))
    {
      dapple_arguments_init (dapple_size_table, &options->size);
      dapple_arguments_init (dapple_machine_table, &options->machine);
      return;
    }

  dapple_arguments_init_from_config (dapple_size_table, &options->size, config);
  dapple_arguments_init_from_config (dapple_machine_table, &options->machine,
                                     config);
}
