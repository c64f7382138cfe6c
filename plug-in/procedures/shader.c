/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-shader */

#include <glib/gi18n-lib.h>

#include "core/applies.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"
#include "shader/export.h"
#include "shader/refusals.h"

static gboolean
run (const DappleCall *call, GError **error)
{
  g_auto (DappleSettings)      settings = { 0 };
  g_auto (DappleResources)     resources = { 0 };
  g_auto (DappleShaderOptions) options = { 0 };
  g_autoptr (DappleJob)        job = NULL;
  g_autofree gchar            *names = NULL;
  g_autofree gchar            *warnings = NULL;
  gint machine = gimp_procedure_config_get_choice_id (call->config, "machine");

  dapple_settings_init_from_config (&settings, call->config);
  dapple_arguments_init_from_config (dapple_shader_table, &options,
                                     call->config);

  if (! dapple_shader_check_settings (&settings, machine != DAPPLE_MACHINE_NONE,
                                      error) ||
      ! dapple_lookup_resources (&settings, &resources, error) ||
      ! (job = dapple_job_new (&settings, &resources, NULL, error)))
    return FALSE;

  settings.mapping =
      dapple_plan_get_settings (dapple_job_get_plan (job))->mapping;
  warnings = dapple_list_ignored (&settings, &resources.palette,
                                  dapple_job_get_options (job));
  dapple_warn_script (GIMP_RUN_NONINTERACTIVE, warnings);

  names = dapple_shader_export (&settings, &resources, &options, error);

  return names != NULL;
}

GimpProcedure *
dapple_create_shader (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_procedure_new (plug_in, name, run);

  gimp_procedure_add_enum_argument (procedure, "run-mode", "Run mode",
                                    "The run mode", GIMP_TYPE_RUN_MODE,
                                    GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);

  dapple_procedure_describe (
      procedure, _("Export a look as a shader"),
      _("Writes a shader and its tables, with which a running game shows the pixels that a batch gives. “auto” goes by the palette. What no shader can do is an error, and then nothing is written."));
  dapple_procedure_add_arguments (procedure, dapple_settings_table,
                                  dapple_look_arguments, dapple_shader_table,
                                  NULL);

  /* Only so that a look for a machine is refused, and not exported without it.
   */
  dapple_procedure_add_argument (
      procedure, dapple_arguments_find (dapple_machine_table, "machine"));

  return procedure;
}
