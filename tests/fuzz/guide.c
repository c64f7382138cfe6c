/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/guide.h"
#include "fuzz.h"

/* A larger guide only takes longer. */
#define MAX_SIDE 512

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar        *text = g_strndup ((const gchar *) data, size);
  g_autofree gchar        *written = NULL;
  g_autoptr (GError)       error = NULL;
  g_auto (DappleOwnedView) guide = { 0 };
  g_auto (DappleOwnedView) again = { 0 };
  gchar                   *rest = text;
  gboolean                 is_read;

  for (gint side = 0; side < 2; side++)
    if (g_ascii_strtoll (rest, &rest, 10) > MAX_SIDE)
      return 0;

  is_read = dapple_guide_parse (&guide, text, &error);
  assert_outcome (is_read, error);
  if (! is_read)
    return 0;

  written = dapple_guide_to_text (&guide);
  g_assert_true (dapple_guide_parse (&again, written, NULL));
  g_assert_cmpmem (again.data, 4 * dapple_rect_get_area (again.rect),
                   guide.data, 4 * dapple_rect_get_area (guide.rect));

  return 0;
}
