/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/frames.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define MAX_CELLS 1024

/* Where the cells lie along one side of a sheet. */
typedef struct
{
  gint start, step, count;
} Cuts;

void
dapple_image_add_frame (GimpImage        *image,
                        const DappleView *frame,
                        const gchar      *tags)
{
  g_autofree GimpLayer **below = gimp_image_get_layers (image);
  g_autofree gchar      *title = g_strdup_printf (
      _("Frame %d"),
      (gint) gimp_core_object_array_get_length ((GObject **) below) + 1);
  g_autofree gchar      *name = g_strjoin (" ", title, tags, NULL);
  GimpLayer             *layer = gimp_layer_new (image, name, frame->rect.width,
                                                 frame->rect.height, GIMP_RGBA_IMAGE, 100,
                                                 GIMP_LAYER_MODE_NORMAL);
  g_autoptr (GeglBuffer) pixels = NULL;

  gimp_image_insert_layer (image, layer, NULL, 0);
  pixels = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  gegl_buffer_set (pixels, NULL, 0, NULL, frame->data, GEGL_AUTO_ROWSTRIDE);
}

gboolean
dapple_check_cell_frames (gint n_layers, GError **error)
{
  return n_layers == 1 ||
         dapple_fail_at (
             error, "cells-as-frames", DAPPLE_ERROR_REFUSED,
             _("Frames are cut from one layer. Select one, or put several in a group."));
}

static gboolean
check_count (gint64 n_cells, GError **error)
{
  return n_cells <= MAX_CELLS ||
         dapple_fail_at (
             error, "cells-as-frames", DAPPLE_ERROR_LIMIT,
             _("At most %d cells can become frames. Use larger cells, or crop the sheet."),
             MAX_CELLS);
}

static Cuts
find_cuts (gint start, gint length, gint cell, DappleAnchor anchor)
{
  gint early = cell > 0 && anchor == DAPPLE_ANCHOR_CANVAS ?
                   dapple_wrap (start, cell) :
                   0;

  if (cell == 0 || early + length <= cell)
    return (Cuts) { start, length, 1 };

  return (Cuts) { start - early, cell, (early + length + cell - 1) / cell };
}

/* Returns whether anything in it is visible. */
static gboolean
read_cell (const DappleOutcome *sheet, const DappleView *cell)
{
  DappleRect inside = dapple_rect_intersect (cell->rect, sheet->entries->rect);
  gsize      size = 4 * dapple_rect_get_area (cell->rect);
  const guint8 *bytes = memset (cell->data, 0, size);

  for (gint y = inside.y; y < inside.y + inside.height; y++)
    dapple_outcome_read_rgba8 (sheet, 0, inside.x, y, inside.width,
                               dapple_view_at (cell, inside.x, y));

  for (gsize i = 3; i < size; i += 4)
    if (bytes[i] > 0)
      return TRUE;

  return FALSE;
}

GimpImage *
dapple_image_new_from_cells (const DappleOutcome *sheet,
                             DappleAnchor         anchor,
                             GError             **error)
{
  DappleRect rect = sheet->entries->rect;
  Cuts       across = find_cuts (rect.x, rect.width, sheet->prepared.cell_width,
                                 anchor);
  Cuts       down = find_cuts (rect.y, rect.height, sheet->prepared.cell_height,
                               anchor);
  g_auto (DappleOwnedView) cell = { 0 };
  GimpImage               *image;
  gboolean                 has_frames = FALSE;

  if (! check_count ((gint64) across.count * down.count, error) ||
      ! dapple_view_try_new (&cell,
                             (DappleRect) { 0, 0, across.step, down.step },
                             DAPPLE_FORMAT_RGBA8, error))
    return NULL;

  image = gimp_image_new (across.step, down.step, GIMP_RGB);
  gimp_image_undo_disable (image);

  for (gint i = 0, count = across.count * down.count; i < count; i++)
    {
      cell.rect.x = across.start + i % across.count * across.step;
      cell.rect.y = down.start + i / across.count * down.step;

      /* An image needs a layer, even if the whole sheet is empty. */
      if (read_cell (sheet, &cell) || (i == count - 1 && ! has_frames))
        {
          dapple_image_add_frame (image, &cell, "(replace)");
          has_frames = TRUE;
        }
    }

  gimp_image_undo_enable (image);

  return image;
}
