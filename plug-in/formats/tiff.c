/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/tiff.h"

#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

/* Exif's thumbnail comes second, and need not say what it is. */
static gboolean
is_thumbnail (TIFF *tiff)
{
  guint32 type = 0;
  guint16 compression = 0;

  TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &type);
  TIFFGetField (tiff, TIFFTAG_COMPRESSION, &compression);

  return type == FILETYPE_REDUCEDIMAGE ||
         (compression == COMPRESSION_OJPEG && TIFFCurrentDirectory (tiff) == 1);
}

/* GIMP saves each layer as a named page, and does not always sign the file.
 * Scanners and ImageMagick name pages too, but they leave out the sample
 * format when it is the default.
 */
static gboolean
is_layer (TIFF *tiff)
{
  const gchar *name;
  guint32      type = 0;
  guint16      format;

  TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &type);

  return type == FILETYPE_PAGE &&
         TIFFGetField (tiff, TIFFTAG_PAGENAME, &name) &&
         TIFFGetField (tiff, TIFFTAG_SAMPLEFORMAT, &format);
}

static guint64
find_end_of_pixels (TIFF *tiff)
{
  guint32 last = (TIFFIsTiled (tiff) ? TIFFNumberOfTiles (tiff) :
                                       TIFFNumberOfStrips (tiff)) -
                 1;

  return TIFFGetStrileOffset (tiff, last) + TIFFGetStrileByteCount (tiff, last);
}

DappleTiffOutline
dapple_tiff_get_outline (const gchar *path, gsize size)
{
  DappleTiffOutline outline = { 0 };
  g_autoptr (TIFF)  tiff = NULL;
  gfloat            resolution;

  /* GIMP's loader has reported what is wrong. */
  TIFFSetErrorHandler (NULL);
  TIFFSetWarningHandler (NULL);

  if (! (tiff = TIFFOpen (path, "r")))
    return outline;

  outline.has_resolution = TIFFGetField (tiff, TIFFTAG_XRESOLUTION,
                                         &resolution);

  do
    if (is_thumbnail (tiff))
      {
        outline.n_thumbnails++;
      }
    else
      {
        outline.n_pages++;
        outline.has_layers |= is_layer (tiff);
        outline.is_cut_short |= find_end_of_pixels (tiff) > size;
      }
  while (TIFFReadDirectory (tiff));

  return outline;
}
