/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Each target defines libFuzzer's entry point. */

#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* A parser either succeeds or leaves a message that can be shown. */
static inline void
assert_outcome (gboolean has_succeeded, const GError *error)
{
  g_assert_true (has_succeeded == (error == NULL));
  g_assert_true (! error || g_utf8_validate (error->message, -1, NULL));
}
