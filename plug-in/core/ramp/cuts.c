/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/ramp/cuts.h"

/* With more in the pattern, making the cuts would take longer than dithering a
 * sprite. */
#define MAX_THRESHOLDS (64 * 64)

static void
fill_row (const DappleCuts *cuts,
          const DappleRule *rule,
          const guint16    *thresholds,
          gint              n_thresholds,
          gint32           *row)
{
  for (gint step = 1; step <= cuts->n_cuts;
       step++, row += cuts->width + DAPPLE_LANES)
    for (gint x = 0; x < cuts->width + DAPPLE_LANES; x++)
      if (x < n_thresholds)
        row[x] = (dapple_rule_find_cut (rule, thresholds[x], step) +
                  DAPPLE_LEVEL - 1) /
                     DAPPLE_LEVEL -
                 1;
      else
        row[x] = row[x - n_thresholds];
}

DappleCuts *
dapple_cuts_new (const DappleRule *rule, const DappleMapperInput *input)
{
  const DappleMatrix  *matrix = input->pattern->matrix;
  const DapplePalette *palette = input->palette;
  DappleExactTable     exact = { 0 };
  DappleTone           tone = input->settings->tone;
  gint                 n_steps = rule->n_steps;
  gint                 width;
  gsize                row_length;
  DappleCuts          *cuts;

  if (! matrix || matrix->width * matrix->height > MAX_THRESHOLDS ||
      tone == DAPPLE_TONE_LINEAR || n_steps > DAPPLE_LANES ||
      dapple_exact_pack (input->exact, palette, &exact, 1) < 0)
    return NULL;

  width = (DAPPLE_LANES + matrix->width - 1) / matrix->width * matrix->width;
  row_length = (gsize) (n_steps - 1) * (width + DAPPLE_LANES);

  cuts = g_malloc0 (sizeof (DappleCuts) +
                    sizeof (gint32) * row_length * matrix->height);
  cuts->width = width;
  cuts->height = matrix->height;
  cuts->n_cuts = n_steps - 1;
  cuts->has_exact = input->exact->count > 0;
  cuts->exact = exact;
  cuts->red = (gint16) dapple_pixel_get_tone ((DapplePixel) { .r = 1 }, tone);
  cuts->green = (gint16) dapple_pixel_get_tone ((DapplePixel) { .g = 1 }, tone);
  cuts->blue = (gint16) dapple_pixel_get_tone ((DapplePixel) { .b = 1 }, tone);

  for (gint i = 0; i < n_steps; i++)
    cuts->colors[i] = dapple_color_to_word (palette->colors[rule->entries[i]]);

  for (gsize y = 0; y < (gsize) matrix->height; y++)
    fill_row (cuts, rule, matrix->thresholds + y * matrix->width, matrix->width,
              cuts->tones + y * row_length);

  return cuts;
}
