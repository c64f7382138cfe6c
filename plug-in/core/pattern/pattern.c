/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pattern/pattern.h"

#include "core/pattern/diffusion.h"

void
dapple_pattern_init (DapplePattern        *pattern,
                     const DappleSettings *settings,
                     const DappleMatrix   *custom)
{
  *pattern = (DapplePattern) { 0 };

  if (settings->pattern == DAPPLE_PATTERN_WHITE_NOISE)
    pattern->noise_key = dapple_scramble ((guint32) settings->seed + 1);
  else if (settings->pattern == DAPPLE_PATTERN_CUSTOM)
    pattern->matrix = dapple_matrix_copy (custom);
  else if (dapple_diffusion_kernel_find (settings->pattern))
    pattern->matrix = dapple_matrix_new_builtin (DAPPLE_PATTERN_BAYER,
                                                 DAPPLE_BAYER_8X8, 0);
  else
    pattern->matrix = dapple_matrix_new_builtin (
        settings->pattern, settings->bayer_size, settings->seed);
}

void
dapple_pattern_clear (DapplePattern *pattern)
{
  g_clear_pointer (&pattern->matrix, g_free);
}

guint16
dapple_pattern_get (const DapplePattern *pattern, gint x, gint y)
{
  guint16 threshold;

  dapple_pattern_get_row (pattern, x, y, 1, &threshold);

  return threshold;
}

static void
get_noise_row (guint32 key, gint x, gint y, gint count, guint16 *thresholds)
{
  guint32 row_key = dapple_scramble (key + (guint32) y);

  for (gint i = 0; i < count; i++)
    thresholds[i] = (guint16) (dapple_scramble (row_key + (guint32) (x + i) *
                                                              0x9e3779b9u) >>
                                   16 |
                               1);
}

void
dapple_pattern_get_row (const DapplePattern *pattern,
                        gint                 x,
                        gint                 y,
                        gint                 count,
                        guint16             *thresholds)
{
  const DappleMatrix *matrix = pattern->matrix;
  const guint16      *row;
  gint                column, head, done;

  if (! matrix)
    {
      get_noise_row (pattern->noise_key, x, y, count, thresholds);
      return;
    }

  row = matrix->thresholds +
        (gsize) dapple_wrap (y, matrix->height) * matrix->width;
  column = dapple_wrap (x, matrix->width);
  done = MIN (count, matrix->width);
  head = MIN (done, matrix->width - column);

  memcpy (thresholds, row + column, sizeof (guint16) * head);
  memcpy (thresholds + head, row, sizeof (guint16) * (done - head));

  for (; done < count; done *= 2)
    memcpy (thresholds + done, thresholds,
            sizeof (guint16) * MIN (done, count - done));
}
