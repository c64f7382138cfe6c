/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The threshold at each place of an endless plane. */

#pragma once

#include "core/pattern/matrix.h"
#include "core/rect.h"

/* A tile that repeats, or with no tile, white noise that never does. */
typedef struct
{
  DappleMatrix *matrix;
  guint32       noise_key;
} DapplePattern;

/* @custom is read only for the `custom` pattern. Error diffusion gets Bayer
 * 8x8, for alpha and feathered selections.
 */
void dapple_pattern_init (DapplePattern        *pattern,
                          const DappleSettings *settings,
                          const DappleMatrix   *custom);
void dapple_pattern_clear (DapplePattern *pattern);

guint16 dapple_pattern_get (const DapplePattern *pattern, gint x, gint y);
void    dapple_pattern_get_row (const DapplePattern *pattern,
                                gint                 x,
                                gint                 y,
                                gint                 count,
                                guint16             *thresholds);
