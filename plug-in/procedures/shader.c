/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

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

static void
add_arguments (GimpProcedure *procedure)
{
  /* Only so that a look for a machine is refused, and not exported without it.
   */
  dapple_procedure_add_argument (
      procedure, dapple_arguments_find (dapple_machine_table, "machine"));
}

const DappleProcedure dapple_shader_procedure = {
  .name = "plug-in-dapple-shader",
  .run = run,
  .sensitivity = DAPPLE_FOR_NO_IMAGE,
  .blurb = N_("Export a look as a shader"),
  .help = N_(
      "Writes a shader and its tables, with which a running game shows the pixels that a batch gives. “auto” goes by the palette. What no shader can do is an error, and then nothing is written."),
  .tables = { dapple_settings_table, dapple_look_arguments,
              dapple_shader_table },
  .add_arguments = add_arguments,
};
