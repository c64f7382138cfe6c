/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finished art: flat colours that the machine can show, however they are
 * spelt. It maps colour for colour.
 */

#pragma once

#include "core/tiles/census.h"

typedef struct
{
  /* For each of the census's bins, the machine's colour. */
  DapplePalette legal;

  gboolean may_fit; /* it is art if sub-palettes hold it */
  gboolean is_flat; /* even if none do, dots would spoil it */
} DappleArt;

void dapple_art_init (DappleArt              *art,
                      const DappleConversion *conversion,
                      const DappleCensus     *census);

/* Whether neighbours mostly differ so little that they make a gradient. */
gboolean dapple_source_is_gradient (const DappleConversion *conversion);

/* Gives the source its legal colours, and returns a census of that. */
DappleCensus *dapple_art_respell (const DappleArt    *art,
                                  DappleConversion   *conversion,
                                  const DappleCensus *census);

/* If the sub-palettes hold every area, fills the choices and the tiles. */
gboolean dapple_art_place (const DappleArt    *art,
                           DappleConversion   *conversion,
                           const DappleCensus *census);
