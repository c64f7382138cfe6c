/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The content picks the reader, so this covers every format. */

#include "formats/palette-file.h"
#include "formats/cut-short.h"
#include "formats/format.h"
#include "formats/picture.h"
#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  DapplePalette      palette = { 0 };
  gboolean           is_read;

  dapple_read_image_table (data, size, &palette, NULL);
  dapple_picture_is_cut_short (data, size, size % 2 == 0);

  /* Other images would only test GdkPixbuf's decoders. */
  if (dapple_picture_has_signature (data, size) &&
      ! dapple_png_has_signature (data, size))
    return 0;

  is_read = dapple_palette_read_data (&palette, data, size, &error);
  assert_outcome (is_read, error);
  g_assert_true (! is_read || (palette.n_colors >= 1 &&
                               palette.n_colors <= DAPPLE_MAX_COLORS));

  return 0;
}
