/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-palette-colors and plug-in-dapple-palette-import */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "lookup/gimp-palette.h"
#include "lookup/lookup.h"
#include "procedures/procedure.h"

static const DappleArgument name_argument = {
  .name = "name",
  .label = N_("Name"),
  .help = N_(
      "What to call the new palette. If this is empty, it keeps the name it has."),
  .kind = DAPPLE_KIND_TEXT,
  .initial_text = "",
};

static gboolean
list_colors (const DappleCall *call, GError **error)
{
  g_autofree gchar *text = dapple_config_get_text (call->config, "palette");
  DapplePalette     palette;

  if (! dapple_lookup_palette (text, &palette, error))
    return FALSE;

  g_value_take_string (call->result, dapple_palette_to_hex (&palette));
  return TRUE;
}

static gboolean
import (const DappleCall *call, GError **error)
{
  g_autofree gchar *text = dapple_config_get_text (call->config, "palette");
  g_autofree gchar *name = dapple_config_get_text (call->config, "name");
  g_autofree gchar *own_name = NULL;
  GimpPalette      *imported = NULL;
  DapplePalette     palette;

  if (dapple_lookup_named_palette (text, &palette, &own_name, error))
    imported = dapple_palette_save_to_gimp (&palette,
                                            *g_strstrip (name) ? name :
                                            own_name           ? own_name :
                                                                 _("Untitled"),
                                            error);

  g_value_set_object (call->result, imported);
  return imported != NULL;
}

GimpProcedure *
dapple_create_palette_colors (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_procedure_new (plug_in, name, list_colors);

  dapple_procedure_describe (procedure, _("List the colours of a palette"),
                             _("Returns the colours in the palette’s own "
                               "order, with its repeats."));
  dapple_procedure_add_argument (procedure, dapple_setting_find ("palette"));
  gimp_procedure_add_string_return_value (
      procedure, "colors", _("Colours"),
      _("Hex colours with spaces between them"), NULL, G_PARAM_READWRITE);

  return procedure;
}

GimpProcedure *
dapple_create_palette_import (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_procedure_new (plug_in, name, import);

  dapple_procedure_describe (procedure, _("Add a palette to GIMP’s own"),
                             _("Returns a new GIMP palette. If its name is "
                               "taken, GIMP adds a number."));
  dapple_procedure_add_argument (procedure, dapple_setting_find ("palette"));
  dapple_procedure_add_argument (procedure, &name_argument);
  gimp_procedure_add_palette_return_value (procedure, "palette", _("Palette"),
                                           _("The new GIMP palette"),
                                           G_PARAM_READWRITE);

  return procedure;
}
