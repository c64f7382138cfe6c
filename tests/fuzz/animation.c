/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a batch reads by itself: a GIF's blocks, and a PNG's tags and frames. */

#include <zlib.h>

#include "batch/apng.h"
#include "batch/gif.h"
#include "core/error.h"
#include "formats/bytes.h"
#include "formats/profile.h"
#include "fuzz.h"

/* Otherwise libpng would refuse nearly every mutation. */
static void
mend_checksums (guint8 *data, gsize size)
{
  for (gsize at = 8; at + 12 <= size;)
    {
      gsize   length = dapple_get_be32 (data + at);
      guint32 crc;

      if (length > size - at - 12)
        return;

      crc = GUINT32_TO_BE (crc32 (0, data + at + 4, length + 4));
      memcpy (data + at + 8 + length, &crc, 4);
      at += length + 12;
    }
}

static gboolean
check_size (gint64 width, gint64 height, GError **error)
{
  return width * height <= 4096 ||
         dapple_fail (error, DAPPLE_ERROR_LIMIT, "Too slow to fuzz");
}

static gboolean
take (const DappleFrame *canvas, gpointer tags, GError **error G_GNUC_UNUSED)
{
  GBytes *profile = ((DapplePngTags *) tags)->profile;

  g_assert_cmpint (canvas->layer.rect.width, <=, canvas->width);
  g_assert_cmpint (canvas->layer.rect.height, <=, canvas->height);
  if (profile)
    dapple_profile_convert_to_srgb (profile, &canvas->layer);

  return TRUE;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree guint8       *png = g_memdup2 (data, size);
  g_auto (DappleOwnedView) still = { 0 };
  g_auto (DapplePngTags)   tags = { 0 };
  g_autoptr (GError)       error = NULL;
  DappleReading            reading = { .layers = DAPPLE_LAYERS_EACH,
                                       .take = take,
                                       .data = &tags };
  gboolean                 is_read;

  g_array_unref (dapple_gif_list_disposals (data, size, &is_read));

  mend_checksums (png, size);
  is_read = dapple_png_decode (png, size, check_size, &still, &tags, &error) &&
            (! dapple_apng_has_frames (png, size) ||
             dapple_apng_play (png, size, &reading, &error));

  assert_outcome (is_read, error);

  return 0;
}
