/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A ramp cuts a material's levels of lightness into bands, and gives each band
 * a lighter colour than the last. Dynamic programming finds the cheapest one
 * exactly, so a small change to the picture seldom changes it.
 */

#pragma once

#include "core/sprite/profile.h"

/* The palette colours that one material's ramp is chosen from. */
#define DAPPLE_MAX_PAINTS 24

/* Pairs up to this many levels apart are taken to cross only one cut. */
#define DAPPLE_SHORT_PAIR 5

typedef struct
{
  const DapplePalette *palette;
  const DappleTint    *tints; /* of the palette */
  const DappleProfile *profile;
  gint                 first, end; /* of the levels that have pixels */
  gint                 n_paints;
  gint paints[DAPPLE_MAX_PAINTS]; /* palette entries, dark to light */

  /* Of each paint, for all the levels below each. */
  gfloat paint_costs[DAPPLE_N_LEVELS + 1][DAPPLE_MAX_PAINTS];

  /* Of a band from one level up to another. */
  gfloat band_costs[DAPPLE_N_LEVELS + 1][DAPPLE_N_LEVELS + 1];

  /* The pairs that a cut below each level parts, by how far apart they are. */
  gfloat parted[DAPPLE_N_LEVELS][DAPPLE_SHORT_PAIR + 1];

  /* Of a cut from one paint to another: for each such pair, and once. */
  gfloat edge_costs[DAPPLE_MAX_PAINTS][DAPPLE_MAX_PAINTS]
                   [DAPPLE_SHORT_PAIR + 1];
  gfloat turn_costs[DAPPLE_MAX_PAINTS][DAPPLE_MAX_PAINTS];
} DappleRampSearch;

/* Sets the material's ramp and its cuts. */
void dapple_search_run (const DappleRampSearch *search,
                        DappleSpriteMaterial   *material);
