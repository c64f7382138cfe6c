/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/extract.h"

#include <gegl.h>
#include <glib/gi18n-lib.h>

#include "batch/file-reader.h"
#include "batch/file-types.h"
#include "batch/inputs.h"
#include "core/error.h"
#include "formats/file.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/batch/open.h"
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

#define N_COLORS    (1 << 24)
#define SAMPLE_SIDE 512

/* The colours of many files, as one small picture. */

/* The @counts have an entry for every colour. */
static gboolean
count_colors (DapplePictures *pictures,
              gpointer        data,
              GError **error  G_GNUC_UNUSED)
{
  guint32 *counts = data;

  for (gint i = 0; i < pictures->set.n_layers; i++)
    {
      const DappleView  *layer = &pictures->set.layers[i];
      DappleRect         rect = layer->rect;
      g_autofree guint8 *row = g_malloc_n (rect.width, 4);

      for (gint y = rect.y; y < rect.y + rect.height; y++)
        {
          dapple_view_read_rgba8 (layer, rect.x, y, rect.width, row);
          for (gsize x = 0; x < (gsize) rect.width; x++)
            {
              guint32 *count =
                  &counts[dapple_color_pack (*(DappleColor *) (row + 4 * x))];

              *count += row[4 * x + 3] > 0 && *count < G_MAXUINT32;
            }
        }
    }

  return TRUE;
}

/* Every frame of an animation counts, but no hidden layer of a drawing. */
static DappleLayers
choose_layers (const gchar *path)
{
  const DappleFileType *type = dapple_file_type_from_name (path);
  g_autofree gchar     *extension = dapple_name_get_extension (path);

  return type && (type->stack == DAPPLE_STACK_PAGES ||
                  g_str_has_suffix (extension, "png")) ?
             DAPPLE_LAYERS_EACH :
             DAPPLE_LAYERS_FLATTEN;
}

/* If the colours are few enough for a palette, even the rarest gets a pixel. */
static GeglBuffer *
make_sample (const guint32 *counts)
{
  g_autoptr (GArray) words = g_array_new (FALSE, TRUE, sizeof (guint32));
  guint64            n_pixels = 0, n_seen = 0, n_taken = 0;
  gint               n_colors = 0, height;
  gdouble            share;
  GeglBuffer        *sample;

  for (gsize i = 0; i < N_COLORS; i++)
    {
      n_pixels += counts[i];
      n_colors += counts[i] > 0;
    }

  share = MIN (1, (gdouble) (SAMPLE_SIDE * SAMPLE_SIDE - DAPPLE_MAX_COLORS) /
                      (gdouble) MAX (n_pixels, 1));

  for (guint32 i = 0; i < N_COLORS; i++)
    if (counts[i] > 0)
      {
        guint32 word = GUINT32_TO_BE (i << 8 | 255);
        guint64 due = (guint64) ((gdouble) (n_seen += counts[i]) * share);

        for (due = MAX (due, n_taken + (n_colors <= DAPPLE_MAX_COLORS));
             n_taken < due; n_taken++)
          g_array_append_val (words, word);
      }

  height = (gint) words->len / SAMPLE_SIDE + 1;
  sample = gegl_buffer_new (GEGL_RECTANGLE (0, 0, SAMPLE_SIDE, height),
                            babl_format ("R'G'B'A u8"));
  gegl_buffer_set (sample, NULL, 0, NULL,
                   g_array_set_size (words, SAMPLE_SIDE * height)->data,
                   GEGL_AUTO_ROWSTRIDE);

  return sample;
}

/* Reads the file, folder or glob in @input one picture at a time. Each colour
 * gets its share of the result's pixels, whatever the order of the files. Those
 * that cannot be read are named in @warnings.
 */
static GeglBuffer *
sample_files (const gchar *input,
              gboolean     recursive,
              gchar      **warnings,
              GError     **error)
{
  g_autoptr (GPtrArray) inputs = dapple_inputs_find (input, recursive, "", NULL,
                                                     NULL, NULL, error);
  g_autoptr (GString)   failures = g_string_new (NULL);
  g_autofree guint32   *counts = g_new0 (guint32, N_COLORS);
  guint                 n_read = 0;

  /* GIMP's reason for not opening a file goes into the warning instead. */
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);

  for (guint i = 0; inputs && i < inputs->len; i++)
    {
      const DappleInput *file = inputs->pdata[i];
      DappleFileReader   reader = { choose_layers (file->path),
                                    dapple_open_with_gimp, NULL };
      g_autoptr (GError) cause = NULL;

      if (dapple_pictures_read (&reader, file->path, NULL, TRUE, count_colors,
                                counts, &cause))
        {
          n_read++;
          continue;
        }

      dapple_fail_in_file (&cause, file->path);
      g_string_append_printf (failures, "%s\n", cause->message);
    }

  if (inputs && n_read == 0)
    g_set_error_literal (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                         g_strchomp (failures->str));
  if (n_read == 0)
    return NULL;

  *warnings = g_strdup (failures->str);

  return make_sample (counts);
}

static gboolean
extract_from_files (const Options              *options,
                    const DapplePaletteRequest *request,
                    DapplePalette              *palette,
                    GError                    **error)
{
  g_autoptr (GeglBuffer) sample = NULL;
  g_autofree gchar      *warnings = NULL;

  if (! dapple_palette_request_check (request, error) ||
      ! (sample = sample_files (options->input, options->recursive, &warnings,
                                error)))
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

  return dapple_palette_extract (palette, drawables, &request,
                                 options->selection, error);
}

static gboolean
run (const DappleCall *call, GError **error)
{
  g_autofree GimpDrawable **drawables = NULL;
  DapplePalette             palette;
  Options                   options;
  gboolean                  is_done;

  g_object_get (call->config, "drawables", &drawables, NULL);
  dapple_arguments_init_from_config (arguments, &options, call->config);
  is_done = extract (&options, drawables, &palette, error);
  dapple_arguments_clear (arguments, &options);
  if (is_done)
    g_value_take_string (call->result, dapple_palette_to_hex (&palette));

  return is_done;
}

static void
add_arguments (GimpProcedure *procedure)
{
  gimp_procedure_add_image_argument (procedure, "image", _("Image"),
                                     _("The image, which is not changed"),
                                     TRUE, G_PARAM_READWRITE);

  /* GIMP would refuse an empty array, and GObject warn of it. */
  gimp_procedure_add_core_object_array_argument (
      procedure, "drawables", _("Layers"), _("Where the colours come from"),
      GIMP_TYPE_DRAWABLE,
      G_PARAM_READWRITE | GIMP_PARAM_NO_VALIDATE | G_PARAM_LAX_VALIDATION);
  dapple_procedure_add_arguments (
      procedure, (const DappleArgument *[]) { arguments, NULL });
}

/* It is no GimpImageProcedure, which would put a run mode first. */
const DappleProcedure dapple_palette_extract_procedure = {
  .name = "plug-in-dapple-palette-extract",
  .run = run,
  .blurb = N_("Take a palette from a picture"),
  .help = N_(
      "Returns the colours of the visible pixels of layers or of files, dark to light. If there are too many, they are reduced, to 256 at most."),
  .add_arguments = add_arguments,
  .result = { DAPPLE_RETURNS_STRING, "colors", N_("Colours"),
              N_("Hex colours with spaces between them") },
};
