/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/materials.h"

#include "fuzz.h"

static gchar *
rewrite (const gchar *text, GError **error)
{
  g_autoptr (GArray) materials = dapple_materials_parse (text, error);

  return materials ? dapple_materials_to_text (materials) : NULL;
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
