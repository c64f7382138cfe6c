/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pattern/matrix.h"
#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar        *text = g_strndup ((const gchar *) data, size);
  g_autoptr (GError)       error = NULL;
  g_autofree DappleMatrix *matrix = dapple_matrix_parse (text, &error);

  assert_outcome (matrix != NULL, error);
  dapple_matrix_is_typed (text);

  for (gint i = 0; matrix && i < matrix->width * matrix->height; i++)
    g_assert_cmpuint (matrix->thresholds[i], >, 0);

  return 0;
}
