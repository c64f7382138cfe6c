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
turn_upright (DappleOwnedView *upright, gint orientation, GError **error)
{
  g_auto (DappleOwnedView) stored = *upright;
  gsize                    size = dapple_format_get_size (stored.format);
  gboolean                 swaps = orientation >= 5;
  gboolean                 flips_x = strchr ("2378", '0' + orientation) != NULL;
  gboolean                 flips_y = strchr ("3467", '0' + orientation) != NULL;

  *upright = (DappleView) { 0 };
  if (! dapple_view_try_new (
          upright,
          swaps ? (DappleRect) { 0, 0, stored.rect.height, stored.rect.width } :
                  stored.rect,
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

  return TRUE;
}

static gboolean
add_stored (DappleReading       *reading,
            const DapplePngTags *tags,
            gint                 orientation,
            DappleOwnedView     *layer,
            gint                 delay,
            GError             **error)
{
  DapplePictures  *pictures = reading->pictures;
  DappleResolution turned = { tags->resolution.y, tags->resolution.x };

  if (((tags->profile &&
        ! dapple_profile_convert_to_srgb (tags->profile, layer)) ||
       tags->has_bad_profile) &&
      ! pictures->warning)
    pictures->warning = _(
        "These were read without their colour profiles, which are damaged or for HDR or video. Export them again as sRGB:");

  if (orientation > 1 && ! turn_upright (layer, orientation, error))
    return FALSE;

  pictures->set.width = layer->rect.width;
  pictures->set.height = layer->rect.height;
  pictures->resolution = orientation >= 5 ? turned : tags->resolution;

  return dapple_reading_add (reading, layer, delay, error);
}

static void
add_indices (DapplePictures *pictures, const guint8 *data, gsize size)
{
  DapplePalette colormap;

  pictures->set.indices = dapple_png_decode_indices (data, size, &colormap);
  if (! pictures->set.indices)
    return;

  pictures->set.colormap = g_memdup2 (&colormap, sizeof colormap);
  pictures->size += sizeof colormap + pictures->size / 4;
}

gboolean
dapple_png_read (const gchar *path, DappleReading *reading, GError **error)
{
  g_autofree guint8       *data = NULL;
  g_auto (DappleOwnedView) still = { 0 };
  g_auto (DappleOwnedView) screen = { 0 };
  g_auto (DapplePngTags)   tags = { 0 };
  DappleBytes              file = { 0 };
  gint                     orientation, n_frames;

  if (! g_file_get_contents (path, (gchar **) &data, &file.end, error) ||
      ! dapple_png_decode (data, file.end, check_size, &still, &tags, error))
    return FALSE;

  file.file = data;
  screen.rect = still.rect;
  orientation = tags.may_be_turned ? read_orientation (path) : 0;
  n_frames = dapple_reading_count_frames (
      reading, dapple_apng_count_frames (data, file.end));

  for (gint i = 0; i < n_frames; i++)
    {
      g_auto (DappleOwnedView) frame = { 0 };
      gint                     delay;

      if (! dapple_apng_take_frame (&file, &screen, &frame, &delay, error) ||
          ! add_stored (reading, &tags, orientation, &frame, delay, error))
        return FALSE;
    }

  if (n_frames == 0 &&
      ! add_stored (reading, &tags, orientation, &still, 0, error))
    return FALSE;

  if (n_frames == 0 && reading->for_machine && ! tags.profile &&
      orientation <= 1)
    add_indices (reading->pictures, data, file.end);

  return TRUE;
}
