/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/call.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* Too little to change a float, as which numbers are used. */
#define NUDGE 1e-10

#define FLAGS G_PARAM_READWRITE

/* GIMP has a twin of each function for the arguments that scripts do not see.
 */
#define ADD(type, ...)                                                         \
  (row->flags & DAPPLE_DIALOG_ONLY ?                                           \
       gimp_procedure_add_##type##_aux_argument :                              \
       gimp_procedure_add_##type##_argument) (                                 \
      procedure, row->name, _(row->label), help, __VA_ARGS__)

static gchar *
list_choices (const DappleChoice *choices)
{
  GString *names = g_string_new (NULL);

  for (; choices->name; choices++)
    g_string_append_printf (names, "%s%s", names->len ? ", " : "",
                            choices->name);

  return g_string_free (names, FALSE);
}

/* The Procedure Browser cannot see these in the published argument. */
static gchar *
describe (const DappleArgument *row)
{
  g_autofree gchar *choices = NULL;

  switch (row->kind)
    {
    case DAPPLE_KIND_TEXT:
      return g_strdup_printf ("%s [= \"%s\"]", _(row->help),
                              row->initial_text);
    case DAPPLE_KIND_CHOICE:
      choices = list_choices (row->choices);
      return g_strdup_printf ("%s [%s = \"%s\"]", _(row->help), choices,
                              row->choices[(gint) row->initial].name);
    case DAPPLE_KIND_INT:
      return g_strdup_printf ("%s [%.0f..%.0f = %.0f]", _(row->help),
                              row->minimum, row->maximum, row->initial);
    default:
      return g_strdup (_(row->help));
    }
}

void
dapple_procedure_add_argument (GimpProcedure        *procedure,
                               const DappleArgument *row)
{
  g_autofree gchar *help = describe (row);
  g_autofree gchar *key = g_strconcat ("dapple-row-", row->name, NULL);

  g_object_set_data_full (G_OBJECT (procedure), key,
                          g_memdup2 (row, sizeof *row), g_free);

  switch (row->kind)
    {
    case DAPPLE_KIND_TEXT:
    case DAPPLE_KIND_CHOICE:
      ADD (string, NULL, FLAGS);
      break;
    case DAPPLE_KIND_BOOLEAN:
      ADD (boolean, row->initial != 0, FLAGS);
      break;
    case DAPPLE_KIND_INT:
      ADD (int, G_MININT, G_MAXINT, G_MININT, FLAGS);
      break;
    case DAPPLE_KIND_DOUBLE:
      ADD (double, row->minimum, row->maximum,
           row->initial + (row->initial < row->maximum ? NUDGE : -NUDGE),
           FLAGS);
      break;
    case DAPPLE_KIND_DRAWABLE:
      ADD (drawable, TRUE, FLAGS | GIMP_PARAM_DONT_SERIALIZE);
      break;
    }
}

void
dapple_procedure_add_arguments (GimpProcedure               *procedure,
                                const DappleArgument *const *tables)
{
  for (DappleRevision revision = 0; revision < DAPPLE_N_REVISIONS; revision++)
    for (gsize i = 0; tables[i]; i++)
      for (const DappleArgument *row = tables[i]; row->name; row++)
        if (row->revision == revision)
          dapple_procedure_add_argument (procedure, row);
}

const DappleArgument *
dapple_config_find_argument (GimpProcedureConfig *config, const gchar *name)
{
  g_autofree gchar *key = g_strconcat ("dapple-row-", name, NULL);

  return g_object_get_data (
      G_OBJECT (gimp_procedure_config_get_procedure (config)), key);
}

static GParamSpec *
new_choice (const DappleArgument *row)
{
  GimpChoice *choice = gimp_choice_new ();

  for (gint i = 0; row->choices[i].name; i++)
    gimp_choice_add (choice, row->choices[i].name, i, _(row->choices[i].label),
                     NULL);

  return gimp_param_spec_choice (row->name, _(row->label), _(row->help),
                                 choice, row->choices[(gint) row->initial].name,
                                 FLAGS);
}

