/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/common.h"

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"

void
dapple_procedure_add_palette (GimpProcedure *procedure)
{
  dapple_procedure_add_argument (procedure, dapple_setting_find ("palette"));
}

gboolean
dapple_config_get_palette (GimpProcedureConfig *config,
                           DapplePalette       *palette,
                           GError             **error)
{
  g_autofree gchar *text = NULL;

  g_object_get (config, "palette", &text, NULL);

  return dapple_lookup_palette (text ? text : "", palette, error);
}

void
dapple_procedure_add_colors_result (GimpProcedure *procedure)
{
  gimp_procedure_add_string_return_value (
      procedure, "colors", _("Colours"),
      _("Hex colours with spaces between them"), NULL, G_PARAM_READWRITE);
}

GimpValueArray *
dapple_procedure_return_colors (GimpProcedure       *procedure,
                                const DapplePalette *palette)
{
  GimpValueArray *values = dapple_procedure_finish (procedure, NULL);

  GIMP_VALUES_TAKE_STRING (values, 1, dapple_palette_to_hex (palette));

  return values;
}
