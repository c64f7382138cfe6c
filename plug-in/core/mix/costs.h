/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What each palette colour costs in the mix for one target: how much its dots
 * would stand out, in squared CIELAB units.
 */

#pragma once

#include "core/mapper.h"
#include "core/mix/gamut.h"
#include "core/mix/simplex.h"

/* CIELAB near one colour, as a linear map. */
typedef struct
{
  DappleVector linear;
  DappleVector lab;
  DappleVector slopes[3];
} DappleTangent;

/* The terms of the costs, for one palette and its settings. */
typedef struct
{
  gfloat distance_cost;
  gfloat grain_cost; /* the part of that which is not for `strength` */
  gfloat hue_cost;
  gfloat hue_gap;
  gfloat speck_rise; /* in luma levels */

  /* The lightnesses between which greys need no colour. */
  gfloat darkest_grey;
  gfloat lightest_grey;
} DappleCosts;

/* A colour to be mixed, and what the terms come to for it. */
typedef struct
{
  DappleTangent tangent;
  gfloat        hue[2]; /* a unit vector, which shrinks towards grey */
  gfloat        distance_cost;
  gfloat        hue_cost;
  gfloat        tint_cost;
} DappleTarget;

/* The settings' strength is above 0. */
void dapple_costs_init (DappleCosts          *costs,
                        const DappleGamut    *gamut,
                        const DappleSettings *settings);

/* Aims @target at a @linear colour, and fills @prices with a cost
 * for each colour of the gamut.
 */
void dapple_costs_list (const DappleCosts *costs,
                        const DappleGamut *gamut,
                        DappleVector       linear,
                        DappleTarget      *target,
                        DappleVector      *prices);

/* A speck is a dot far lighter than its pixel's @luma, while the palette has
 * steps between. If @mix has one, fills @raised with @prices under which no
 * speck can be chosen, and returns TRUE.
 */
gboolean dapple_costs_bar_specks (const DappleCosts   *costs,
                                  const DappleGamut   *gamut,
                                  const DappleTarget  *target,
                                  gfloat               luma,
                                  const DappleSimplex *mix,
                                  const DappleVector  *prices,
                                  DappleVector        *raised);

/* Moves @target a little, to @linear, and returns the costs of @quad there. */
DappleVector dapple_costs_move (const DappleCosts *costs,
                                const DappleQuad  *quad,
                                DappleVector       linear,
                                DappleTarget      *target);

static inline DappleTangent
dapple_tangent_at (DappleVector linear)
{
  DappleTangent tangent;

  tangent.linear = linear;
  tangent.lab = dapple_linear_to_lab (linear, tangent.slopes);

  return tangent;
}
