/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/error.h"

#define EXCERPT_LENGTH 40

typedef struct
{
  const gchar *argument;
} DappleErrorPrivate;

static void
dapple_error_private_init (DappleErrorPrivate *private)
{
  private->argument = NULL;
}

static void
dapple_error_private_copy (const DappleErrorPrivate *from,
                           DappleErrorPrivate       *to)
{
  *to = *from;
}

static void
dapple_error_private_clear (DappleErrorPrivate *private G_GNUC_UNUSED)
{
}

G_DEFINE_EXTENDED_ERROR (DappleError, dapple_error)

void
dapple_error_set_argument (GError **error, const gchar *argument)
{
  if (! error || ! *error)
    return;

  if ((*error)->domain != DAPPLE_ERROR)
    {
      g_autoptr (GError) foreign = *error;

      *error = g_error_new_literal (DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
                                    foreign->message);
    }

  dapple_error_get_private (*error)->argument = g_intern_string (argument);
}

const gchar *
dapple_error_get_argument (const GError *error)
{
  return error && error->domain == DAPPLE_ERROR ?
             dapple_error_get_private (error)->argument :
             NULL;
}

gchar *
dapple_excerpt (const gchar *word)
{
  return g_utf8_substring (word, 0,
                           MIN (g_utf8_strlen (word, -1), EXCERPT_LENGTH));
}
