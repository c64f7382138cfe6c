/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One pixel at a time: the definition of each kernel, and the end of each row
 * that is too short for a vector.
 */

#include "core/simd/adjust-loops.h"
#include "core/simd/kernels.h"
#include "core/simd/sprite-loops.h"

/* Pixels that are worked on at a time, on the stack. */
#define BATCH 256

static inline void
store (guint8 *dest, guint32 word, guint8 alpha)
{
  word = GUINT32_TO_LE (word | (guint32) alpha << 24);
  memcpy (dest, &word, sizeof word);
}

static void
ramp (const DappleCuts *cuts,
      gint              column,
      gint              row,
      const guint8     *source,
      gint              count,
      guint8           *dest)
{
  const gint32 *tones = dapple_cuts_get_row (cuts, row);

  for (gint i = 0; i < count; i++, source += 4, dest += 4)
    {
      guint32 word = dapple_color_to_word (
          (DappleColor) { source[0], source[1], source[2] });
      gint32 tone = cuts->red * source[0] + cuts->green * source[1] +
                    cuts->blue * source[2];
      guint   lane = word * cuts->exact.factor >> DAPPLE_EXACT_TABLE_SHIFT;
      gint    step = 0;
      guint32 color;

      for (gint cut = 0; cut < cuts->n_cuts; cut++)
        step += tone > tones[cut * (cuts->width + DAPPLE_LANES) + column];

      color = cuts->has_exact && word == cuts->exact.words[lane] ?
                  word :
                  cuts->colors[step];

      store (dest, color, source[3]);

      if (++column == cuts->width)
        column = 0;
    }
}

static inline guint16
follow_rule (const DappleRule *rule, gint32 tone, guint16 threshold)
{
  const gint32 *ends = &rule->positions[tone >> DAPPLE_TONE_BUCKET_SHIFT];
  gint32        push = rule->most_push -
                (gint32) (threshold * rule->push_range / DAPPLE_THRESHOLD_ONE);
  gint step = (ends[0] + push - DAPPLE_STEP_SLACK) >> DAPPLE_STEP_SHIFT;

  if (G_UNLIKELY (step !=
                  (ends[1] + push + DAPPLE_STEP_SLACK) >> DAPPLE_STEP_SHIFT))
    step = dapple_rule_get_step (rule, tone, threshold);

  return rule->entries[MIN (MAX (step, 0), rule->n_steps - 1)];
}

void
dapple_rule_plain (const DappleRule  *rule,
                   const DapplePixel *pixels,
                   const guint16     *thresholds,
                   gint               count,
                   guint16           *indices)
{
  gint32 tones[BATCH];

  for (gint done = 0; done < count; done += BATCH)
    {
      gint length = MIN (BATCH, count - done);

      dapple_rule_get_tones (rule, pixels + done, length, tones);
      for (gint i = 0; i < length; i++)
        indices[done + i] = follow_rule (rule, tones[i], thresholds[done + i]);
    }
}

static inline guint16
choose_entry (DappleLattice *lattice, DapplePixel pixel, guint16 threshold)
{
  DappleLanes       cuts;
  const DappleNode *node = dapple_lattice_look_up (lattice, pixel, threshold,
                                                   &cuts);
  gint32            fine = threshold << DAPPLE_THRESHOLD_TO_CUT;

  return node->entries[(fine > cuts[0]) + (fine > cuts[1]) + (fine > cuts[2])];
}

static void
mix (DappleLattice     *lattice,
     const DapplePixel *pixels,
     const guint16     *thresholds,
     gint               count,
     guint16           *indices)
{
  for (gint i = 0; i < count; i++)
    indices[i] = choose_entry (lattice, pixels[i], thresholds[i]);
}

/* The point that a mix comes to, with its weights bent by the threshold. */
static inline DappleVector
blend (const DappleVector *points, DappleLanes cuts, gfloat cut)
{
  DappleVector sums = __builtin_convertvector (cuts & (cuts > 0),
                                               DappleVector) *
                      (1.0f / DAPPLE_CUT_ONE);

  sums = dapple_vector_choose (sums < 1, sums, (DappleVector) { 1, 1, 1, 1 });

  if (cut != 0.5f)
    {
      DappleVector upper = dapple_vector_rectify (sums - cut);

      sums = (sums - upper) * (0.5f / cut) + upper * (0.5f / (1 - cut));
    }

  return points[3] + (points[0] - points[1]) * sums[0] +
         (points[1] - points[2]) * sums[1] + (points[2] - points[3]) * sums[2];
}

/* Returns the error that it leaves. */
static inline DappleVector
diffuse_pixel (const DappleMixTables *tables,
               DapplePixel            pixel,
               guint16                threshold,
               DappleVector           error,
               guint16               *index)
{
  DappleLanes       cuts;
  const DappleNode *node = dapple_lattice_look_up (tables->lattice, pixel,
                                                   threshold, &cuts);
  DappleVector      points[DAPPLE_MIX_SIZE], goal;
  gint32            least = G_MAXINT32;

  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    points[i] = tables->points[node->entries[i]];

  goal = blend (points, cuts, tables->cut) + error;

  /* Distances compare as their bits do. The last two carry the colour. */
  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    {
      DappleLanes bits = (DappleLanes) (DappleVector) {
        dapple_vector_distance2 (goal, points[i])
      };

      least = MIN (least, (bits[0] & ~3) | i);
    }

  *index = node->entries[least & 3];

  /* A mix of one colour could never work an error off, so it drops it. */
  return node->entries[0] == node->entries[DAPPLE_MIX_SIZE - 1] ?
             (DappleVector) { 0 } :
             goal - points[least & 3];
}

void
dapple_diffuse_plain (const DappleMixTables *tables, const DappleBand *band)
{
  for (gint row = 0; row < band->n_rows; row++)
    for (DappleSweep sweep = dapple_band_start_sweep (band, row);
         sweep.count > 0;)
      {
        gsize        i = sweep.place;
        DappleVector error = { 0 };

        if (band->indices[i] == DAPPLE_UNDECIDED)
          error = diffuse_pixel (tables, band->pixels[i], band->thresholds[i],
                                 dapple_sweep_get_error (&sweep),
                                 &band->indices[i]);

        dapple_sweep_advance (&sweep, error);
      }
}

static void
mix_rgba8 (const DappleMixTables *tables,
           const guint16         *thresholds,
           const guint8          *source,
           gint                   count,
           guint8                *dest)
{
  for (gint i = 0; i < count; i++, source += 4, dest += 4)
    {
      DappleColor color = { source[0], source[1], source[2] };
      gint entry = choose_entry (tables->lattice, dapple_color_to_pixel (color),
                                 thresholds[i]);

      store (dest,
             tables->words[dapple_exact_find (
                 tables->exact, dapple_color_to_word (color), entry)],
             source[3]);
    }
}

const DappleKernels dapple_kernels_plain = { "plain",
                                             ramp,
                                             mix,
                                             dapple_diffuse_plain,
                                             mix_rgba8,
                                             adjust,
                                             dapple_rule_plain,
                                             SPRITE_KERNELS };
