/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How one colour moves in a fade. */

#pragma once

#include "core/fade.h"

/* Black or white. */
static inline DappleColor
dapple_fade_get_extreme (DappleFadeGoal goal)
{
  return dapple_color_unpack (goal == DAPPLE_FADE_DARK ? 0 : 0xffffff);
}

/* In whole numbers, so that an exported shader comes to the same. */
static inline guint16
dapple_fade_move_value (guint16 start, guint16 end, gfloat progress)
{
  guint64 share = (guint64) ((gdouble) progress * (1u << 31));
  gint    way = (gint) ((ABS (end - start) * share + (1 << 30)) >> 31);

  return (guint16) (end > start ? start + way : start - way);
}

/* Whether that is a step forwards, from which the @last colour is one too. */
gboolean dapple_fade_may_move (DappleFadeGoal goal,
                               DappleColor    from,
                               DappleColor    to,
                               DappleColor    last);

/* Moves the @colors on. They started as the sub-palettes of the @first frame.
 */
void dapple_fade_sub_palettes (DapplePalette       *colors,
                               const DappleOutcome *first,
                               DappleFadeGoal       goal,
                               gfloat               progress);
