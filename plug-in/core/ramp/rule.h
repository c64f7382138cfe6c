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

  /* Where each bucket of tones starts, in 65536ths of a step. */
  gint32 positions[DAPPLE_N_TONE_BUCKETS + 1];
} DappleRule;

gint32 dapple_pixel_get_tone (DapplePixel pixel, DappleTone tone);

/* @rule starts as all zeros. With a @line, a pixel's tone is its place along
 * it. */
void dapple_rule_init (DappleRule           *rule,
                       const DappleSettings *settings,
                       const DapplePalette  *palette,
                       const DappleLine     *line);

void dapple_rule_get_tones (const DappleRule  *rule,
                            const DapplePixel *pixels,
                            gint               count,
                            gint32            *tones);

/* The palette entry for each tone under its threshold. */
void dapple_rule_apply (const DappleRule *rule,
                        const gint32     *tones,
                        const guint16    *thresholds,
                        gint              count,
                        guint16          *indices);

/* The lowest tone that reaches @step under @threshold, or more than
 * DAPPLE_TONE_WHITE if none does.
 */
gint32
dapple_rule_find_cut (const DappleRule *rule, guint16 threshold, gint step);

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
