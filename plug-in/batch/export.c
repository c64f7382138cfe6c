/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/export.h"

#include <glib/gi18n-lib.h>

#include "batch/gif-write.h"
#include "batch/output.h"
#include "core/error.h"

/* In milliseconds, as browsers show a frame that has none. */
#define DEFAULT_DELAY 100

typedef struct
{
  const DappleOutcome *outcome;
  gint                 layer;
  gint                 transparent_index;
  gint                 gap; /* the entry that the job's palette lacks, or -1 */
  DapplePalette        palette;
} Result;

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
describe (const DappleRecipe *recipe,
          Result             *result,
          gboolean            is_frame,
          DapplePngPicture   *picture,
          GError            **error)
{
  const DappleOutcome *outcome = result->outcome;
  gboolean             is_indexed = recipe->format != DAPPLE_FILE_PNG;
  DapplePalette       *palette = &result->palette;

  *palette = outcome->tiled ? outcome->palette : recipe->palette;
  result->gap = result->transparent_index = is_indexed ?
                                                recipe->transparent_index :
                                                -1;

  if (is_indexed && result->transparent_index < 0 &&
      ((is_frame && palette->n_colors < DAPPLE_MAX_ENTRIES) ||
       shows_transparency (result)))
    {
      if (palette->n_colors == DAPPLE_MAX_ENTRIES)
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

gboolean
dapple_recipe_append_frames (const DappleRecipe   *recipe,
                             const DappleOutcome  *outcome,
                             const DapplePictures *pictures,
                             GByteArray           *gif,
                             GError              **error)
{
  gboolean moves = pictures->set.n_layers > 1 || pictures->is_part;

  for (gint i = 0; i < pictures->set.n_layers; i++)
    {
      Result           result = { .outcome = outcome, .layer = i };
      gint             delay = g_array_index (pictures->delays, gint, i);
      DapplePngPicture frame;

      if (! describe (recipe, &result, moves, &frame, error) ||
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
dapple_recipe_list_files (const DappleRecipe *recipe)
{
  return recipe->format == DAPPLE_FILE_GIF ?
             dapple_output_files_new_single (".gif", NULL) :
             dapple_output_files_new (recipe->machine);
}

GArray *
dapple_recipe_encode (const DappleRecipe  *recipe,
                      const DappleOutcome *outcome,
                      gint                 layer,
                      DappleResolution     resolution,
                      GError             **error)
{
  g_autoptr (GArray) files =
      outcome->tiled ? dapple_tiled_encode (outcome->tiled->pdata[layer],
                                            resolution, error) :
                       dapple_recipe_list_files (recipe);
  Result            result = { .outcome = outcome, .layer = layer };
  DapplePngPicture  picture;
  DappleOutputFile *png;

  if (! files || (outcome->tiled && recipe->format == DAPPLE_FILE_INDEXED_PNG))
    return g_steal_pointer (&files);

  if (! describe (recipe, &result, FALSE, &picture, error))
    return NULL;

  picture.resolution = resolution;
  png = &g_array_index (files, DappleOutputFile, 0);
  g_clear_pointer (&png->bytes, g_byte_array_unref);
  png->bytes = dapple_png_encode (&picture, error);

  return png->bytes ? g_steal_pointer (&files) : NULL;
}
