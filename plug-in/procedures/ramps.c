/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-ramps */

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/analyse.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"

static gchar *
find_ramps (GimpDrawable       **drawables,
            GimpProcedureConfig *config,
            GError             **error)
{
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };
  g_autoptr (DappleJob)    given = NULL;
  g_autoptr (DappleJob)    job = NULL;

  if (! drawables || ! drawables[0])
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_REFUSED,
                   _("There is nothing to dither. Select at least one "
                     "layer."));
      return NULL;
    }

  dapple_settings_init_from_config (&settings, config);
  settings.mapping = DAPPLE_MAPPING_SPRITE;
  if (! dapple_lookup_resources (&settings, &resources, error) ||
      ! (given = dapple_job_new (&settings, &resources, NULL, error)))
    return NULL;

  job = dapple_job_decide_for_drawables (given, drawables,
                                         dapple_source_init_from_drawable);

  return g_strdup (dapple_job_get_settings (job)->ramps);
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode run_mode G_GNUC_UNUSED,
     GimpImage *image     G_GNUC_UNUSED,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GError         *error = NULL;
  gchar          *ramps = find_ramps (drawables, config, &error);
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
                                  dapple_look_arguments, NULL);
  gimp_procedure_add_string_return_value (procedure, "ramps", _("Ramps"),
                                          _("A line for each material"), NULL,
                                          G_PARAM_READWRITE);

  return procedure;
}
