/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The error domain for everything that a user can get wrong. */

#pragma once

#include <glib.h>

#define DAPPLE_ERROR (dapple_error_quark ())

typedef enum
{
  DAPPLE_ERROR_INVALID,   /* a setting or a file's content makes no sense */
  DAPPLE_ERROR_NOT_FOUND, /* a name leads nowhere */
  DAPPLE_ERROR_LIMIT,     /* past one of the documented limits */
  DAPPLE_ERROR_REFUSED,   /* the image or layer cannot take the result */
  DAPPLE_ERROR_NO_MODULE, /* the GEGL module has yet to be put in place */
} DappleError;

GQuark dapple_error_quark (void);

/* Sets an error and returns FALSE, so that a check can end in one statement. */
#define dapple_fail(error, code, ...)                                          \
  (g_set_error (error, DAPPLE_ERROR, code, __VA_ARGS__), FALSE)

/* The same where a pointer is returned. */
#define dapple_fail_null(error, code, ...)                                     \
  (g_set_error (error, DAPPLE_ERROR, code, __VA_ARGS__), NULL)

/* Says which @argument the error that was just set is about, and returns FALSE.
 * A dialog shows the message beside that argument's control.
 */
#define dapple_blame(error, argument)                                          \
  (dapple_error_set_argument (error, argument), FALSE)

/* Both in one. */
#define dapple_fail_at(error, argument, code, ...)                             \
  (g_set_error (error, DAPPLE_ERROR, code, __VA_ARGS__),                       \
   dapple_blame (error, argument))

void dapple_error_set_argument (GError **error, const gchar *argument);

/* NULL if @error is, or if it is about no argument. */
const gchar *dapple_error_get_argument (const GError *error);

/* The start of a wrong @word, for a message to repeat. It must be UTF-8. */
gchar *dapple_excerpt (const gchar *word);
