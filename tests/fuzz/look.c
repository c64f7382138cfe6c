/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "formats/look.h"

#include "fuzz.h"

static gchar *
rewrite (const guint8 *data, gsize size, GError **error)
{
  g_autoptr (DappleLook) look = dapple_look_parse (data, size, error);

  return look ? dapple_look_to_text (look) : NULL;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar  *written = rewrite (data, size, &error);
  g_autofree gchar  *again = written ? rewrite ((const guint8 *) written,
                                                strlen (written), NULL) :
                                       NULL;

  assert_outcome (written != NULL, error);
  g_assert_cmpstr (again, ==, written);

  return 0;
}
