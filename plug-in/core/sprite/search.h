/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A ramp cuts a material's levels of lightness into bands, and gives each band
 * a lighter colour than the last. Dynamic programming finds the cheapest one
 * exactly, so a small change to the picture seldom changes it.
 */

#pragma once

#include "core/sprite/profile.h"

/* The palette colours that one material's ramp is chosen from. Loops run over
 * all of them, used or not, so that they are vector code.
 */
#define DAPPLE_MAX_PAINTS 16

/* Pairs up to this many levels apart are taken to cross only one cut. */
#define DAPPLE_SHORT_PAIR 5

/* More than any ramp costs. */
#define DAPPLE_FORBIDDEN 1e30f

typedef gfloat DappleLevelCosts[DAPPLE_N_LEVELS + 1][DAPPLE_MAX_PAINTS];

/* The palette entry that each level must have, counted from 1, or 0. */
typedef struct
{
  guint16 entries[DAPPLE_N_LEVELS];
} DappleMusts;

typedef struct
{
  const DappleProfile *profile;
  gint                 first, end; /* of the levels that have pixels */

  /* From dark to light. */
  gint        n_paints;
  DappleColor colors[DAPPLE_MAX_PAINTS];
  gfloat      labs[3][DAPPLE_MAX_PAINTS];

  DappleLevelCosts paint_costs;

  /* Of a band from one level up to another. */
  gfloat band_costs[DAPPLE_N_LEVELS + 1][DAPPLE_N_LEVELS + 1];

  /* The pairs that a cut below each level parts, by how far apart they are. */
  gfloat parted[DAPPLE_N_LEVELS][DAPPLE_SHORT_PAIR + 1];

  /* Of a cut from one paint to another: for each such pair, and once. */
  gfloat edge_costs[DAPPLE_MAX_PAINTS][DAPPLE_SHORT_PAIR + 1]
                   [DAPPLE_MAX_PAINTS];
  gfloat turn_costs[DAPPLE_MAX_PAINTS][DAPPLE_MAX_PAINTS];
} DappleRampSearch;

/* Works out the costs, in search-costs.c. Unless it is NULL, @dislikes has an
 * extra one for each paint. Free it with g_free().
 */
DappleRampSearch *dapple_search_new (const DappleProfile *profile,
                                     const DapplePaints  *paints,
                                     const DappleMusts   *musts,
                                     const gfloat        *dislikes);

/* Sets the material's ramp and its cuts, with @extra costs for its paints. */
void dapple_search_run (const DappleRampSearch *search,
                        DappleLevelCosts        extra,
                        DappleSpriteMaterial   *material);
