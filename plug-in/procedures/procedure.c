/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/procedure.h"

#include <glib/gi18n-lib.h>

#include "image/call.h"
#include "lookup/lookup.h"
#include "lookup/migrate.h"
#include "operation/names.h"

#define AUTHORS "The Dapple project"

static void
warn_of_palette (GimpProcedureConfig *config,
                 GimpRunMode          run_mode,
                 const gchar         *name)
{
  g_autofree gchar *text = NULL;
  g_autofree gchar *warning = NULL;

  if (run_mode == GIMP_RUN_NONINTERACTIVE &&
      dapple_config_find_argument (config, name))
    g_object_get (config, name, &text, NULL);

  warning = text ? dapple_lookup_palette_warning (text) : NULL;
  dapple_warn_script (run_mode, warning);
}

static GimpProcedureConfig *
begin (GimpProcedureConfig *call, GimpRunMode run_mode, GError **error)
{
  GimpProcedureConfig *config;

  dapple_migrate_stored (call, run_mode);
  config = dapple_config_new_for_call (call, run_mode, error);
  if (! config)
    return NULL;

  warn_of_palette (config, run_mode, "palette");
  warn_of_palette (config, run_mode, "source-palette");

  return config;
}

static GimpValueArray *
run_plainly (GimpProcedure *procedure, GimpProcedureConfig *call, gpointer run)
{
  g_autoptr (GimpProcedureConfig) config = NULL;
  GimpRunMode                     run_mode = GIMP_RUN_NONINTERACTIVE;
  GError                         *error = NULL;
  GimpValueArray                 *values;

  if (gimp_procedure_find_argument (procedure, "run-mode"))
    g_object_get (call, "run-mode", &run_mode, NULL);

  config = begin (call, run_mode, &error);
  if (! config)
    return dapple_procedure_finish (procedure, error);

  values = ((GimpRunFunc) run) (procedure, config, NULL);
  dapple_config_remember (config, call);

  return values;
}

static GimpValueArray *
run_on_image (GimpProcedure       *procedure,
              GimpRunMode          run_mode,
              GimpImage           *image,
              GimpDrawable       **drawables,
              GimpProcedureConfig *call,
              gpointer             run)
{
  GError                         *error = NULL;
  g_autoptr (GimpProcedureConfig) config = begin (call, run_mode, &error);
  GimpValueArray                 *values;

  if (! config)
    return dapple_procedure_finish (procedure, error);

  values = ((GimpRunImageFunc) run) (procedure, run_mode, image, drawables,
                                     config, NULL);
  dapple_config_remember (config, call);

  return values;
}

GimpProcedure *
dapple_procedure_new (GimpPlugIn *plug_in, const gchar *name, GimpRunFunc run)
{
  return gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                             run_plainly, (gpointer) run, NULL);
}

GimpProcedure *
dapple_image_procedure_new (GimpPlugIn      *plug_in,
                            const gchar     *name,
                            GimpRunImageFunc run,
                            const gchar     *menu_label,
                            gint             sensitivity)
{
  GimpProcedure *procedure =
      gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                run_on_image, (gpointer) run, NULL);

  gimp_procedure_set_image_types (procedure, "*");
  dapple_procedure_add_to_menu (procedure, menu_label, sensitivity);

  return procedure;
}

void
dapple_procedure_add_to_menu (GimpProcedure *procedure,
                              const gchar   *label,
                              gint           sensitivity)
{
  gimp_procedure_set_sensitivity_mask (procedure, sensitivity);
  if (! label)
    return;

  gimp_procedure_set_menu_label (procedure, label);
  gimp_procedure_add_menu_path (procedure, DAPPLE_MENU_PATH);
}

void
dapple_procedure_describe (GimpProcedure *procedure,
                           const gchar   *blurb,
                           const gchar   *help)
{
  /* Translators: a menu entry's tooltip, which GIMP's search for actions reads.
   */
  g_autofree gchar *tooltip = g_strdup_printf (_("%s (Dapple)"), blurb);

  gimp_procedure_set_documentation (procedure, tooltip, help,
                                    gimp_procedure_get_name (procedure));
  gimp_procedure_set_attribution (procedure, AUTHORS, AUTHORS, "2026");
}

void
dapple_warn_script (GimpRunMode run_mode, const gchar *lines)
{
  g_autofree gchar *text = g_strchomp (g_strdup (lines ? lines : ""));

  if (run_mode == GIMP_RUN_NONINTERACTIVE && *text)
    gimp_message (text);
}

void
dapple_warn_script_of_job (GimpRunMode      run_mode,
                           const DappleJob *job,
                           GimpDrawable    *guide)
{
  g_autofree gchar *lines = dapple_job_get_warnings (job);

  dapple_warn_script (run_mode, lines);
  if (guide && dapple_job_get_settings (job)->mapping != DAPPLE_MAPPING_SPRITE)
    dapple_warn_script (run_mode,
                        _("“guide” is ignored. It needs “mapping” “sprite”."));
}

GimpValueArray *
dapple_procedure_finish (GimpProcedure *procedure, GError *error)
{
  return gimp_procedure_new_return_values (
      procedure, error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_SUCCESS, error);
}

GimpValueArray *
dapple_procedure_cancel (GimpProcedure *procedure)
{
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);
}
