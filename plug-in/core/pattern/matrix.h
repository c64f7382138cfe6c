/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A tile of thresholds, and the ways to make one. */

#pragma once

#include "core/settings.h"

#define DAPPLE_MAX_MATRIX_SIZE 1024

/* A threshold is the ramp rule's t in 65536ths, rounded down but never to 0. */
#define DAPPLE_THRESHOLD_ONE 65536

/* One block of memory: free it with g_free(). */
typedef struct
{
  gint    width;
  gint    height;
  guint16 thresholds[];
} DappleMatrix;

/* For callers that know a size before they have the values. */
gboolean dapple_matrix_check_size (gint64 width, gint64 height, GError **error);

/* Only the order of the @values matters. The size must be within the limit. */
DappleMatrix *
dapple_matrix_new (gint width, gint height, const gdouble *values);

/* Reads rows of numbers such as "0 2; 3 1". */
DappleMatrix *dapple_matrix_parse (const gchar *text, GError **error);

/* Rows of numbers that read back as @matrix. */
gchar *dapple_matrix_to_text (const DappleMatrix *matrix);

/* Whether @text is meant as rows of numbers, rather than as a name or a path.
 */
gboolean dapple_matrix_is_typed (const gchar *text);

/* The tile of any ordered pattern but white noise and `custom`. */
DappleMatrix *dapple_matrix_new_builtin (DapplePatternKind kind,
                                         DappleBayerSize   bayer_size,
                                         gint              seed);

DappleMatrix *dapple_matrix_copy (const DappleMatrix *matrix);

/* Scrambles the bits of @value. 0 stays 0. */
static inline guint32
dapple_scramble (guint32 value)
{
  value = (value ^ value >> 16) * 0x7feb352du;
  value = (value ^ value >> 15) * 0x846ca68bu;

  return value ^ value >> 16;
}
