/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/fade-colors.h"

static gfloat
get_luminance (DappleColor color)
{
  return dapple_vector_dot (dapple_color_to_linear (color), DAPPLE_LUMINANCE);
}

/* By both measures, so that no one sees a step as going back. */
static gboolean
is_step (DappleFadeGoal goal, DappleColor from, DappleColor to)
{
  DappleColor darker = goal == DAPPLE_FADE_DARK ? to : from;
  DappleColor lighter = goal == DAPPLE_FADE_DARK ? from : to;

  return dapple_color_get_luma (darker) < dapple_color_get_luma (lighter) &&
         get_luminance (darker) <= get_luminance (lighter);
}

gboolean
dapple_fade_may_move (DappleFadeGoal goal,
                      DappleColor    from,
                      DappleColor    to,
                      DappleColor    last)
{
  return is_step (goal, from, to) &&
         (dapple_color_pack (to) == dapple_color_pack (last) ||
          is_step (goal, to, last));
}

static DappleColor
find_legal (const DappleLegalColors *legal, DappleColor color)
{
  return dapple_legal_find (legal, color, dapple_color_to_lab (color));
}

void
dapple_fade_sub_palettes (DapplePalette       *colors,
                          const DappleOutcome *first,
                          DappleFadeGoal       goal,
                          gfloat               progress)
{
  DappleLegalColors legal = dapple_job_get_setup (first->job)->legal;
  DapplePalette     half = { 0 };
  DappleColor       last;

  /* The two colours of a cell must be bright together or not at all. */
  if (legal.source == DAPPLE_COLORS_SPECTRUM)
    {
      for (gint code = 0; code < 8; code++)
        dapple_palette_append (&half,
                               dapple_spectrum_get_color (
                                   goal == DAPPLE_FADE_DARK ? code : code + 8),
                               NULL);
      dapple_legal_set_list (&legal, &half);
    }

  last = find_legal (&legal, dapple_fade_get_extreme (goal));

  for (gint i = 0; i < colors->n_colors; i++)
    {
      DappleColor start = first->palette.colors[i];
      DappleColor offer = find_legal (
          &legal,
          (DappleColor) { dapple_fade_move_value (start.r, last.r, progress),
                          dapple_fade_move_value (start.g, last.g, progress),
                          dapple_fade_move_value (start.b, last.b, progress) });

      if (progress >= 1)
        colors->colors[i] = last;
      else if (dapple_fade_may_move (goal, colors->colors[i], offer, last))
        colors->colors[i] = offer;
    }
}
