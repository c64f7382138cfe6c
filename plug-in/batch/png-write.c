/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/png-write.h"

#include <png.h>

#include "core/error.h"

G_STATIC_ASSERT (sizeof (png_color) == sizeof (DappleColor));

static void
on_error (png_structp png, const gchar *cause)
{
  g_set_error_literal (png_get_error_ptr (png), DAPPLE_ERROR,
                       DAPPLE_ERROR_LIMIT, cause);
  png_longjmp (png, 1);
}

static void
append_bytes (png_structp png, png_bytep bytes, gsize length)
{
  g_byte_array_append (png_get_io_ptr (png), bytes, (guint) length);
}

static void
flush_nothing (png_structp png G_GNUC_UNUSED)
{
}

static gint
get_bit_depth (const DapplePalette *palette)
{
  gint depth = palette ? 1 : 8;

  while (palette && palette->n_colors > 1 << depth)
    depth *= 2;

  return depth;
}

static void
encode (png_structp             png,
        png_infop               info,
        const DapplePngPicture *picture,
        guint8                 *row)
{
  const DapplePalette *palette = picture->palette;

  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR (png, info, picture->width, picture->height,
                picture->sub_palette_size ? 8 : get_bit_depth (palette),
                palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGBA,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                PNG_FILTER_TYPE_DEFAULT);

  /* Dithered pixels repeat, but no filter predicts them. */
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);

  if (palette)
    png_set_PLTE (png, info, (const png_color *) palette->colors,
                  palette->n_colors);

  if (picture->transparent_index >= 0)
    {
      guint8 alphas[PNG_MAX_PALETTE_LENGTH];
      gint   last = picture->transparent_index;
      gint   step = picture->sub_palette_size;

      memset (alphas, 255, sizeof alphas);
      alphas[last] = 0;

      while (step > 0 && palette && last + step < palette->n_colors)
        alphas[last += step] = 0;

      png_set_tRNS (png, info, alphas, last + 1, NULL);
    }

  if (picture->resolution.x > 0 && picture->resolution.y > 0)
    png_set_pHYs (png, info, picture->resolution.x, picture->resolution.y,
                  PNG_RESOLUTION_METER);

  png_write_info (png, info);
  png_set_packing (png);

  for (gint y = 0; y < picture->height; y++)
    {
      picture->get_row (y, row, picture->data);
      png_write_row (png, row);
    }

  png_write_end (png, NULL);
}

/* On its own, so that libpng's long jump passes over no cleanup. */
static gboolean
try_to_encode (png_structp             png,
               png_infop               info,
               const DapplePngPicture *picture,
               guint8                 *row)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  encode (png, info, picture, row);

  return TRUE;
}

GByteArray *
dapple_png_encode (const DapplePngPicture *picture, GError **error)
{
  GByteArray        *bytes = g_byte_array_new ();
  g_autofree guint8 *row = g_malloc_n (picture->width,
                                       picture->palette ? 1 : 4);
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, error,
                                             on_error, NULL);
  png_infop   info = png_create_info_struct (png);

  png_set_write_fn (png, bytes, append_bytes, flush_nothing);
  if (! try_to_encode (png, info, picture, row))
    g_clear_pointer (&bytes, g_byte_array_unref);
  png_destroy_write_struct (&png, &info);

  return bytes;
}
