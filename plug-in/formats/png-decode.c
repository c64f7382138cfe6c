/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/png-decode.h"

#include <glib/gi18n-lib.h>
#include <png.h>

#include "core/error.h"
#include "formats/bytes.h"
#include "formats/profile.h"

/* What libpng's callbacks need. */
typedef struct
{
  GError       **error;
  DapplePngTags *tags;
} Report;

void
dapple_png_tags_clear (DapplePngTags *tags)
{
  g_clear_pointer (&tags->profile, g_bytes_unref);
}

gboolean
dapple_png_has_signature (const guint8 *data, gsize size)
{
  return dapple_has_magic (data, size, 0, "\x89PNG");
}

gboolean
dapple_png_fail (GError **error, const gchar *cause)
{
  g_autofree gchar *shown = g_utf8_make_valid (cause, -1);

  return dapple_fail (
      error, DAPPLE_ERROR_INVALID,
      _("The PNG file is damaged or cut short (%s). Export it again."), shown);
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
  dapple_png_fail (((Report *) png_get_error_ptr (png))->error, message);
  png_longjmp (png, 1);
}

/* A warning starts with the name of the chunk that libpng drops. */
static void
on_warning (png_structp png, png_const_charp message)
{
  DapplePngTags *tags = ((Report *) png_get_error_ptr (png))->tags;

  if (tags && g_str_has_prefix (message, "iCCP"))
    tags->has_bad_profile = TRUE;
}

/* In the order of rank that PNG's third edition gives the chunks. */
static void
read_profile (png_structp png, png_infop info, DapplePngTags *tags)
{
  png_unknown_chunkp cicp;
  gboolean           has_cicp = png_get_unknown_chunks (png, info, &cicp) > 0;
  png_charp          name;
  png_bytep          data;
  png_uint_32        size;
  gdouble            gamma = 0;
  gdouble            xy[8] = { 0 };

  if (has_cicp && cicp->size == 4 &&
      dapple_profile_from_code_points (cicp->data, &tags->profile))
    {
      tags->has_bad_profile = FALSE;
      return;
    }

  if (png_get_iCCP (png, info, &name, NULL, &data, &size))
    {
      g_autoptr (GBytes) icc = g_bytes_new (data, size);

      tags->profile = dapple_profile_is_srgb (icc) ? NULL :
                                                     g_steal_pointer (&icc);
      tags->has_bad_profile = FALSE;
      return;
    }

  tags->has_bad_profile |= has_cicp;
  if (png_get_valid (png, info, PNG_INFO_sRGB))
    return;

  png_get_gAMA (png, info, &gamma);
  if (png_get_color_type (png, info) & PNG_COLOR_MASK_COLOR)
    png_get_cHRM (png, info, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6,
                  xy + 7);

  tags->profile = dapple_profile_describe (gamma, xy);
}

/* Exif has its own chunk, or is hex digits in a text chunk. */
static gboolean
may_be_turned (png_structp png, png_infop info)
{
  png_textp texts = NULL;

  for (gint i = png_get_text (png, info, &texts, NULL); i-- > 0;)
    if (strstr (texts[i].text, "tiff:Orientation") ||
        g_str_equal (texts[i].key, "Raw profile type exif") ||
        g_str_equal (texts[i].key, "Raw profile type APP1"))
      return TRUE;

  return png_get_valid (png, info, PNG_INFO_eXIf) != 0;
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
        floats[i] = (gfloat) dapple_get_be16 (bytes + 2 * i) / DAPPLE_FULL;
    }
}

static gboolean
read_pixels (png_structp      png,
             png_infop        info,
             DappleOwnedView *pixels,
             GError         **error)
{
  DappleRect rect = { 0 };
  gboolean   is_deep;
  gint       n_passes;

  png_read_info (png, info);
  rect.width = (gint) png_get_image_width (png, info);
  rect.height = (gint) png_get_image_height (png, info);
  is_deep = png_get_bit_depth (png, info) == 16;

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

  if (is_deep)
    widen_to_floats (pixels);

  return TRUE;
}

/* On its own, so that libpng's long jump passes over no cleanup. */
static gboolean
try_to_decode (png_structp      png,
               png_infop        info,
               DappleOwnedView *pixels,
               DapplePngTags   *tags,
               GError         **error)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  /* Some builds of libpng know these chunks, and some do not. */
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_ALWAYS,
                               (png_const_bytep) "cICP", 1);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER,
                               (png_const_bytep) "acTL\0fcTL\0fdAT",
                               tags ? 3 : -1);

  if (! read_pixels (png, info, pixels, error))
    return FALSE;

  if (tags)
    {
      png_read_end (png, info);
      read_profile (png, info, tags);
      tags->may_be_turned = may_be_turned (png, info);
      tags->resolution =
          (DappleResolution) { png_get_x_pixels_per_meter (png, info),
                               png_get_y_pixels_per_meter (png, info) };
    }

  return TRUE;
}

gboolean
dapple_png_decode (const guint8    *data,
                   gsize            size,
                   DappleSizeCheck *check,
                   DappleOwnedView *pixels,
                   DapplePngTags   *tags,
                   GError         **error)
{
  DappleBytes bytes = { data, 0, size };
  Report      report = { error, tags };
  png_structp png;
  png_infop   info;
  gboolean    done;

  /* The first chunk must be the header, which starts with the size. */
  if (size < 24 || ! dapple_has_magic (data, size, 12, "IHDR"))
    return dapple_png_fail (error, "no IHDR");

  if (check && ! check (MIN (dapple_get_be32 (data + 16), G_MAXINT),
                        MIN (dapple_get_be32 (data + 20), G_MAXINT), error))
    return FALSE;

  png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &report, on_error,
                                on_warning);
  info = png_create_info_struct (png);
  png_set_read_fn (png, &bytes, on_read);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_chunk_malloc_max (png, MAX (size, png_get_chunk_malloc_max (png)));

  done = try_to_decode (png, info, pixels, tags, error);
  png_destroy_read_struct (&png, &info, NULL);

  return done;
}
