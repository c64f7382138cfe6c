/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/export.h"

#include <glib/gi18n-lib.h>

#include "batch/gif-write.h"
#include "batch/output.h"
#include "core/error.h"

#define MAX_ENTRIES 256

/* In milliseconds, as browsers show a frame that has none. */
#define DEFAULT_DELAY 100

struct _DappleExporter
{
  DappleJob         *job; /* with no entry for the transparent index */
  DapplePalette      palette;
  DappleOutputFormat format;
  DappleMachineKind  machine;
  gint               transparent_index;

  /* The colour that a palette swap sends to the transparent entry. */
  gboolean    has_key;
  DappleColor key;
};

typedef struct
{
  const DappleOutcome *outcome;
  gint                 layer;
  gint                 transparent_index;
  gint                 gap; /* the entry that the job's palette lacks, or -1 */
  DapplePalette        palette;
} Result;

static void
remove_entry (DapplePalette *palette, gint index)
{
  palette->n_colors--;
  memmove (palette->colors + index, palette->colors + index + 1,
           (palette->n_colors - index) * sizeof (DappleColor));
}

DappleLayers
dapple_format_get_layers (DappleOutputFormat format, DappleLayers layers)
{
  return format == DAPPLE_FILE_GIF && layers == DAPPLE_LAYERS_FLATTEN ?
             DAPPLE_LAYERS_FRAMES :
             layers;
}

static gboolean
check_palette (const DapplePalette *palette,
               DappleOutputFormat   format,
               gint                 transparent_index,
               GError             **error)
{
  if (format != DAPPLE_FILE_PNG && palette->n_colors > MAX_ENTRIES)
    return dapple_fail_at (
        error, "format", DAPPLE_ERROR_LIMIT,
        _("An indexed file holds at most 256 entries, but the "
          "palette has %d. Use a smaller one, or set “format” "
          "to “png”."),
        palette->n_colors);

  if (transparent_index >= palette->n_colors)
    return dapple_fail_at (
        error, "transparent-index", DAPPLE_ERROR_INVALID,
        _("“transparent-index” is %d, but the palette’s last "
          "entry is %d. Choose an entry, or -1 to add one."),
        transparent_index, palette->n_colors - 1);

  if (transparent_index == 0 && palette->n_colors == 1)
    return dapple_fail_at (error, "transparent-index", DAPPLE_ERROR_INVALID,
                           _("The palette’s only entry is transparent. Add a "
                             "colour, or set “transparent-index” to -1."));

  return TRUE;
}

DappleExporter *
dapple_exporter_new (const DappleSettings   *settings,
                     const DappleResources  *resources,
                     const DappleJobOptions *given,
                     DappleOutputFormat      format,
                     gint                    transparent_index,
                     GError                **error)
{
  g_autoptr (DappleExporter) exporter = g_new0 (DappleExporter, 1);
  DappleResources            opaque = *resources;
  DappleJobOptions           options = *given;

  options.has_hard_alpha = format != DAPPLE_FILE_PNG;

  /* A machine has its own place for transparency. */
  if (options.machine.machine != DAPPLE_MACHINE_NONE)
    transparent_index = -1;

  /* The whole palettes go first, so that errors give the user's own lengths. */
  if (! check_palette (&resources->palette, format, transparent_index, error) ||
      ! (exporter->job = dapple_job_new (settings, resources, &options, error)))
    return NULL;

  exporter->palette = resources->palette;
  exporter->format = format;
  exporter->machine = options.machine.machine;
  exporter->transparent_index = transparent_index;

  if (transparent_index < 0)
    return g_steal_pointer (&exporter);

  remove_entry (&opaque.palette, transparent_index);
  if (opaque.source_palette.n_colors > 0)
    {
      exporter->key = opaque.source_palette.colors[transparent_index];
      remove_entry (&opaque.source_palette, transparent_index);
      exporter->has_key = dapple_palette_find (&opaque.source_palette,
                                               exporter->key) < 0;
    }

  dapple_job_unref (exporter->job);
  exporter->job = dapple_job_new (settings, &opaque, &options, error);

  return exporter->job ? g_steal_pointer (&exporter) : NULL;
}

