/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/arguments.h"

#include <glib/gi18n-lib.h>

/* GIMP has a twin of each function for the arguments that scripts do not see.
 */
#define ADD(type, ...)                                                         \
  (argument->flags & DAPPLE_DIALOG_ONLY ?                                      \
       gimp_procedure_add_##type##_aux_argument :                              \
       gimp_procedure_add_##type##_argument) (procedure, argument->name,       \
                                              _(argument->label),             \
                                              _(argument->help), __VA_ARGS__)

static GimpChoice *
new_choice (const DappleChoice *choices)
{
  GimpChoice *choice = gimp_choice_new ();

  for (gint i = 0; choices[i].name; i++)
    gimp_choice_add (choice, choices[i].name, i, _(choices[i].label), NULL);

  return choice;
}

void
dapple_procedure_add_argument (GimpProcedure        *procedure,
                               const DappleArgument *argument)
{
  switch (argument->kind)
    {
    case DAPPLE_KIND_TEXT:
      ADD (string, argument->initial_text, G_PARAM_READWRITE);
      break;
    case DAPPLE_KIND_CHOICE:
      ADD (choice, new_choice (argument->choices),
           argument->choices[(gint) argument->initial].name, G_PARAM_READWRITE);
      break;
    case DAPPLE_KIND_BOOLEAN:
      ADD (boolean, argument->initial != 0, G_PARAM_READWRITE);
      break;
    case DAPPLE_KIND_INT:
      ADD (int, (gint) argument->minimum, (gint) argument->maximum,
           (gint) argument->initial, G_PARAM_READWRITE);
      break;
    case DAPPLE_KIND_DOUBLE:
      ADD (double, argument->minimum, argument->maximum, argument->initial,
           G_PARAM_READWRITE);
      break;
    case DAPPLE_KIND_DRAWABLE:
      ADD (drawable, TRUE, G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
      break;
    }
}

void
dapple_procedure_add_arguments (GimpProcedure *procedure, ...)
{
  for (DappleRevision revision = 0; revision < DAPPLE_N_REVISIONS; revision++)
    {
      const DappleArgument *row;
      va_list               tables;

      va_start (tables, procedure);
      while ((row = va_arg (tables, const DappleArgument *)))
        for (; row->name; row++)
          if (row->revision == revision)
            dapple_procedure_add_argument (procedure, row);
      va_end (tables);
    }
}

void
dapple_procedure_add_dialog_arguments (GimpProcedure        *procedure,
                                       const DappleArgument *table)
{
  for (; table->name; table++)
    {
      DappleArgument row = *table;

      row.flags |= DAPPLE_DIALOG_ONLY;
      dapple_procedure_add_argument (procedure, &row);
    }
}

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
