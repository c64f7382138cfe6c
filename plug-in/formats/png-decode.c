/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/png-decode.h"

#include <png.h>

#include "formats/bytes.h"

gboolean
dapple_png_has_signature (const guint8 *data, gsize size)
{
  return dapple_has_magic (data, size, 0, "\x89PNG");
}

static void
on_read (png_structp png, png_bytep dest, size_t count)
{
  const guint8 *source = dapple_bytes_take (png_get_io_ptr (png), count, NULL);

  if (! source)
    png_error (png, "unexpected end of file");

  memcpy (dest, source, count);
}

static void
on_error (png_structp png, png_const_charp message)
{
  dapple_fail_to_decode (png_get_error_ptr (png), message);
  png_longjmp (png, 1);
}

/* Warnings concern chunks that the pixels do not depend on. */
static void
on_warning (png_structp png         G_GNUC_UNUSED,
            png_const_charp message G_GNUC_UNUSED)
{
}

/* The caller frees @pixels, even after a failure. */
static gboolean
read_pixels (png_structp png, png_infop info, gint depth, guint8 **pixels)
{
  gint  n_passes;
  gsize stride, height;

  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info (png, info);
  png_set_expand (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, 0xffff, PNG_FILLER_AFTER);
  if (depth == 16)
    png_set_expand_16 (png);
  else
    png_set_scale_16 (png);

  n_passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);
  stride = png_get_rowbytes (png, info);
  height = png_get_image_height (png, info);
  *pixels = g_malloc0_n (height, stride);

  for (gsize row = 0; row < n_passes * height; row++)
    png_read_row (png, *pixels + row % height * stride, NULL);

  return TRUE;
}

guint8 *
dapple_png_decode (const guint8    *data,
                   gsize            size,
                   DappleSizeCheck *check,
                   gint             depth,
                   gint            *width,
                   gint            *height,
                   GError         **error)
{
  DappleBytes bytes = { data, 0, size };
  guint8     *pixels = NULL;
  png_structp png;
  png_infop   info;

  /* The first chunk must be the header, which starts with the size. */
  if (size < 24 || ! dapple_has_magic (data, size, 12, "IHDR"))
    {
      dapple_fail_to_decode (error, "no IHDR");
      return NULL;
    }

  *width = (gint) MIN (dapple_get_be32 (data + 16), G_MAXINT);
  *height = (gint) MIN (dapple_get_be32 (data + 20), G_MAXINT);
  if (! check (*width, *height, error))
    return NULL;

  png = png_create_read_struct (PNG_LIBPNG_VER_STRING, error, on_error,
                                on_warning);
  info = png_create_info_struct (png);
  png_set_read_fn (png, &bytes, on_read);

  if (! read_pixels (png, info, depth, &pixels))
    g_clear_pointer (&pixels, g_free);

  png_destroy_read_struct (&png, &info, NULL);

  return pixels;
}