void
dapple_exporter_free (DappleExporter *exporter)
{
  g_clear_pointer (&exporter->job, dapple_job_unref);
  g_free (exporter);
}

static void
erase_color (const DappleView *layer, DappleColor color)
{
  const DappleRect *rect = &layer->rect;
  DapplePixel       key = dapple_color_to_pixel (color);

  for (gint y = rect->y; y < rect->y + rect->height; y++)
    for (gint x = rect->x; x < rect->x + rect->width; x++)
      {
        DapplePixel pixel;

        dapple_view_read (layer, x, y, 1, &pixel);
        if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b)
          memset (dapple_view_at (layer, x, y), 0,
                  dapple_format_get_size (layer->format));
      }
}

DappleJob *
dapple_exporter_get_job (const DappleExporter *exporter)
{
  return exporter->job;
}

DappleOutputFormat
dapple_exporter_get_format (const DappleExporter *exporter)
{
  return exporter->format;
}

gboolean
dapple_exporter_has_machine (const DappleExporter *exporter)
{
  return exporter->machine != DAPPLE_MACHINE_NONE;
}

static void
erase_key (const DappleExporter *exporter, DapplePictures *pictures)
{
  for (gint i = 0; exporter->has_key && i < pictures->set.n_layers; i++)
    erase_color (&pictures->set.layers[i], exporter->key);
}

void
dapple_exporter_show (const DappleExporter *exporter,
                      DapplePictures       *pictures,
                      DappleSurvey         *survey)
{
  erase_key (exporter, pictures);
  dapple_pictures_show (pictures, exporter->job, survey);
}

DappleOutcome *
dapple_exporter_dither (const DappleExporter *exporter,
                        DappleJob            *job,
                        DapplePictures       *pictures,
                        GError              **error)
{
  DappleLayerSet     picture = pictures->set;
  g_autoptr (GArray) guides = dapple_pictures_make_guides (
      pictures, dapple_job_get_settings (exporter->job), error);

  if (! guides)
    return NULL;

  erase_key (exporter, pictures);
  picture.guides = (const DappleView *) (gpointer) guides->data;

  return dapple_job_run (job ? job : exporter->job, &picture, NULL, error);
}

static const DappleEntry *
get_entry (const Result *result, gint x, gint y)
{
  return dapple_view_at (&result->outcome->entries[result->layer], x, y);
}

/* The columns in which row @y of the canvas shows the layer. */
static void
get_overlap (const Result *result, gint y, gint *start, gint *end)
{
  const DappleRect *rect = &result->outcome->entries[result->layer].rect;

  *start = MAX (rect->x, 0);
  *end = y >= rect->y && y < rect->y + rect->height ?
             MIN (rect->x + rect->width, result->outcome->prepared.width) :
             *start;
}

static gboolean
shows_transparency (const Result *result)
{
  for (gint y = 0, start, end; y < result->outcome->prepared.height; y++)
    {
      get_overlap (result, y, &start, &end);
      if (end - start < result->outcome->prepared.width)
        return TRUE;

      for (gint x = start; x < end; x++)
        if (get_entry (result, x, y)->alpha == 0)
          return TRUE;
    }

  return FALSE;
}

static void
get_index_row (gint y, guint8 *row, gconstpointer data)
{
  const Result *result = data;
  gint          gap = result->gap;
  gint          start, end;

  memset (row, result->transparent_index, result->outcome->prepared.width);
  get_overlap (result, y, &start, &end);

  for (gint x = start; x < end; x++)
    {
      const DappleEntry *entry = get_entry (result, x, y);

      if (entry->alpha != 0)
        row[x] = (guint8) (entry->index + (gap >= 0 && entry->index >= gap));
    }
}

static void
get_rgba_row (gint y, guint8 *row, gconstpointer data)
{
  const Result *result = data;
  gint          start, end;

  memset (row, 0, (gsize) result->outcome->prepared.width * 4);
  get_overlap (result, y, &start, &end);

  if (start < end)
    dapple_outcome_read_rgba8 (result->outcome, result->layer, start, y,
                               end - start, row + (gsize) start * 4);
}

