/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "image/guide.h"
#include "image/output.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"

static gboolean
run (const DappleCall *call, GError **error)
{
  g_autoptr (DappleJob) asked = NULL;
  g_autoptr (DappleJob) job = NULL;
  DappleTarget          target = { DAPPLE_OUTPUT_PIXELS,
                                   .guide = dapple_config_get_guide (call->config) };
  DappleLayerReader     reader;

  g_object_set (call->config, "mapping", "sprite", NULL);
  asked = dapple_lookup_job (call->config, NULL, error);
  if (! asked)
    return FALSE;

  reader = dapple_target_get_reader (&target, dapple_job_get_settings (asked));
  if (! dapple_layer_reader_check (&reader, call->drawables, error))
    return FALSE;

  job = dapple_layer_reader_decide (&reader, call->drawables, asked);
  dapple_warn_script_of_job (call->run_mode, job, reader.guide);

  g_value_set_string (call->result, dapple_job_get_settings (job)->ramps);
  return TRUE;
}

const DappleProcedure dapple_ramps_procedure = {
  .name = "plug-in-dapple-ramps",
  .run = run,
  .sensitivity = DAPPLE_FOR_LAYERS,
  .blurb = N_("Find a sprite’s materials and ramps"),
  .help = N_("Returns the “ramps” that sprite mapping finds "
             "for these layers together, whatever “mapping” "
             "is. Passing it back gives the same pixels. The "
             "image is not changed."),
  .tables = { dapple_settings_table, dapple_look_arguments,
              dapple_guide_arguments },
  .result = { DAPPLE_RETURNS_STRING, "ramps", N_("Ramps"),
              N_("A line for each material") },
};
