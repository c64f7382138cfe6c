/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/png-decode.h"

#include <glib/gi18n-lib.h>
#include <png.h>

#include "core/error.h"
#include "formats/bytes.h"
#include "formats/profile.h"
#include "formats/tiff.h"

#define EXIF_PREFIX "Exif\0\0"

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
  dapple_png_fail (png_get_error_ptr (png), message);
  png_longjmp (png, 1);
}

/* Warnings concern chunks that the pixels do not depend on. */
static void
on_warning (png_structp png         G_GNUC_UNUSED,
            png_const_charp message G_GNUC_UNUSED)
{
}

/* A profile wins over the sRGB chunk, and that over gamma and primaries. */
static GBytes *
get_profile (png_structp png, png_infop info)
{
  png_charp   name;
  png_bytep   data;
  png_uint_32 size;
  gdouble     gamma = 0;
  gdouble     xy[8] = { 0 };

  if (png_get_iCCP (png, info, &name, NULL, &data, &size))
    {
      g_autoptr (GBytes) icc = g_bytes_new (data, size);

      return dapple_profile_is_srgb (icc) ? NULL : g_steal_pointer (&icc);
    }

  if (png_get_valid (png, info, PNG_INFO_sRGB))
    return NULL;

  png_get_gAMA (png, info, &gamma);
  if (png_get_color_type (png, info) & PNG_COLOR_MASK_COLOR)
    png_get_cHRM (png, info, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6,
                  xy + 7);

  return dapple_profile_describe (gamma, xy);
}

static gint
read_exif (const guint8 *data, gsize size)
{
  gsize start = dapple_has_magic (data, size, 0, EXIF_PREFIX) ?
                    sizeof EXIF_PREFIX - 1 :
                    0;

  return dapple_tiff_get_outline (data + start, size - start).orientation;
}

/* ImageMagick and Exiv2 write a name, a length, and lines of hex digits. */
static gint
read_exif_text (const gchar *text)
{
  g_auto (GStrv)         lines = g_strsplit (text, "\n", 4);
  g_autoptr (GByteArray) exif = g_byte_array_new ();

  if (g_strv_length (lines) < 4)
    return 0;

  for (const gchar *c = lines[3]; c[0] && c[1]; c++)
    if (g_ascii_isxdigit (c[0]) && g_ascii_isxdigit (c[1]))
      {
        guint8 byte = (guint8) (g_ascii_xdigit_value (c[0]) << 4 |
                                g_ascii_xdigit_value (c[1]));

        g_byte_array_append (exif, &byte, 1);
        c++;
      }

  return exif->len > 0 ? read_exif (exif->data, exif->len) : 0;
}

/* The value may be an attribute or an element. */
static gint
read_xmp (const gchar *text)
{
  static const gchar name[] = "tiff:Orientation";
  const gchar       *value = strstr (text, name);

  if (! value)
    return 0;

  value += strlen (name);
  value += strspn (value, "=\"'> \t\r\n");

  return *value >= '1' && *value <= '8' ? *value - '0' : 0;
}

static gint
get_orientation (png_structp png, png_infop info)
{
  png_textp   texts = NULL;
  gint        n_texts = png_get_text (png, info, &texts, NULL);
  png_bytep   exif;
  png_uint_32 size;
  gint        by_exif = 0;
  gint        by_xmp = 0;

  if (png_get_eXIf_1 (png, info, &size, &exif))
    by_exif = read_exif (exif, size);

  for (gint i = 0; i < n_texts && by_exif == 0; i++)
    if (g_str_equal (texts[i].key, "Raw profile type exif") ||
        g_str_equal (texts[i].key, "Raw profile type APP1"))
      by_exif = read_exif_text (texts[i].text);
    else if (g_str_equal (texts[i].key, "XML:com.adobe.xmp"))
      by_xmp = read_xmp (texts[i].text);

  return by_exif ? by_exif : by_xmp;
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

  /* Some builds of libpng know the chunks of an animation, and some do not. */
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER,
                               (png_const_bytep) "acTL\0fcTL\0fdAT",
                               tags ? 3 : -1);

  if (! read_pixels (png, info, pixels, error))
    return FALSE;

  if (tags)
    {
      png_read_end (png, info);
      *tags = (DapplePngTags) { get_profile (png, info),
                                get_orientation (png, info),
                                { png_get_x_pixels_per_meter (png, info),
                                  png_get_y_pixels_per_meter (png, info) } };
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
  png_structp png;
  png_infop   info;
  gboolean    done;

  /* The first chunk must be the header, which starts with the size. */
  if (size < 24 || ! dapple_has_magic (data, size, 12, "IHDR"))
    return dapple_png_fail (error, "no IHDR");

  if (check && ! check (MIN (dapple_get_be32 (data + 16), G_MAXINT),
                        MIN (dapple_get_be32 (data + 20), G_MAXINT), error))
    return FALSE;

  png = png_create_read_struct (PNG_LIBPNG_VER_STRING, error, on_error,
                                on_warning);
  info = png_create_info_struct (png);
  png_set_read_fn (png, &bytes, on_read);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_chunk_malloc_max (png, MAX (size, png_get_chunk_malloc_max (png)));

  done = try_to_decode (png, info, pixels, tags, error);
  png_destroy_read_struct (&png, &info, NULL);

  return done;
}
