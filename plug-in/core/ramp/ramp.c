/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/ramp/ramp.h"

#include <math.h>

#include "core/mix/line.h"
#include "core/ramp/cuts.h"

/* The rule rounds exact ties up. This keeps floating point from missing one. */
#define TIE 1e-10

#define BUCKET_SHIFT 16
#define N_BUCKETS    ((DAPPLE_TONE_WHITE >> BUCKET_SHIFT) + 1)

/* A tone's position is the rule's i + g. It is a straight line over each piece,
 * and piece k starts at position k / 2: at a stop, or at the cut after it.
 */
typedef struct
{
  gdouble start;
  gdouble slope;
} Piece;

struct _DappleRamp
{
  DappleMapper         mapper;
  DappleTone           tone;
  gboolean             on_line;
  DappleLine           line;
  gdouble              strength;
  gdouble              bias;
  gint                 n_steps;
  guint16              entries[DAPPLE_MAX_COLORS];
  Piece                pieces[2 * DAPPLE_MAX_COLORS];
  guint16              first_piece[N_BUCKETS];
  DappleCuts          *cuts;
  const DappleKernels *kernels;
};

gint32
dapple_pixel_get_tone (DapplePixel pixel, DappleTone tone)
{
  DappleVector linear;

  if (tone == DAPPLE_TONE_LUMA)
    return dapple_pixel_get_luma (pixel);
  if (tone == DAPPLE_TONE_RED)
    return 1000 * pixel.r;

  linear = dapple_pixel_to_linear (pixel);

  return (gint32) lrint (
      (0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]) *
      DAPPLE_TONE_WHITE);
}

static inline gint32
get_tone (const DappleRamp *ramp, DapplePixel pixel)
{
  if (ramp->on_line)
    return (gint32) ((gdouble) dapple_line_project (&ramp->line, pixel) *
                     DAPPLE_TONE_WHITE);

  return dapple_pixel_get_tone (pixel, ramp->tone);
}

static inline gdouble
get_position (const DappleRamp *ramp, gint32 tone)
{
  gint    piece = ramp->first_piece[tone >> BUCKET_SHIFT];
  gdouble past;

  while (tone >= ramp->pieces[piece + 1].start)
    piece++;

  past = tone - ramp->pieces[piece].start;

  return piece * 0.5 + MAX (past, 0) * ramp->pieces[piece].slope;
}

static inline gdouble
get_push (const DappleRamp *ramp, guint16 threshold)
{
  return (0.5 - (gdouble) threshold / DAPPLE_THRESHOLD_ONE) * ramp->strength +
         (ramp->bias + 0.5 + TIE);
}

static inline gint
get_step (const DappleRamp *ramp, gint32 tone, gdouble push)
{
  /* The sum is above -1, so cutting off its fraction also clamps it to 0. */
  gint step = (gint) (get_position (ramp, tone) + push);

  return MIN (step, ramp->n_steps - 1);
}

static void
ramp_map (DappleMapper      *mapper,
          const DapplePixel *pixels,
          const guint16     *thresholds,
          gint               count,
          guint16           *indices)
{
  const DappleRamp *ramp = (DappleRamp *) mapper;

  for (gint i = 0; i < count; i++)
    indices[i] = ramp->entries[get_step (ramp, get_tone (ramp, pixels[i]),
                                         get_push (ramp, thresholds[i]))];
}

