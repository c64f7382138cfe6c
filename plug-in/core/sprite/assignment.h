/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A palette entry for each colour of pixel art. */

#pragma once

#include "core/palette.h"
#include "core/sprite/tally.h"

typedef struct
{
  DappleColor color;
  gint        number; /* in the tally, or -1 */
  gint        entry;  /* -1 while it is open */
} DappleArtColor;

/* Fills in the open entries. Art that is in the palette but for the spelling of
 * its colours gets them in order, unless it @is_adjusted. Otherwise colours
 * that touch stay apart, as far as the palette allows. With no @tally, all
 * touch.
 */
void dapple_assign_colors (DappleArtColor         *colors,
                           gint                    count,
                           const DappleColorTally *tally,
                           const DapplePalette    *palette,
                           gboolean                is_adjusted);
