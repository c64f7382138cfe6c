/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-palette-colors */

#include <glib/gi18n-lib.h>

#include "procedures/palette/common.h"
#include "procedures/procedure.h"

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GError       *error = NULL;
  DapplePalette palette;

  if (! dapple_config_get_palette (config, &palette, &error))
    return dapple_procedure_finish (procedure, error);

  return dapple_procedure_return_colors (procedure, &palette);
}

GimpProcedure *
dapple_create_palette_colors (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_procedure_new (plug_in, name, run);

  dapple_procedure_describe (procedure, _("List the colours of a palette"),
                             _("Returns the colours in the palette’s own "
                               "order, with its repeats."));
  dapple_procedure_add_palette (procedure);
  dapple_procedure_add_colors_result (procedure);

  return procedure;
}
