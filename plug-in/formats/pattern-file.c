/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/pattern-file.h"

#include <math.h>

#include "formats/file.h"
#include "formats/picture.h"

/* Not by dapple_view_read(), which would merge the ranks of a large noise
 * texture that lie near an 8-bit level.
 */
static guint16
get_channel (const DappleView *view, gsize i)
{
  if (view->format == DAPPLE_FORMAT_RGBA8)
    return (guint16) (((guint8 *) view->data)[i] * DAPPLE_LEVEL);

  return (guint16) lrintf (((gfloat *) view->data)[i] * DAPPLE_FULL);
}

DappleMatrix *
dapple_matrix_new_from_view (const DappleView *view)
{
  gsize               count = dapple_rect_get_area (view->rect);
  g_autofree gdouble *values = g_new (gdouble, count);

  for (gsize i = 0; i < count; i++)
    {
      DapplePixel pixel = { get_channel (view, 4 * i),
                            get_channel (view, 4 * i + 1),
                            get_channel (view, 4 * i + 2),
                            get_channel (view, 4 * i + 3) };

      values[i] = (dapple_pixel_get_luma (pixel) - 500.0 * DAPPLE_FULL) *
                  pixel.a;
    }

  return dapple_matrix_new (view->rect.width, view->rect.height, values);
}

DappleMatrix *
dapple_matrix_read_file (const gchar *path, GError **error)
{
  g_autoptr (GBytes)       bytes = dapple_file_read (path, error);
  g_auto (DappleOwnedView) view = { 0 };

  if (bytes && dapple_picture_decode (g_bytes_get_data (bytes, NULL),
                                      g_bytes_get_size (bytes),
                                      dapple_matrix_check_size, &view, error))
    return dapple_matrix_new_from_view (&view);

  dapple_fail_in_file (error, path);

  return NULL;
}
