/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a batch reads by itself: a GIF's blocks, and a PNG's tags and frames. */

#include <zlib.h>

#include "batch/apng.h"
#include "batch/gif.h"
#include "core/error.h"
#include "formats/png-decode.h"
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
play (const guint8 *data,
      gsize         size,
      DappleRect    canvas,
      GBytes       *profile,
      GError      **error)
{
  g_auto (DappleOwnedView) screen = { .rect = canvas };
  DappleBytes              file = { data, 0, size };

  for (gint i = dapple_apng_count_frames (data, size), delay; i > 0; i--)
    {
      g_auto (DappleOwnedView) frame = { 0 };

      if (! dapple_apng_take_frame (&file, &screen, &frame, &delay, error))
        return FALSE;

      g_assert_cmpint (frame.rect.width, ==, canvas.width);
      g_assert_cmpint (frame.rect.height, ==, canvas.height);
      if (profile)
        dapple_profile_convert_to_srgb (profile, &frame);
    }

  return TRUE;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree guint8       *png = g_memdup2 (data, size);
  g_auto (DappleOwnedView) still = { 0 };
  g_auto (DapplePngTags)   tags = { 0 };
  g_autoptr (GError)       error = NULL;

  gboolean is_read;

  g_array_unref (dapple_gif_list_disposals (data, size, &is_read));

  mend_checksums (png, size);
  is_read = dapple_png_decode (png, size, check_size, &still, &tags, &error) &&
            play (png, size, still.rect, tags.profile, &error);

  assert_outcome (is_read, error);

  return 0;
}
