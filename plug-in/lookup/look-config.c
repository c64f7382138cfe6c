/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "lookup/look-config.h"

#include <glib/gi18n-lib.h>

#include "bundled/bundled.h"
#include "core/error.h"
#include "image/apply.h"
#include "image/arguments.h"

const DappleArgument dapple_look_arguments[] = {
  {
      .name = "look",
      .label = N_("Look"),
      .help = N_(
          "A saved look’s name, a built-in one’s English name, or a look file’s path. It supplies every setting that the call leaves out."),
      .kind = DAPPLE_KIND_TEXT,
      .initial_text = "",
      .revision = DAPPLE_REVISION_0_2,
  },
  { 0 },
};

/* Some arguments are there only for the dialog. */
static gboolean
takes (GimpProcedureConfig *config, const gchar *name, GimpRunMode run_mode)
{
  const DappleArgument *row = dapple_config_find_argument (config, name);

  return row && (run_mode == GIMP_RUN_INTERACTIVE ||
                 ! (row->flags & DAPPLE_DIALOG_ONLY));
}

void
dapple_config_set_from_look (GimpProcedureConfig  *config,
                             const DappleArgument *row,
                             const DappleLook     *look)
{
  const DappleLookValue *value = dapple_look_find (look, row->name);

  if (dapple_config_find_argument (config, row->name))
    dapple_config_set_value (config, row, value ? value->number : row->initial,
                             value ? value->text : row->initial_text);
}

gchar *
dapple_look_describe_unused (const DappleLook    *look,
                             GimpProcedureConfig *config,
                             GimpRunMode          run_mode)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < look->len; i++)
    {
      const DappleLookValue *value = &g_array_index (look, DappleLookValue, i);
      g_autofree gchar *label = gimp_strip_uline (_(value->argument->label));

      if (! takes (config, value->argument->name, run_mode) &&
          ! dapple_look_value_is_default (value))
        g_string_append_printf (
            names, "%s%s", names->len ? ", " : "",
            run_mode == GIMP_RUN_INTERACTIVE ? label : value->argument->name);
    }

  return names->len ?
             g_strdup_printf (
                 _("Part of the look is left out here: %s. A new image and the batch take all of it."),
                 names->str) :
             NULL;
}

static gboolean
take_look (GimpProcedureConfig *config,
           GimpProcedureConfig *call,
           GimpRunMode          run_mode,
           GError             **error)
{
  g_autofree gchar      *name = NULL;
  g_autofree gchar      *warning = NULL;
  g_autoptr (DappleLook) look = NULL;

  if (dapple_config_find_argument (config, "look"))
    g_object_get (call, "look", &name, NULL);
  if (! name || ! *name)
    return TRUE;

  look = dapple_lookup_look (name, error);
  if (! look)
    return dapple_blame (error, "look");

  for (gsize i = 0; dapple_look_tables[i]; i++)
    for (const DappleArgument *row = dapple_look_tables[i]; row->name; row++)
      if (takes (config, row->name, run_mode))
        dapple_config_set_from_look (config, row, look);

  warning = dapple_look_describe_unused (look, config, run_mode);
  if (warning)
    gimp_message (warning);

  return TRUE;
}

GimpProcedureConfig *
dapple_config_new_for_call (GimpProcedureConfig *call,
                            GimpRunMode          run_mode,
                            GError             **error)
{
  g_autoptr (GimpProcedureConfig) config = dapple_config_new (call);

  if (! take_look (config, call, run_mode, error) ||
      ! dapple_config_take_call (config, call, run_mode, error))
    return NULL;

  /* What the dialog then sets back to its default must stay so next time. */
  if (dapple_config_find_argument (config, "look"))
    g_object_set (config, "look", "", NULL);

  return g_steal_pointer (&config);
}

/* Takes over @text. */
static void
replace_text (DappleLook *look, const gchar *name, gchar *text)
{
  DappleLookValue *value = dapple_look_find (look, name);

  if (value)
    g_set_str (&value->text, text);
  g_free (text);
}

/* Where there is a choice of outputs, only a new image has a size or a machine.
 */
static gboolean
is_in_use (GimpProcedureConfig *config, const DappleArgument *table)
{
  return table == dapple_settings_table ||
         ! dapple_config_find_argument (config, "output") ||
         gimp_procedure_config_get_choice_id (config, "output") ==
             DAPPLE_OUTPUT_NEW_IMAGE;
}

DappleLook *
dapple_look_new_from_config (GimpProcedureConfig   *config,
                             const DappleResources *resources)
{
  DappleLook            *look = dapple_look_new ();
  const DappleLookValue *pattern;

  for (gsize i = 0; dapple_look_tables[i]; i++)
    for (const DappleArgument *row = dapple_look_tables[i]; row->name; row++)
      if (dapple_config_find_argument (config, row->name) &&
          is_in_use (config, dapple_look_tables[i]))
        {
          DappleLookValue value = { .argument = row };

          value.text = dapple_config_get_value (config, row, &value.number);
          if (g_str_equal (row->name, "palette") ||
              ! dapple_look_value_is_default (&value))
            g_array_append_val (look, value);
          else
            g_free (value.text);
        }

  if (! resources)
    return look;

  if (! dapple_bundled_find (dapple_look_find (look, "palette")->text))
    replace_text (look, "palette", dapple_palette_to_hex (&resources->palette));
  replace_text (look, "source-palette",
                dapple_palette_to_hex (&resources->source_palette));

  pattern = dapple_look_find (look, "custom-pattern");
  if (pattern && gimp_procedure_config_get_choice_id (config, "pattern") !=
                     DAPPLE_PATTERN_CUSTOM)
    dapple_look_remove (look, "custom-pattern");
  else if (pattern && ! dapple_matrix_is_typed (pattern->text))
    replace_text (look, "custom-pattern",
                  dapple_matrix_to_text (resources->custom_pattern));

  return look;
}
