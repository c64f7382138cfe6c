/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The rule of `ramp` mapping, which docs/reference.md states: a pixel's tone
 * places it between two colours of a row, and a threshold picks one.
 */

#pragma once

#include "core/mix/line.h"

/* The tone of white. */
#define DAPPLE_TONE_WHITE (1000 * DAPPLE_FULL)

#define DAPPLE_TONE_BUCKET_SHIFT 16
#define DAPPLE_N_TONE_BUCKETS                                                  \
  ((DAPPLE_TONE_WHITE >> DAPPLE_TONE_BUCKET_SHIFT) + 1)

/* A step in fixed point, and more than all the rounding in a sum of such
 * numbers. */
#define DAPPLE_STEP_SHIFT 16
#define DAPPLE_STEP_ONE   (1 << DAPPLE_STEP_SHIFT)
#define DAPPLE_STEP_SLACK 8

/* A tone's position is the rule's i + g. It is a straight line over each piece,
 * and piece k starts at position k / 2: at a stop, or at the cut after it.
 */
typedef struct
{
  gdouble start;
  gdouble slope;
  gdouble position;
  gint32  end; /* the first tone of the next piece */
} DapplePiece;

typedef struct
{
  DappleTone  tone;
  gboolean    on_line;
  DappleLine  line;
  gdouble     strength;
  gdouble     bias;
  gint        n_steps;
  guint16     entries[DAPPLE_MAX_COLORS]; /* of the palette, from black's end */
  DapplePiece pieces[2 * DAPPLE_MAX_COLORS];
  guint16     first_piece[DAPPLE_N_TONE_BUCKETS];

  /* In fixed point: where each bucket of tones starts, what the lowest
   * threshold adds to that, and how much less the highest adds. Nearly always
   * both ends of a tone's bucket come to the same step.
   */
  gint32  positions[DAPPLE_N_TONE_BUCKETS + 1];
  gint32  most_push;
  guint32 push_range;
} DappleRule;

/* NULL if the @mapper is not from ramp.c. */
const DappleRule *dapple_ramp_get_rule (const DappleMapper *mapper);

gint32 dapple_pixel_get_tone (DapplePixel pixel, DappleTone tone);

/* @rule starts as all zeros. With a @line, a pixel's tone is its place along
 * it. */
void dapple_rule_init (DappleRule           *rule,
                       const DappleSettings *settings,
                       const DapplePalette  *palette,
                       const DappleLine     *line);

gint
dapple_rule_get_step (const DappleRule *rule, gint32 tone, guint16 threshold);

/* The lowest tone that reaches @step under @threshold, or more than
 * DAPPLE_TONE_WHITE if none does.
 */
gint32
dapple_rule_find_cut (const DappleRule *rule, guint16 threshold, gint step);

/* Inline, so that it is built for each instruction set. */
static inline void
dapple_rule_get_tones (const DappleRule  *rule,
                       const DapplePixel *pixels,
                       gint               count,
                       gint32            *tones)
{
  /* With the choice outside the loops, the compiler can make vector code. */
  if (rule->on_line)
    for (gint i = 0; i < count; i++)
      tones[i] =
          (gint32) ((gdouble) dapple_line_project (&rule->line, pixels[i]) *
                    DAPPLE_TONE_WHITE);
  else if (rule->tone == DAPPLE_TONE_LUMA)
    for (gint i = 0; i < count; i++)
      tones[i] = dapple_pixel_get_luma (
          (DapplePixel) { dapple_pixels_get_channel (pixels, i, 0),
                          dapple_pixels_get_channel (pixels, i, 1),
                          dapple_pixels_get_channel (pixels, i, 2), 0 });
  else
    for (gint i = 0; i < count; i++)
      tones[i] = dapple_pixel_get_tone (pixels[i], rule->tone);
}

static inline gdouble
dapple_rule_get_position (const DappleRule *rule, gint32 tone)
{
  const DapplePiece *piece =
      &rule->pieces[rule->first_piece[tone >> DAPPLE_TONE_BUCKET_SHIFT]];
  gdouble past;

  while (G_UNLIKELY (tone >= piece->end))
    piece++;

  past = tone - piece->start;

  return piece->position + MAX (past, 0) * piece->slope;
}
