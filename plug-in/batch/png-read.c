/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/png-read.h"

#include <errno.h>

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <png.h>

#include "core/error.h"
#include "render/buffer.h"

#define SIGNATURE_SIZE 8

static void
on_error (png_structp png, const gchar *cause)
{
  g_set_error (
      png_get_error_ptr (png), DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
      _("The PNG file is damaged or cut short (%s). Export it again."), cause);
  png_longjmp (png, 1);
}

static void
ignore_warning (png_structp png G_GNUC_UNUSED, const gchar *text G_GNUC_UNUSED)
{
}

/* In GIMP's order: a profile wins over the sRGB chunk, and that over gamma. */
static gboolean
is_srgb (png_structp png, png_infop info)
{
  png_charp    name;
  png_bytep    profile;
  png_uint_32  length;
  const gchar *problem = NULL;

  if (png_get_iCCP (png, info, &name, NULL, &profile, &length))
    return babl_space_from_icc ((const gchar *) profile, (gint) length,
                                BABL_ICC_INTENT_RELATIVE_COLORIMETRIC,
                                &problem) == babl_space ("sRGB");

  return png_get_valid (png, info, PNG_INFO_sRGB) ||
         ! png_get_valid (png, info, PNG_INFO_gAMA | PNG_INFO_cHRM);
}

/* Looks for Exif's orientation tag, in both byte orders, with a value past 1.
 * A false alarm only sends the file the slow way.
 */
static gboolean
is_turned (png_structp png, png_infop info)
{
  png_bytep   exif = NULL;
  png_uint_32 length = 0;

  png_get_eXIf_1 (png, info, &length, &exif);

  for (gsize i = 0; i + 10 <= length; i++)
    if ((memcmp (exif + i, "\x12\1\3\0\1\0\0\0", 8) == 0 && exif[i + 8] > 1) ||
        (memcmp (exif + i, "\1\x12\0\3\0\0\0\1", 8) == 0 && exif[i + 9] > 1))
      return TRUE;

  return FALSE;
}

/* Each row starts with its 16-bit samples, so it is widened from its end. */
static void
widen_to_floats (const DappleView *pixels)
{
  for (gint y = 0; y < pixels->rect.height; y++)
    {
      gfloat       *floats = dapple_view_at (pixels, 0, y);
      const guint8 *bytes = (const guint8 *) floats;

      for (gsize i = (gsize) pixels->rect.width * 4; i-- > 0;)
        floats[i] = (gfloat) (bytes[2 * i] << 8 | bytes[2 * i + 1]) /
                    DAPPLE_FULL;
    }
}

static gboolean
decode (png_structp      png,
        png_infop        info,
        DappleOwnedView *pixels,
        GError         **error)
{
  DappleRect rect = { 0 };
  gboolean   is_deep;
  gint       n_passes;

  png_set_sig_bytes (png, SIGNATURE_SIZE);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info (png, info);

  rect.width = (gint) png_get_image_width (png, info);
  rect.height = (gint) png_get_image_height (png, info);
  is_deep = png_get_bit_depth (png, info) == 16;

  if ((gint64) rect.width * rect.height > DAPPLE_MAX_PNG_PIXELS)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("%d × %d is past the limit of 256 million pixels. "
                          "Cut the picture into parts."),
                        rect.width, rect.height);

  if (! dapple_view_try_new (
          pixels, rect,
          is_deep ? DAPPLE_FORMAT_RGBA_FLOAT : DAPPLE_FORMAT_RGBA8, error))
    return FALSE;

  png_set_expand (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, 0xffff, PNG_FILLER_AFTER);
  n_passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  for (gint pass = 0; pass < n_passes; pass++)
    for (gint y = 0; y < rect.height; y++)
      png_read_row (png, dapple_view_at (pixels, 0, y), NULL);
  png_read_end (png, info);

  if (is_deep)
    widen_to_floats (pixels);

  return TRUE;
}

/* On its own, so that libpng's long jump passes over no cleanup. */
static gboolean
try_to_decode (png_structp      png,
               png_infop        info,
               DappleOwnedView *pixels,
               GError         **error)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  return decode (png, info, pixels, error);
}

static gboolean
read_file (FILE            *file,
           DapplePngKind   *kind,
           DappleOwnedView *pixels,
           GError         **error)
{
  guint8      signature[SIGNATURE_SIZE];
  png_structp png;
  png_infop   info;
  gboolean    done;

  *kind = DAPPLE_PNG_FOREIGN;
  if (fread (signature, SIGNATURE_SIZE, 1, file) != 1 ||
      png_sig_cmp (signature, 0, SIGNATURE_SIZE) != 0)
    return TRUE;

  png = png_create_read_struct (PNG_LIBPNG_VER_STRING, error, on_error,
                                ignore_warning);
  info = png_create_info_struct (png);
  png_init_io (png, file);

  done = try_to_decode (png, info, pixels, error);
  if (done)
    *kind = is_srgb (png, info) && ! is_turned (png, info) ? DAPPLE_PNG_PLAIN :
                                                             DAPPLE_PNG_TAGGED;

  png_destroy_read_struct (&png, &info, NULL);

  return done;
}

gboolean
dapple_png_read (const gchar     *path,
                 DapplePngKind   *kind,
                 DappleOwnedView *pixels,
                 GError         **error)
{
  FILE    *file;
  gboolean done;

  /* Opening a pipe would wait for ever. */
  if (! g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                        _("This is a broken link or not an ordinary file."));

  file = g_fopen (path, "rb");
  if (! file)
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND, "%s.",
                        g_strerror (errno));

  done = read_file (file, kind, pixels, error);
  fclose (file);

  return done;
}