static void
ramp_diffuse (DappleMapper *mapper, const DappleBand *band)
{
  const DappleRamp *ramp = (DappleRamp *) mapper;

  for (gint row = 0; row < band->n_rows; row++)
    for (DappleSweep sweep = dapple_band_start_sweep (band, row);
         sweep.count > 0;)
      {
        guint16 *index = &band->indices[sweep.place];
        gdouble  biased =
            get_position (ramp, get_tone (ramp, band->pixels[sweep.place])) +
            ramp->bias;
        gfloat       position = (gfloat) CLAMP (biased, 0, ramp->n_steps - 1);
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
          *index = ramp->entries[step];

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
  const DappleRamp *ramp = (DappleRamp *) mapper;

  ramp->kernels->ramp (ramp->cuts, dapple_wrap (x, ramp->cuts->width),
                       dapple_wrap (y, ramp->cuts->height), source, count,
                       dest);
}

static void
ramp_free (DappleMapper *mapper)
{
  g_free (((DappleRamp *) mapper)->cuts);
  g_free (mapper);
}

/* Fills the ramp's entries, and @tones with the tone of each. */
static void
arrange_colors (DappleRamp           *ramp,
                const DappleSettings *settings,
                const DapplePalette  *palette,
                gint32               *tones)
{
  gboolean own_tones = settings->spacing == DAPPLE_SPACING_PALETTE;
  gboolean sorted = own_tones || settings->order == DAPPLE_ORDER_BRIGHTNESS;

  for (gint entry = 0; entry < palette->n_colors; entry++)
    {
      DappleColor color = palette->colors[entry];
      gint32      tone = get_tone (ramp, dapple_color_to_pixel (color));
      gint        place = ramp->n_steps;

      while (sorted && place > 0 && tones[place - 1] > tone)
        place--;

      if ((sorted && dapple_palette_find (palette, color) < entry) ||
          (own_tones && place > 0 && tones[place - 1] == tone))
        continue;

      for (gint i = ramp->n_steps++; i > place; i--)
        {
          ramp->entries[i] = ramp->entries[i - 1];
          tones[i] = tones[i - 1];
        }

      ramp->entries[place] = (guint16) entry;
      tones[place] = tone;
    }

  for (gint low = 0, high = ramp->n_steps - 1; settings->reverse && low < high;
       low++, high--)
    {
      guint16 entry = ramp->entries[low];

      ramp->entries[low] = ramp->entries[high];
      ramp->entries[high] = entry;
    }
}

static gdouble
get_stop (DappleSpacing spacing, gint step, gint n_steps, const gint32 *tones)
{
  if (spacing == DAPPLE_SPACING_PALETTE)
    return tones[step];
  if (spacing == DAPPLE_SPACING_BANDS)
    return (step + 0.5) * DAPPLE_TONE_WHITE / n_steps;

  return (gdouble) step * DAPPLE_TONE_WHITE / MAX (n_steps - 1, 1);
}

static void
lay_pieces (DappleRamp           *ramp,
            const DappleSettings *settings,
            const DapplePalette  *palette,
            const gint32         *tones)
{
  gdouble stop = get_stop (settings->spacing, 0, ramp->n_steps, tones);
  Piece  *piece = ramp->pieces;

  for (gint step = 1; step < ramp->n_steps; step++)
    {
      gdouble next = get_stop (settings->spacing, step, ramp->n_steps, tones);
      gdouble cut = ramp->on_line ?
                        dapple_line_get_cut (
                            settings, palette->colors[ramp->entries[step - 1]],
                            palette->colors[ramp->entries[step]]) :
                        dapple_mapper_get_cut (settings);

      *piece++ = (Piece) { stop, 0.5 / ((next - stop) * cut) };
      *piece++ = (Piece) { stop + (next - stop) * cut,
                           0.5 / ((next - stop) * (1 - cut)) };
      stop = next;
    }

  piece[0] = (Piece) { stop, 0 };
  piece[1] = (Piece) { G_MAXDOUBLE, 0 };

  for (gint bucket = 0, first = 0; bucket < N_BUCKETS; bucket++)
    {
      while (bucket << BUCKET_SHIFT >= ramp->pieces[first + 1].start)
        first++;

      ramp->first_piece[bucket] = (guint16) first;
    }
}

static DappleRamp *
new_ramp (const DappleSettings *settings,
          const DapplePalette  *palette,
          const DappleLine     *line)
{
  DappleRamp *ramp = g_new0 (DappleRamp, 1);
  gint32      tones[DAPPLE_MAX_COLORS] = { 0 };

  ramp->mapper = (DappleMapper) { .map = ramp_map,
                                  .diffuse = ramp_diffuse,
                                  .free = ramp_free };
  ramp->tone = settings->tone;
  ramp->strength = settings->strength;
  ramp->bias = settings->bias;
  ramp->on_line = line != NULL;
  if (line)
    ramp->line = *line;

  arrange_colors (ramp, settings, palette, tones);
  lay_pieces (ramp, settings, palette, tones);

  return ramp;
}

DappleMapper *
dapple_ramp_new (const DappleMapperInput *input)
{
  DappleRamp *ramp = new_ramp (input->settings, input->palette, NULL);

  ramp->kernels = dapple_kernels_choose ();
  ramp->cuts = dapple_cuts_new (ramp, input);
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

  if (! dapple_mapping_is_legacy (input->settings->mapping))
    dapple_line_bound (&line);

  return &new_ramp (&plain, input->palette, &line)->mapper;
}

const guint16 *
dapple_ramp_get_entries (const DappleRamp *ramp, gint *n_steps)
{
  *n_steps = ramp->n_steps;

  return ramp->entries;
}

gint32
dapple_ramp_find_cut (const DappleRamp *ramp, guint16 threshold, gint step)
{
  gdouble      push = get_push (ramp, threshold);
  gdouble      position = step - push;
  const Piece *piece;
  gint32       cut;

  if (get_step (ramp, 0, push) >= step)
    return 0;
  if (get_step (ramp, DAPPLE_TONE_WHITE, push) < step)
    return DAPPLE_TONE_WHITE + 1;

  piece = &ramp->pieces[MIN ((gint) (2 * position), 2 * ramp->n_steps - 3)];
  cut = (gint32) (piece->start +
                  (position - 0.5 * (gdouble) (piece - ramp->pieces)) /
                      piece->slope);

  /* That is at or just below the cut. Mapping itself has the last word. */
  while (get_step (ramp, cut, push) < step)
    cut++;

  return cut;
}
