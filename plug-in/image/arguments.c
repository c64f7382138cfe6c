/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/arguments.h"

void
dapple_arguments_init_from_config (const DappleArgument *table,
                                   gpointer              values,
                                   GimpProcedureConfig  *config)
{
  dapple_arguments_init (table, values);

  for (const DappleArgument *row = table; row->name; row++)
    {
      g_autofree gchar *text = NULL;

      if (row->kind == DAPPLE_KIND_TEXT || row->kind == DAPPLE_KIND_CHOICE)
        g_object_get (config, row->name, &text, NULL);
      else if (row->kind != DAPPLE_KIND_DRAWABLE)
        g_object_get (config, row->name,
                      G_STRUCT_MEMBER_P (values, row->offset), NULL);

      if (row->kind == DAPPLE_KIND_TEXT)
        dapple_argument_set_text (row, values, text);
      else if (row->kind == DAPPLE_KIND_CHOICE)
        dapple_argument_set_number (row, values,
                                    dapple_choice_find (row->choices, text));
    }
}

void
dapple_arguments_write_to_config (const DappleArgument *table,
                                  gconstpointer         values,
                                  GimpProcedureConfig  *config)
{
  g_object_freeze_notify (G_OBJECT (config));

  for (const DappleArgument *row = table; row->name; row++)
    if (row->kind == DAPPLE_KIND_TEXT)
      g_object_set (config, row->name, dapple_argument_get_text (row, values),
                    NULL);
    else if (row->kind == DAPPLE_KIND_CHOICE)
      g_object_set (
          config, row->name,
          row->choices[(gint) dapple_argument_get_number (row, values)].name,
          NULL);
    else if (row->kind == DAPPLE_KIND_DOUBLE)
      g_object_set (config, row->name, dapple_argument_get_number (row, values),
                    NULL);
    else if (row->kind != DAPPLE_KIND_DRAWABLE)
      g_object_set (config, row->name,
                    (gint) dapple_argument_get_number (row, values), NULL);

  g_object_thaw_notify (G_OBJECT (config));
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
  dapple_arguments_write_to_config (dapple_settings_table, settings, config);
}

void
dapple_job_options_init_from_config (DappleJobOptions    *options,
                                     GimpProcedureConfig *config)
{
  *options = (DappleJobOptions) { 0 };
  dapple_arguments_init_from_config (dapple_size_table, &options->size, config);
  dapple_arguments_init_from_config (dapple_machine_table, &options->machine,
                                     config);
}
