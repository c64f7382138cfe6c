/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The mapper that follows rule.h. */

#include "core/ramp/rule.h"
#include "core/simd/kernels.h"

typedef struct
{
  DappleMapper         mapper;
  DappleRule           rule;
  DappleCuts          *cuts;
  const DappleKernels *kernels;
} Ramp;

/* With more in the pattern, making the cuts would take longer than dithering a
 * sprite. */
#define MAX_THRESHOLDS (64 * 64)

/* A short ramp made ready for 8-bit pixels: for each threshold of the pattern,
 * the tones at which the colour changes. A pixel then needs only a few
 * comparisons.
 */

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

/* NULL where the ramp, the pattern or the exact colours do not suit the kernel.
 * Free the result with g_free().
 */
static DappleCuts *
cuts_new (const DappleRule *rule, const DappleMapperInput *input)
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

static void
ramp_map (DappleMapper      *mapper,
          const DapplePixel *pixels,
          const guint16     *thresholds,
          gint               count,
          guint16           *indices)
{
  const Ramp *ramp = (Ramp *) mapper;

  ramp->kernels->rule (&ramp->rule, pixels, thresholds, count, indices);
}

static void
ramp_diffuse (DappleMapper *mapper, const DappleBand *band)
{
  const DappleRule  *rule = &((Ramp *) mapper)->rule;
  gint               width = band->diffuser->width;
  g_autofree gint32 *tones = g_new (gint32, band->n_rows * band->stride);

  for (gint row = 0; row < band->n_rows; row++)
    dapple_rule_get_tones (rule, band->pixels + row * band->stride, width,
                           tones + row * band->stride);

  for (gint row = 0; row < band->n_rows; row++)
    for (DappleSweep sweep = dapple_band_start_sweep (band, row);
         sweep.count > 0;)
      {
        guint16 *index = &band->indices[sweep.place];
        gdouble  biased = dapple_rule_get_position (rule, tones[sweep.place]) +
                         rule->bias;
        gfloat       position = (gfloat) CLAMP (biased, 0, rule->n_steps - 1);
        gint         step = (gint) position;
        gfloat       fraction = position - (gfloat) step;
        DappleVector error = { 0 };

        /* A tone right on a stop stays clean, so it swallows the error. */
        if (*index == DAPPLE_UNDECIDED && fraction > 0)
          {
            DappleVector wanted = (DappleVector) { fraction } +
                                  dapple_sweep_get_error (&sweep);
            DappleLanes rounds_up = wanted >= 0.5f;

            step -= rounds_up[0];
            error = dapple_vector_choose (rounds_up, wanted - 1, wanted);
          }

        if (*index == DAPPLE_UNDECIDED)
          *index = rule->entries[step];

        dapple_sweep_advance (&sweep, error);
      }
}

static void
ramp_map_rgba8 (DappleMapper *mapper,
                gint          x,
                gint          y,
                const guint8 *source,
                gint          count,
                guint8       *dest)
{
  const Ramp *ramp = (Ramp *) mapper;

  ramp->kernels->ramp (ramp->cuts, dapple_wrap (x, ramp->cuts->width),
                       dapple_wrap (y, ramp->cuts->height), source, count,
                       dest);
}

static void
ramp_free (DappleMapper *mapper)
{
  g_free (((Ramp *) mapper)->cuts);
  g_free (mapper);
}

static Ramp *
new_ramp (const DappleSettings *settings,
          const DapplePalette  *palette,
          const DappleLine     *line)
{
  Ramp *ramp = g_new0 (Ramp, 1);

  ramp->mapper = (DappleMapper) { .map = ramp_map,
                                  .diffuse = ramp_diffuse,
                                  .free = ramp_free };
  ramp->kernels = dapple_kernels_choose ();
  dapple_rule_init (&ramp->rule, settings, palette, line);

  return ramp;
}

DappleMapper *
dapple_ramp_new (const DappleMapperInput *input)
{
  Ramp *ramp = new_ramp (input->settings, input->palette, NULL);

  ramp->cuts = cuts_new (&ramp->rule, input);
  if (ramp->cuts)
    ramp->mapper.map_rgba8 = ramp_map_rgba8;

  return &ramp->mapper;
}

DappleMapper *
dapple_ramp_new_along_line (const DappleMapperInput *input)
{
  DappleSettings plain = { .spacing = DAPPLE_SPACING_PALETTE,
                           .strength = input->settings->strength,
                           .threshold = input->settings->threshold };
  DappleLine     line;

  if (! dapple_line_fit (&line, input->palette))
    return NULL;

  return &new_ramp (&plain, input->palette, &line)->mapper;
}

const DappleRule *
dapple_ramp_get_rule (const DappleMapper *mapper)
{
  return mapper->map == ramp_map ? &((const Ramp *) mapper)->rule : NULL;
}
