/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/frames.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/drawable.h"

#define MAX_CELLS 1024

GimpLayer *
dapple_image_add_frame (GimpImage        *image,
                        const DappleView *frame,
                        const gchar      *tags)
{
  g_autofree GimpLayer **below = gimp_image_get_layers (image);
  g_autofree gchar      *title = g_strdup_printf (
      _("Frame %d"),
      (gint) gimp_core_object_array_get_length ((GObject **) below) + 1);
  g_autofree gchar *name = g_strjoin (" ", title, tags, NULL);

  return dapple_image_add_view (image, frame, name);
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

DappleCuts
dapple_cuts_find (gint start,
                  gint length,
                  gint corner,
                  gint cell,
                  gint margin,
                  gint spacing)
{
  gint step = cell + spacing;
  gint first = corner + margin;
  gint end = start + length - (corner == start ? margin : 0);

  if (cell > 0 && corner != start)
    first = start - dapple_wrap (start - first, step);

  if (cell == 0 || (margin == 0 && start + length <= first + cell))
    return (DappleCuts) { start, length, length, 1 };

  return (DappleCuts) { first, cell, step,
                        MAX ((end - first + step - 1) / step, 1) };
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
dapple_image_new_from_cells (const DappleOutcome *sheet, GError **error)
{
  const DapplePrepared *prepared = &sheet->prepared;
  DappleRect            rect = sheet->entries->rect;
  DappleRect            corner = dapple_job_get_settings (sheet->job)->anchor ==
                              DAPPLE_ANCHOR_CANVAS ?
                                     (DappleRect) { 0 } :
                                     prepared->anchors[0];
  DappleCuts            across =
      dapple_cuts_find (rect.x, rect.width, corner.x, prepared->cell_width,
                        prepared->cell_margin, prepared->cell_spacing);
  DappleCuts down =
      dapple_cuts_find (rect.y, rect.height, corner.y, prepared->cell_height,
                        prepared->cell_margin, prepared->cell_spacing);
  g_auto (DappleOwnedView) cell = { 0 };
  GimpImage               *image;
  gboolean                 has_frames = FALSE;

  if (! check_count ((gint64) across.count * down.count, error) ||
      ! dapple_view_try_new (&cell,
                             (DappleRect) { 0, 0, across.size, down.size },
                             DAPPLE_FORMAT_RGBA8, error))
    return NULL;

  image = gimp_image_new (across.size, down.size, GIMP_RGB);
  gimp_image_undo_disable (image);

  for (gint i = 0, count = across.count * down.count; i < count; i++)
    {
      cell.rect.x = across.start + i % across.count * across.step;
      cell.rect.y = down.start + i / across.count * down.step;

      /* An image needs a layer, even if the whole sheet is empty. */
      if (read_cell (sheet, &cell) || (i == count - 1 && ! has_frames))
        {
          dapple_result_mark (GIMP_DRAWABLE (dapple_image_add_frame (
                                  image, &cell, "(replace)")),
                              &sheet->palette);
          has_frames = TRUE;
        }
    }

  gimp_image_undo_enable (image);

  return image;
}
