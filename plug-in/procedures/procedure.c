/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/procedure.h"

#include <glib/gi18n-lib.h>

#include "lookup/warn.h"
#include "operation/names.h"

#define AUTHORS "The Dapple project"

static GimpValueArray *
run_with_look (GimpProcedure       *procedure,
               GimpRunMode          run_mode,
               GimpImage           *image,
               GimpDrawable       **drawables,
               GimpProcedureConfig *config,
               gpointer             run)
{
  GError *error = NULL;

  if (gimp_procedure_find_argument (procedure, "look") &&
      ! dapple_config_take_look (config, run_mode, &error))
    return dapple_procedure_finish (procedure, error);

  if (run_mode == GIMP_RUN_NONINTERACTIVE)
    dapple_config_warn (config);

  return ((GimpRunImageFunc) run) (procedure, run_mode, image, drawables,
                                   config, NULL);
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
                                run_with_look, (gpointer) run, NULL);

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
