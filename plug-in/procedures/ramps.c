/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-ramps */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "image/guide.h"
#include "image/output.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"

static gchar *
find_ramps (GimpDrawable       **drawables,
            GimpProcedureConfig *config,
            GimpRunMode          run_mode,
            GError             **error)
{
  g_autoptr (DappleJob) asked = NULL;
  g_autoptr (DappleJob) job = NULL;
  DappleLayerReader     reader = { .guide = dapple_config_get_guide (config) };

  g_object_set (config, "mapping", "sprite", NULL);
  asked = dapple_lookup_job (config, NULL, error);
  if (! asked)
    return NULL;

  reader.settings = dapple_job_get_settings (asked);
  reader.read = dapple_output_get_reader (DAPPLE_OUTPUT_PIXELS,
                                          reader.settings);
  if (! dapple_layer_reader_check (&reader, drawables, error))
    return NULL;

  job = dapple_layer_reader_decide (&reader, drawables, asked);
  dapple_warn_script_of_job (run_mode, job, reader.guide);

  return g_strdup (dapple_job_get_settings (job)->ramps);
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage *image     G_GNUC_UNUSED,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GError         *error = NULL;
  gchar          *ramps = find_ramps (drawables, config, run_mode, &error);
  GimpValueArray *values = dapple_procedure_finish (procedure, error);

  if (ramps)
    GIMP_VALUES_TAKE_STRING (values, 1, ramps);

  return values;
}

GimpProcedure *
dapple_create_ramps (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_image_procedure_new (
      plug_in, name, run, NULL,
      GIMP_PROCEDURE_SENSITIVE_DRAWABLE | GIMP_PROCEDURE_SENSITIVE_DRAWABLES);

  dapple_procedure_describe (
      procedure, _("Find a sprite’s materials and ramps"),
      _("Returns the “ramps” that sprite mapping finds "
        "for these layers together, whatever “mapping” "
        "is. Passing it back gives the same pixels. The "
        "image is not changed."));
  dapple_procedure_add_arguments (procedure, dapple_settings_table,
                                  dapple_look_arguments, dapple_guide_arguments,
                                  NULL);
  gimp_procedure_add_string_return_value (procedure, "ramps", _("Ramps"),
                                          _("A line for each material"), NULL,
                                          G_PARAM_READWRITE);

  return procedure;
}
