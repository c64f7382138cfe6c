/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-palette-extract */

#include "lookup/extract.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/palette/folder.h"
#include "procedures/procedure.h"

typedef struct
{
  gint         count;
  DappleMethod method;
  gchar       *keep;
  gchar       *from;
  gboolean     selection;
  gchar       *input;
  gboolean     recursive;
} Options;

static const DappleChoice methods[] = {
  { "average", N_("Average colours") },
  { "dither", N_("Colours that mix well") },
  { NULL, NULL },
};

static const DappleArgument arguments[] = {
  {
      .name = "count",
      .label = N_("Colours"),
      .help = N_("The most colours to return"),
      DAPPLE_NUMBER (Options, count, INT, 1, DAPPLE_MAX_COLORS, 16),
  },
  {
      .name = "method",
      .label = N_("Method"),
      .help = N_("Average suits flat art. Dither chooses colours for how they "
                 "mix, and suits photographs."),
      .revision = DAPPLE_REVISION_0_2,
      DAPPLE_CHOICE (Options, method, methods, DAPPLE_METHOD_AVERAGE),
  },
  {
      .name = "keep",
      .label = N_("Keep"),
      .help = N_("Hex colours that are always among the result"),
      .revision = DAPPLE_REVISION_0_2,
      DAPPLE_TEXT (Options, keep, ""),
  },
  {
      .name = "from",
      .label = N_("From"),
      .help = N_("A palette to choose from, or empty for any colours"),
      .revision = DAPPLE_REVISION_0_2,
      DAPPLE_TEXT (Options, from, ""),
  },
  {
      .name = "selection",
      .label = N_("Selection only"),
      .help = N_("Take only the selected pixels, if there is a selection"),
      .revision = DAPPLE_REVISION_0_2,
      DAPPLE_BOOLEAN (Options, selection, FALSE),
  },
  {
      .name = "input",
      .label = N_("Input"),
      .help = N_("A file, a folder or a glob, in place of the layers"),
      .revision = DAPPLE_REVISION_0_3,
      DAPPLE_TEXT (Options, input, ""),
  },
  {
      .name = "recursive",
      .label = N_("Subfolders"),
      .help = N_("Take the pictures in the input’s subfolders too"),
      .revision = DAPPLE_REVISION_0_3,
      DAPPLE_BOOLEAN (Options, recursive, FALSE),
  },
  { 0 },
};

static gboolean
extract_from_files (const Options              *options,
                    const DapplePaletteRequest *request,
                    DapplePalette              *palette,
                    GError                    **error)
{
  g_autoptr (GeglBuffer) sample = NULL;
  g_autofree gchar      *warnings = NULL;

  if (! dapple_palette_request_check (request, error) ||
      ! (sample = dapple_folder_sample_colors (
             options->input, options->recursive, &warnings, error)))
    return FALSE;

  dapple_warn_script (GIMP_RUN_NONINTERACTIVE, warnings);

  return dapple_palette_extract_from_buffer (palette, sample, request, error);
}

static gboolean
extract (Options       *options,
         GimpDrawable **drawables,
         DapplePalette *palette,
         GError       **error)
{
  DapplePaletteRequest request = { .count = options->count,
                                   .method = options->method };

  if (*g_strstrip (options->keep) &&
      ! dapple_palette_parse_hex (&request.keep, options->keep, error))
    return dapple_blame (error, "keep");

  if (*g_strstrip (options->from) &&
      ! dapple_lookup_palette (options->from, &request.from, error))
    return dapple_blame (error, "from");

  for (gsize i = 0; drawables && drawables[i]; i++)
    if (! GIMP_IS_DRAWABLE (drawables[i]))
      return dapple_fail (
          error, DAPPLE_ERROR_INVALID,
          _("“drawables” can only have layers, masks and channels."));

  if ((drawables && drawables[0]) == (*options->input != '\0'))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("Give either “drawables” or “input”."));

  if (*options->input)
    return extract_from_files (options, &request, palette, error);

  return dapple_palette_extract_as_asked (palette, drawables, &request,
                                          options->selection, error);
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  g_autofree GimpDrawable **drawables = NULL;
  GError                   *error = NULL;
  DapplePalette             palette;
  Options                   options;
  GimpValueArray           *values;
  gboolean                  is_done;

  g_object_get (config, "drawables", &drawables, NULL);
  dapple_arguments_init_from_config (arguments, &options, config);

  is_done = extract (&options, drawables, &palette, &error);
  dapple_arguments_clear (arguments, &options);
  values = dapple_procedure_finish (procedure, error);
  if (is_done)
    GIMP_VALUES_TAKE_STRING (values, 1, dapple_palette_to_hex (&palette));

  return values;
}

/* It is no GimpImageProcedure, which would put a run mode first. */
GimpProcedure *
dapple_create_palette_extract (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_procedure_new (plug_in, name, run);

  dapple_procedure_describe (
      procedure, _("Take a palette from a picture"),
      _("Returns the colours of the visible pixels of layers or of files, dark to light. If there are too many, they are reduced, to 256 at most."));
  gimp_procedure_add_image_argument (procedure, "image", _("Image"),
                                     _("The image, which is not changed"),
                                     TRUE, G_PARAM_READWRITE);

  /* GIMP would refuse an empty array, and GObject warn of it. */
  gimp_procedure_add_core_object_array_argument (
      procedure, "drawables", _("Layers"), _("Where the colours come from"),
      GIMP_TYPE_DRAWABLE,
      G_PARAM_READWRITE | GIMP_PARAM_NO_VALIDATE | G_PARAM_LAX_VALIDATION);
  dapple_procedure_add_arguments (procedure, arguments, NULL);
  gimp_procedure_add_string_return_value (
      procedure, "colors", _("Colours"),
      _("Hex colours with spaces between them"), NULL, G_PARAM_READWRITE);

  return procedure;
}
