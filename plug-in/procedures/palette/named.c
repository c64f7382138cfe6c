/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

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

static void
add_colors_arguments (GimpProcedure *procedure)
{
  dapple_procedure_add_argument (procedure, dapple_setting_find ("palette"));
}

const DappleProcedure dapple_palette_colors_procedure = {
  .name = "plug-in-dapple-palette-colors",
  .run = list_colors,
  .blurb = N_("List the colours of a palette"),
  .help = N_("Returns the colours in the palette’s own "
             "order, with its repeats."),
  .add_arguments = add_colors_arguments,
  .result = { DAPPLE_RETURNS_STRING, "colors", N_("Colours"),
              N_("Hex colours with spaces between them") },
};

static void
add_import_arguments (GimpProcedure *procedure)
{
  dapple_procedure_add_argument (procedure, dapple_setting_find ("palette"));
  dapple_procedure_add_argument (procedure, &name_argument);
}

const DappleProcedure dapple_palette_import_procedure = {
  .name = "plug-in-dapple-palette-import",
  .run = import,
  .blurb = N_("Add a palette to GIMP’s own"),
  .help = N_("Returns a new GIMP palette. If its name is "
             "taken, GIMP adds a number."),
  .add_arguments = add_import_arguments,
  .result = { DAPPLE_RETURNS_PALETTE, "palette", N_("Palette"),
              N_("The new GIMP palette") },
};