static GParamSpec *
get_true_spec (const DappleArgument *row, GParamSpec *published)
{
  switch (row ? row->kind : DAPPLE_KIND_DRAWABLE)
    {
    case DAPPLE_KIND_TEXT:
      return g_param_spec_string (row->name, _(row->label), _(row->help),
                                  row->initial_text, FLAGS);
    case DAPPLE_KIND_CHOICE:
      return new_choice (row);
    case DAPPLE_KIND_INT:
      return g_param_spec_int (row->name, _(row->label), _(row->help),
                               (gint) row->minimum, (gint) row->maximum,
                               (gint) row->initial, FLAGS);
    case DAPPLE_KIND_DOUBLE:
      return g_param_spec_double (row->name, _(row->label), _(row->help),
                                  row->minimum, row->maximum, row->initial,
                                  FLAGS);
    case DAPPLE_KIND_BOOLEAN:
      return g_param_spec_boolean (row->name, _(row->label), _(row->help),
                                   row->initial != 0, FLAGS);

    default:
      return published;
    }
}

/* The first is the procedure itself. Free the array with g_free(). */
static GParamSpec **
list_specs (GimpProcedureConfig *config, guint *count)
{
  return g_object_class_list_properties (G_OBJECT_GET_CLASS (config), count);
}

static GType
register_config (GimpProcedureConfig *call)
{
  guint                   count;
  g_autofree GParamSpec **specs = list_specs (call, &count);

  for (guint i = 1; i < count; i++)
    specs[i] = get_true_spec (
        dapple_config_find_argument (call, specs[i]->name), specs[i]);

  return gimp_config_type_register (GIMP_TYPE_PROCEDURE_CONFIG, "DappleConfig",
                                    specs + 1, (gint) count - 1);
}

GimpProcedureConfig *
dapple_config_new (GimpProcedureConfig *call)
{
  /* A process runs only one procedure. */
  static GType type;

  if (! type)
    type = register_config (call);

  return g_object_new (type, "procedure",
                       gimp_procedure_config_get_procedure (call), NULL);
}

GType
dapple_config_type_register (const gchar *name, const DappleArgument *table)
{
  g_autoptr (GPtrArray) specs = g_ptr_array_new ();

  for (; table->name; table++)
    g_ptr_array_add (specs, get_true_spec (table, NULL));

  return gimp_config_type_register (
      G_TYPE_OBJECT, name, (GParamSpec **) specs->pdata, (gint) specs->len);
}

static gboolean
check_choice (const DappleArgument *row, GValue *value, GError **error)
{
  gdouble number;

  if (! dapple_argument_parse_number (row, g_value_get_string (value), &number,
                                      error))
    return FALSE;

  g_value_set_string (value, row->choices[(gint) number].name);

  return TRUE;
}

static gboolean
check_value (const DappleArgument *row, GValue *value, GError **error)
{
  if (row && row->kind == DAPPLE_KIND_CHOICE)
    return check_choice (row, value, error);

  return ! row || row->kind != DAPPLE_KIND_INT ||
         (g_value_get_int (value) >= row->minimum &&
          g_value_get_int (value) <= row->maximum) ||
         dapple_fail_at (error, row->name, DAPPLE_ERROR_INVALID,
                         _("“%s” is %d. Give it a value from %.0f to %.0f."),
                         row->name, g_value_get_int (value), row->minimum,
                         row->maximum);
}

gboolean
dapple_config_take_call (GimpProcedureConfig *config,
                         GimpProcedureConfig *call,
                         GimpRunMode          run_mode,
                         GError             **error)
{
  gboolean                is_strict = run_mode == GIMP_RUN_NONINTERACTIVE;
  guint                   count;
  g_autofree GParamSpec **specs = list_specs (call, &count);

  for (guint i = 1; i < count; i++)
    {
      const DappleArgument *row = dapple_config_find_argument (call,
                                                               specs[i]->name);
      g_auto (GValue)       value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (call), specs[i]->name, &value);
      if (row && g_param_value_defaults (specs[i], &value))
        continue;

      if (check_value (row, &value, is_strict ? error : NULL))
        g_object_set_property (G_OBJECT (config), specs[i]->name, &value);
      else if (is_strict)
        return FALSE;
    }

  return TRUE;
}

void
dapple_config_remember (GimpProcedureConfig *config, GimpProcedureConfig *call)
{
  guint                   count;
  g_autofree GParamSpec **specs = list_specs (call, &count);

  for (guint i = 1; i < count; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      if (! dapple_config_find_argument (call, specs[i]->name) ||
          specs[i]->flags & GIMP_PARAM_DONT_SERIALIZE)
        continue;

      g_object_get_property (G_OBJECT (config), specs[i]->name, &value);
      g_object_set_property (G_OBJECT (call), specs[i]->name, &value);
    }
}

gchar *
dapple_config_get_text (gpointer config, const gchar *name)
{
  gchar *text = NULL;

  g_object_get (config, name, &text, NULL);
  return text ? text : g_strdup ("");
}
