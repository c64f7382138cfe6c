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
look_up (GimpProcedureConfig *config,
         DapplePalette       *palette,
         gchar              **name,
         GError             **error)
{
  g_autofree gchar *text = NULL;

  g_object_get (config, "palette", &text, NULL);

  return dapple_lookup_named_palette (text ? text : "", palette, name, error);
}

static GimpValueArray *
list_colors (GimpProcedure       *procedure,
             GimpProcedureConfig *config,
             gpointer data        G_GNUC_UNUSED)
{
  GError         *error = NULL;
  DapplePalette   palette;
  gboolean        is_found = look_up (config, &palette, NULL, &error);
  GimpValueArray *values = dapple_procedure_finish (procedure, error);

  if (is_found)
    GIMP_VALUES_TAKE_STRING (values, 1, dapple_palette_to_hex (&palette));

  return values;
}

static GimpValueArray *
import (GimpProcedure       *procedure,
        GimpProcedureConfig *config,
        gpointer data        G_GNUC_UNUSED)
{
  g_autofree gchar *name = NULL;
  g_autofree gchar *own_name = NULL;
  GError           *error = NULL;
  GimpPalette      *imported = NULL;
  DapplePalette     palette;
  GimpValueArray   *values;

  g_object_get (config, "name", &name, NULL);
  if (look_up (config, &palette, &own_name, &error))
    imported = dapple_palette_save_to_gimp (&palette,
                                            name && *g_strstrip (name) ? name :
                                            own_name ? own_name :
                                                       _("Untitled"),
                                            &error);

  values = dapple_procedure_finish (procedure, error);
  if (imported)
    g_value_set_object (gimp_value_array_index (values, 1), imported);

  return values;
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
