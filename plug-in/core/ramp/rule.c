/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/ramp/rule.h"

#include <math.h>

/* The rule rounds exact ties up. This keeps floating point from missing one. */
#define TIE 1e-10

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

static inline gdouble
get_push (const DappleRule *rule, guint16 threshold)
{
  return (0.5 - (gdouble) threshold / DAPPLE_THRESHOLD_ONE) * rule->strength +
         (rule->bias + 0.5 + TIE);
}

static inline gint
get_step (const DappleRule *rule, gint32 tone, gdouble push)
{
  /* The sum is above -1, so cutting off its fraction also clamps it to 0. */
  gint step = (gint) (dapple_rule_get_position (rule, tone) + push);

  return MIN (step, rule->n_steps - 1);
}

gint
dapple_rule_get_step (const DappleRule *rule, gint32 tone, guint16 threshold)
{
  return get_step (rule, tone, get_push (rule, threshold));
}

/* Fills the rule's entries, and @tones with the tone of each. */
static void
arrange_colors (DappleRule           *rule,
                const DappleSettings *settings,
                const DapplePalette  *palette,
                gint32               *tones)
{
  gboolean own_tones = settings->spacing == DAPPLE_SPACING_PALETTE;
  gboolean sorted = own_tones || settings->order == DAPPLE_ORDER_BRIGHTNESS;

  for (gint entry = 0; entry < palette->n_colors; entry++)
    {
      DappleColor color = palette->colors[entry];
      DapplePixel pixel = dapple_color_to_pixel (color);
      gint        place = rule->n_steps;
      gint32      tone;

      dapple_rule_get_tones (rule, &pixel, 1, &tone);
      while (sorted && place > 0 && tones[place - 1] > tone)
        place--;

      if ((sorted && dapple_palette_find (palette, color) < entry) ||
          (own_tones && place > 0 && tones[place - 1] == tone))
        continue;

      for (gint i = rule->n_steps++; i > place; i--)
        {
          rule->entries[i] = rule->entries[i - 1];
          tones[i] = tones[i - 1];
        }

      rule->entries[place] = (guint16) entry;
      tones[place] = tone;
    }

  for (gint low = 0, high = rule->n_steps - 1; settings->reverse && low < high;
       low++, high--)
    {
      guint16 entry = rule->entries[low];

      rule->entries[low] = rule->entries[high];
      rule->entries[high] = entry;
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
lay_pieces (DappleRule           *rule,
            const DappleSettings *settings,
            const DapplePalette  *palette,
            const gint32         *tones)
{
  gdouble      stop = get_stop (settings->spacing, 0, rule->n_steps, tones);
  DapplePiece *piece = rule->pieces;

  for (gint step = 1; step < rule->n_steps; step++)
    {
      gdouble next = get_stop (settings->spacing, step, rule->n_steps, tones);
      gdouble cut = rule->on_line ?
                        dapple_line_get_cut (
                            settings, palette->colors[rule->entries[step - 1]],
                            palette->colors[rule->entries[step]]) :
                        dapple_mapper_get_cut (settings);

      *piece++ = (DapplePiece) { .start = stop,
                                 .slope = 0.5 / ((next - stop) * cut) };
      *piece++ = (DapplePiece) { .start = stop + (next - stop) * cut,
                                 .slope = 0.5 / ((next - stop) * (1 - cut)) };
      stop = next;
    }

  piece->start = stop;
}

static void
index_pieces (DappleRule *rule)
{
  gint last = 2 * (rule->n_steps - 1);

  for (gint i = 0; i <= last; i++)
    {
      rule->pieces[i].position = 0.5 * i;
      rule->pieces[i].end = i < last ?
                                (gint32) ceil (rule->pieces[i + 1].start) :
                                G_MAXINT32;
    }

  for (gint bucket = 0, first = 0; bucket < DAPPLE_N_TONE_BUCKETS; bucket++)
    {
      while (bucket << DAPPLE_TONE_BUCKET_SHIFT >= rule->pieces[first].end)
        first++;

      rule->first_piece[bucket] = (guint16) first;
      rule->positions[bucket] =
          (gint32) (dapple_rule_get_position (
                        rule, bucket << DAPPLE_TONE_BUCKET_SHIFT) *
                    DAPPLE_STEP_ONE);
    }

  rule->positions[DAPPLE_N_TONE_BUCKETS] = (rule->n_steps - 1) *
                                           DAPPLE_STEP_ONE;
}

void
dapple_rule_init (DappleRule           *rule,
                  const DappleSettings *settings,
                  const DapplePalette  *palette,
                  const DappleLine     *line)
{
  gint32 tones[DAPPLE_MAX_COLORS] = { 0 };

  rule->tone = settings->tone;
  rule->strength = settings->strength;
  rule->bias = settings->bias;
  rule->on_line = line != NULL;
  if (line)
    rule->line = *line;

  arrange_colors (rule, settings, palette, tones);
  lay_pieces (rule, settings, palette, tones);
  index_pieces (rule);

  rule->most_push = (gint32) (get_push (rule, 0) * DAPPLE_STEP_ONE);
  rule->push_range = (guint32) (rule->strength * DAPPLE_STEP_ONE);
}

gint32
dapple_rule_find_cut (const DappleRule *rule, guint16 threshold, gint step)
{
  gdouble            push = get_push (rule, threshold);
  gdouble            position = step - push;
  const DapplePiece *piece;
  gint32             cut;

  if (get_step (rule, 0, push) >= step)
    return 0;
  if (get_step (rule, DAPPLE_TONE_WHITE, push) < step)
    return DAPPLE_TONE_WHITE + 1;

  piece = &rule->pieces[MIN ((gint) (2 * position), 2 * rule->n_steps - 3)];
  cut = (gint32) (piece->start + (position - piece->position) / piece->slope);

  /* That is at or just below the cut. Mapping itself has the last word. */
  while (get_step (rule, cut, push) < step)
    cut++;

  return cut;
}
