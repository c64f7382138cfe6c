/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-palette-extract */

#include "lookup/extract.h"

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "procedures/palette/common.h"
#include "procedures/procedure.h"

typedef struct
{
  gint count;
} Options;

static const DappleArgument arguments[] = {
  {
      .name = "count",
      .label = N_("Colours"),
      .help = N_("The most colours to return"),
      DAPPLE_NUMBER (Options, count, INT, 1, DAPPLE_MAX_COLORS, 16),
  },
  { 0 },
};

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  g_autofree GimpDrawable **drawables = NULL;
  GError                   *error = NULL;
  DapplePalette             palette;
  Options                   options;

  g_object_get (config, "drawables", &drawables, NULL);
  dapple_arguments_init_from_config (arguments, &options, config);

  if (! dapple_palette_extract (&palette, drawables, options.count, &error))
    return dapple_procedure_finish (procedure, error);

  return dapple_procedure_return_colors (procedure, &palette);
}

/* It is no GimpImageProcedure, which would put a run mode first. */
GimpProcedure *
dapple_create_palette_extract (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = gimp_procedure_new (
      plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  dapple_procedure_describe (procedure, _("Take a palette from a picture"),
                             _("Returns the colours of the layers’ visible "
                               "pixels, dark to light. If there are too many, "
                               "they are reduced, to 256 at most."));
  gimp_procedure_add_image_argument (procedure, "image", _("Image"),
                                     _("The image, which is not changed"),
                                     FALSE, G_PARAM_READWRITE);
  gimp_procedure_add_core_object_array_argument (
      procedure, "drawables", _("Layers"), _("Where the colours come from"),
      GIMP_TYPE_DRAWABLE, G_PARAM_READWRITE);
  dapple_procedure_add_arguments (procedure, arguments, NULL);
  dapple_procedure_add_colors_result (procedure);

  return procedure;
}