/* Fills in the @picture of a @result's layer. All frames of an animation get
 * the same palette, as if each had transparency.
 */
static gboolean
describe (const DappleExporter *exporter,
          Result               *result,
          gboolean              is_frame,
          DapplePngPicture     *picture,
          GError              **error)
{
  const DappleOutcome *outcome = result->outcome;
  gboolean             is_indexed = exporter->format != DAPPLE_FILE_PNG;
  DapplePalette       *palette = &result->palette;

  *palette = outcome->tiled ? outcome->palette : exporter->palette;
  result->gap = result->transparent_index = is_indexed ?
                                                exporter->transparent_index :
                                                -1;

  if (is_indexed && result->transparent_index < 0 &&
      ((is_frame && palette->n_colors < MAX_ENTRIES) ||
       shows_transparency (result)))
    {
      if (palette->n_colors == MAX_ENTRIES)
        return dapple_fail (
            error, DAPPLE_ERROR_LIMIT,
            _("A transparent entry would pass the limit of 256. "
              "Choose an entry with “transparent-index”, or set "
              "“format” to “png”."));

      result->transparent_index = palette->n_colors;
      palette->colors[palette->n_colors++] = (DappleColor) { 0 };
    }

  *picture =
      (DapplePngPicture) { .width = outcome->prepared.width,
                           .height = outcome->prepared.height,
                           .palette = is_indexed ? palette : NULL,
                           .transparent_index = result->transparent_index,
                           .get_row = is_indexed ? get_index_row : get_rgba_row,
                           .data = result };

  return TRUE;
}

static GByteArray *
encode_png (const DappleExporter *exporter,
            const DappleOutcome  *outcome,
            gint                  layer,
            DappleResolution      resolution,
            GError              **error)
{
  Result           result = { .outcome = outcome, .layer = layer };
  DapplePngPicture picture;

  if (! describe (exporter, &result, FALSE, &picture, error))
    return NULL;

  picture.resolution = resolution;

  return dapple_png_encode (&picture, error);
}

gboolean
dapple_exporter_append_frames (const DappleExporter *exporter,
                               const DappleOutcome  *outcome,
                               const DapplePictures *pictures,
                               GByteArray           *gif,
                               GError              **error)
{
  gboolean moves = pictures->set.n_layers > 1 || ! pictures->is_whole;

  for (gint i = 0; i < pictures->set.n_layers; i++)
    {
      Result           result = { .outcome = outcome, .layer = i };
      gint             delay = g_array_index (pictures->delays, gint, i);
      DapplePngPicture frame;

      if (! describe (exporter, &result, moves, &frame, error) ||
          ! dapple_gif_append (gif, &frame,
                               ! moves   ? -1 :
                               delay > 0 ? delay :
                                           DEFAULT_DELAY,
                               error))
        return FALSE;
    }

  return TRUE;
}

GArray *
dapple_exporter_list_files (const DappleExporter *exporter)
{
  return exporter->format == DAPPLE_FILE_GIF ?
             dapple_output_files_new_single (".gif", NULL) :
             dapple_output_files_new (exporter->machine);
}

GArray *
dapple_exporter_encode (const DappleExporter *exporter,
                        const DappleOutcome  *outcome,
                        gint                  layer,
                        DappleResolution      resolution,
                        GError              **error)
{
  g_autoptr (GArray) files =
      outcome->tiled ? dapple_tiled_encode (outcome->tiled->pdata[layer],
                                            resolution, error) :
                       dapple_exporter_list_files (exporter);
  DappleOutputFile *png;

  if (! files ||
      (outcome->tiled && exporter->format == DAPPLE_FILE_INDEXED_PNG))
    return g_steal_pointer (&files);

  png = &g_array_index (files, DappleOutputFile, 0);
  g_clear_pointer (&png->bytes, g_byte_array_unref);
  png->bytes = encode_png (exporter, outcome, layer, resolution, error);

  return png->bytes ? g_steal_pointer (&files) : NULL;
}
