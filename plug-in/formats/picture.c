/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/picture.h"

#include <stdlib.h>

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "formats/bytes.h"

#define BMP_INFO_SIZE 40

typedef struct
{
  DappleSizeCheck *check;
  GError          *refusal;
} Guard;

/* GdkPixbuf's own test would take some raw palettes for icons or Targa files.
 */
gboolean
dapple_picture_has_signature (const guint8 *data, gsize size)
{
  return dapple_png_has_signature (data, size) ||
         dapple_has_magic (data, size, 0, "GIF8") ||
         (dapple_has_magic (data, size, 0, "BM") &&
          dapple_has_magic (data, size, 15, "\0\0\0")) ||
         (dapple_has_magic (data, size, 0, "\xff\xd8\xff") && size > 4 &&
          data[3] >= 0xc0 &&
          (data[4] == 0 || dapple_has_magic (data, size, 6, "Exif"))) ||
         dapple_has_magic (data, size, 0, "II*\0") ||
         dapple_has_magic (data, size, 0, "MM\0*") ||
         (dapple_has_magic (data, size, 0, "RIFF") &&
          dapple_has_magic (data, size, 8, "WEBP"));
}

static gboolean
fail_to_decode (GError **error, const gchar *message)
{
  g_autofree gchar *shown = g_utf8_make_valid (message, -1);

  return dapple_fail (
      error, DAPPLE_ERROR_INVALID,
      _("The image cannot be decoded (%s). Save it again as a PNG."), shown);
}

static void
on_size_prepared (GdkPixbufLoader *loader,
                  gint             width,
                  gint             height,
                  Guard           *guard)
{
  /* Asking for no pixels stops a loader before it allocates any. */
  if (guard->refusal || ! guard->check (width, height, &guard->refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

/* Where GdkPixbuf is built on glycin, it tells the size only after decoding. */
static gboolean
check_header (const guint8    *data,
              gsize            size,
              DappleSizeCheck *check,
              GError         **error)
{
  gint64 width = 1;
  gint64 height = 1;

  if (size >= 10 && dapple_has_magic (data, size, 0, "GIF8"))
    {
      width = dapple_get_le16 (data + 6);
      height = dapple_get_le16 (data + 8);
    }
  else if (size >= 26 && dapple_has_magic (data, size, 0, "BM") &&
           data[14] >= BMP_INFO_SIZE)
    {
      width = (gint32) dapple_get_le32 (data + 18);
      height = llabs ((gint32) dapple_get_le32 (data + 22));
    }

  return width > 0 && height > 0 ? check (width, height, error) :
                                   fail_to_decode (error, "no pixels");
}

static gboolean
load (const guint8    *data,
      gsize            size,
      DappleSizeCheck *check,
      DappleOwnedView *pixels,
      GError         **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GdkPixbuf)       rgba = NULL;
  g_autoptr (GError)          cause = NULL;
  Guard                       guard = { check, NULL };
  GdkPixbuf                  *pixbuf = NULL;
  DappleRect                  rect;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared),
                    &guard);

  /* A write that fails closes the loader. */
  if (gdk_pixbuf_loader_write (loader, data, size, &cause) &&
      gdk_pixbuf_loader_close (loader, &cause))
    pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);

  if (guard.refusal)
    {
      g_propagate_error (error, guard.refusal);
      return FALSE;
    }
  if (! pixbuf)
    return fail_to_decode (error, cause ? cause->message : "?");

  /* Rows of four bytes a pixel have no gap between them. */
  rgba = gdk_pixbuf_add_alpha (pixbuf, FALSE, 0, 0, 0);
  rect = (DappleRect) { 0, 0, gdk_pixbuf_get_width (rgba),
                        gdk_pixbuf_get_height (rgba) };
  *pixels = dapple_view_copy (
      &(DappleView) { gdk_pixbuf_get_pixels (rgba), rect, DAPPLE_FORMAT_RGBA8 },
      rect);

  return TRUE;
}

gboolean
dapple_picture_decode (const guint8    *data,
                       gsize            size,
                       DappleSizeCheck *check,
                       DappleOwnedView *pixels,
                       GError         **error)
{
  if (size == 0)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("The file is empty. Save or download it again."));

  return dapple_png_has_signature (data, size) ?
             dapple_png_decode (data, size, check, pixels, NULL, error) :
             check_header (data, size, check, error) &&
                 load (data, size, check, pixels, error);
}
