/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/pattern-file.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/color.h"
#include "core/error.h"
#include "formats/file.h"
#include "formats/picture.h"

static gdouble
get_value (DapplePixel pixel)
{
  return (dapple_pixel_get_luma (pixel) - 500.0 * DAPPLE_FULL) * pixel.a;
}

DappleMatrix *
dapple_matrix_new_from_rgba8 (const guint8 *pixels,
                              gint          width,
                              gint          height,
                              gsize         stride)
{
  g_autofree gdouble *values = g_new (gdouble, (gsize) width * height);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      {
        const guint8 *rgba = pixels + y * stride + (gsize) x * 4;
        DapplePixel   pixel =
            dapple_color_to_pixel ((DappleColor) { rgba[0], rgba[1], rgba[2] });

        pixel.a = rgba[3] * DAPPLE_LEVEL;
        values[y * width + x] = get_value (pixel);
      }

  return dapple_matrix_new (width, height, values);
}

/* Eight bits would merge the ranks of a large noise texture. */
static DappleMatrix *
read_png (const guint8 *data, gsize size, GError **error)
{
  g_auto (DappleOwnedView) view = { 0 };
  g_autofree gdouble      *values = NULL;
  const gfloat            *rgba;
  gint                     width, height;

  if (! dapple_png_decode (data, size, dapple_matrix_check_size, &view, NULL,
                           error))
    return NULL;

  width = view.rect.width;
  height = view.rect.height;
  if (view.format == DAPPLE_FORMAT_RGBA8)
    return dapple_matrix_new_from_rgba8 (view.data, width, height,
                                         (gsize) width * 4);

  rgba = view.data;
  values = g_new (gdouble, (gsize) width * height);
  for (gint i = 0; i < width * height; i++, rgba += 4)
    values[i] = get_value ((DapplePixel) {
        lrintf (rgba[0] * DAPPLE_FULL), lrintf (rgba[1] * DAPPLE_FULL),
        lrintf (rgba[2] * DAPPLE_FULL), lrintf (rgba[3] * DAPPLE_FULL) });

  return dapple_matrix_new (width, height, values);
}

static DappleMatrix *
read_image (GBytes *bytes, GError **error)
{
  gsize                 size;
  const guint8         *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GdkPixbuf) pixbuf = NULL;

  if (size == 0)
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                   _("The file is empty. Save or download it again."));
      return NULL;
    }

  if (dapple_png_has_signature (data, size))
    return read_png (data, size, error);

  pixbuf = dapple_picture_decode (data, size, dapple_matrix_check_size, error);
  if (! pixbuf)
    return NULL;

  return dapple_matrix_new_from_rgba8 (
      gdk_pixbuf_read_pixels (pixbuf), gdk_pixbuf_get_width (pixbuf),
      gdk_pixbuf_get_height (pixbuf), gdk_pixbuf_get_rowstride (pixbuf));
}

DappleMatrix *
dapple_matrix_read_file (const gchar *path, GError **error)
{
  g_autoptr (GBytes) bytes = dapple_file_read (path, error);
  DappleMatrix      *matrix = bytes ? read_image (bytes, error) : NULL;

  if (! matrix)
    dapple_fail_in_file (error, path);

  return matrix;
}
