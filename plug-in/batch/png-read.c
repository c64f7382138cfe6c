/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/png-read.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <libgimpbase/gimpbase.h>

#include "batch/apng.h"
#include "core/error.h"
#include "formats/profile.h"

#define MAX_MILLION_PIXELS 256

/* Dithering needs some 64 bytes for each column. */
#define MAX_MILLION_ON_A_SIDE 2

#define MILLION G_GINT64_CONSTANT (1000000)

typedef struct
{
  DappleReading *reading;
  DapplePngTags  tags;
  gint           orientation;
} Png;

static gboolean
check_size (gint64 width, gint64 height, GError **error)
{
  if (width * height > MAX_MILLION_PIXELS * MILLION ||
      MAX (width, height) > MAX_MILLION_ON_A_SIDE * MILLION)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("%d × %d is past the limit of %d million pixels, or "
                          "%d million on a side. Cut the picture into parts."),
                        (gint) width, (gint) height, MAX_MILLION_PIXELS,
                        MAX_MILLION_ON_A_SIDE);

  return TRUE;
}

/* Exif's 1 to 8, or 0. GIMP's library stands between Dapple and gexiv2, whose
 * own file has another name in each release of GIMP.
 */
static gint
read_orientation (const gchar *path)
{
  static GMutex            xmp_toolkit;
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&xmp_toolkit);
  g_autoptr (GFile)        file = g_file_new_for_path (path);
  g_autoptr (GObject)      metadata =
      G_OBJECT (gimp_metadata_load_from_file (file, NULL));
  g_autofree gchar *tags =
      metadata ? gimp_metadata_serialize ((GimpMetadata *) metadata) : NULL;
  g_auto (GStrv) parts = g_regex_split_simple (
      "(?:Exif.Image|Xmp.tiff).Orientation\">([1-8])<", tags ? tags : "", 0, 0);

  return g_strv_length (parts) > 1 ? parts[1][0] - '0' : 0;
}

/* Exif's orientations from 5 on swap the axes. */
static gboolean
turn_upright (DappleFrame     *canvas,
              gint             orientation,
              DappleOwnedView *upright,
              GError         **error)
{
  DappleView stored = canvas->layer;
  gsize      size = dapple_format_get_size (stored.format);
  gboolean   swaps = orientation >= 5;
  gboolean   flips_x = strchr ("2378", '0' + orientation) != NULL;
  gboolean   flips_y = strchr ("3467", '0' + orientation) != NULL;

  if (swaps)
    *canvas = (DappleFrame) { stored,
                              canvas->height,
                              canvas->width,
                              { canvas->resolution.y, canvas->resolution.x },
                              canvas->delay };

  if (! dapple_view_try_new (
          upright, (DappleRect) { 0, 0, canvas->width, canvas->height },
          stored.format, error))
    return FALSE;

  for (gint y = 0; y < stored.rect.height; y++)
    for (gint x = 0; x < stored.rect.width; x++)
      {
        gint u = flips_x ? stored.rect.width - 1 - x : x;
        gint v = flips_y ? stored.rect.height - 1 - y : y;

        memcpy (dapple_view_at (upright, swaps ? v : u, swaps ? u : v),
                dapple_view_at (&stored, x, y), size);
      }

  canvas->layer = *upright;

  return TRUE;
}

static gboolean
take_stored (const DappleFrame *stored, gpointer data, GError **error)
{
  Png                     *png = data;
  DappleFrame              canvas = *stored;
  g_auto (DappleOwnedView) upright = { 0 };

  canvas.resolution = png->tags.resolution;

  if ((png->tags.profile &&
       ! dapple_profile_convert_to_srgb (png->tags.profile, &canvas.layer)) ||
      png->tags.has_bad_profile)
    png->reading->warning = _(
        "These were read without their colour profiles, which are damaged or for HDR or video. Export them again as sRGB:");

  return (png->orientation <= 1 ||
          turn_upright (&canvas, png->orientation, &upright, error)) &&
         png->reading->take (&canvas, png->reading->data, error);
}

static gboolean
read_with_tags (const gchar *path, Png *png, GError **error)
{
  g_autofree guint8       *data = NULL;
  gsize                    size;
  g_auto (DappleOwnedView) still = { 0 };

  if (! g_file_get_contents (path, (gchar **) &data, &size, error) ||
      ! dapple_png_decode (data, size, check_size, &still, &png->tags, error))
    return FALSE;

  if (png->tags.may_be_turned)
    png->orientation = read_orientation (path);

  if (dapple_apng_has_frames (data, size))
    {
      DappleReading frames = { .layers = png->reading->layers,
                               .take = take_stored,
                               .data = png };
      gboolean      done = dapple_apng_play (data, size, &frames, error);

      if (frames.warning)
        png->reading->warning = frames.warning;

      return done;
    }

  if (png->reading->colormap && ! png->tags.profile && png->orientation <= 1)
    png->reading->indices = dapple_png_decode_indices (data, size,
                                                       png->reading->colormap);

  g_clear_pointer (&data, g_free);

  return take_stored (&(DappleFrame) { .layer = still,
                                       .width = still.rect.width,
                                       .height = still.rect.height },
                      png, error);
}

gboolean
dapple_png_read (const gchar *path, DappleReading *reading, GError **error)
{
  Png      png = { .reading = reading };
  gboolean done = read_with_tags (path, &png, error);

  dapple_png_tags_clear (&png.tags);

  return done;
}
