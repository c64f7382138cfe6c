/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-palette-import */

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "lookup/gimp-palette.h"
#include "lookup/lookup.h"
#include "procedures/palette/common.h"
#include "procedures/procedure.h"

typedef struct
{
  gchar *name;
} Options;

static const DappleArgument arguments[] = {
  {
      .name = "name",
      .label = N_("Name"),
      .help = N_("What to call the new palette. If "
                 "this is empty, it keeps the name it "
                 "has."),
      DAPPLE_TEXT (Options, name, ""),
  },
  { 0 },
};

static gchar *
choose_name (GimpProcedureConfig *config)
{
  g_autofree gchar *text = NULL;
  gchar            *name;
  Options           options;

  dapple_arguments_init_from_config (arguments, &options, config);
  if (*g_strstrip (options.name))
    return options.name;

  dapple_arguments_clear (arguments, &options);
  g_object_get (config, "palette", &text, NULL);
  name = dapple_lookup_palette_name (text);

  return name ? name : g_strdup (_("Untitled"));
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  g_autofree gchar *name = NULL;
  GError           *error = NULL;
  DapplePalette     palette;
  GimpPalette      *imported;
  GimpValueArray   *values;

  if (! dapple_config_get_palette (config, &palette, &error))
    return dapple_procedure_finish (procedure, error);

  name = choose_name (config);
  imported = dapple_palette_save_to_gimp (&palette, name, &error);
  values = dapple_procedure_finish (procedure, error);
  if (imported)
    g_value_set_object (gimp_value_array_index (values, 1), imported);

  return values;
}

GimpProcedure *
dapple_create_palette_import (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_procedure_new (plug_in, name, run);

  dapple_procedure_describe (procedure, _("Add a palette to GIMP’s own"),
                             _("Returns a new GIMP palette. If its name is "
                               "taken, GIMP adds a number."));
  dapple_procedure_add_palette (procedure);
  dapple_procedure_add_arguments (procedure, arguments, NULL);
  gimp_procedure_add_palette_return_value (procedure, "palette", _("Palette"),
                                           _("The new GIMP palette"),
                                           G_PARAM_READWRITE);

  return procedure;
}
