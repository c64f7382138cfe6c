/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/palette.h"
#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar  *text = g_strndup ((const gchar *) data, size);
  g_autofree gchar  *written = NULL;
  g_autoptr (GError) error = NULL;
  DapplePalette      palette, again;
  gboolean is_read = dapple_palette_parse_hex (&palette, text, &error);

  assert_outcome (is_read, error);
  if (! is_read)
    return 0;

  written = dapple_palette_to_hex (&palette);
  g_assert_true (dapple_palette_parse_hex (&again, written, NULL));
  g_assert_cmpmem (again.colors, 3 * again.n_colors, palette.colors,
                   3 * palette.n_colors);

  return 0;
}
