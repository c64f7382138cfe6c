/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How colours move in a fade, and what a machine allows them. */

#pragma once

#include "core/job.h"

typedef enum
{
  DAPPLE_FADE_DARK,
  DAPPLE_FADE_LIGHT,
  DAPPLE_FADE_TRANSPARENT,
} DappleFadeGoal;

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

/* Moves the @colors on, which started as the sub-palettes of the @first frame,
 * and paints the @frame with them.
 */
void dapple_fade_sub_palettes (DapplePalette       *colors,
                               const DappleOutcome *first,
                               DappleFadeGoal       goal,
                               gfloat               progress,
                               const DappleView    *frame);

/* Lists a machine's @shades, and sets dots that keep equal tiles equal. */
void dapple_fade_prepare_shades (const DappleOutcome *first,
                                 DappleSettings      *settings,
                                 DapplePalette       *shades);

/* A machine's key colour stands for transparency, so it does not fade. */
void dapple_fade_restore_key (const DappleOutcome *first,
                              const DappleView    *frame);
