/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/analysis.h"

#include "fuzz.h"

static gchar *
rewrite (const gchar *text, GError **error)
{
  DapplePalette           palette;
  DappleRamps             ramps;
  g_auto (DappleSettings) settings = { 0 };

  if (! dapple_ramps_parse (&ramps, text, NULL, error))
    return NULL;

  /* The operation does this with whatever an XCF file holds. */
  dapple_palette_parse_hex (&palette, "000000 ff004d 008751 fff1e8", NULL);
  dapple_settings_init (&settings);
  dapple_ramps_complete (&ramps,
                         &(DappleRampsInput) { NULL, &palette, &settings });

  return dapple_ramps_to_text (&ramps);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar  *text = g_strndup ((const gchar *) data, size);
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *written = rewrite (text, &error);
  g_autofree gchar  *again = written ? rewrite (written, NULL) : NULL;

  assert_outcome (written != NULL, error);
  g_assert_cmpstr (again, ==, written);

  return 0;
}
