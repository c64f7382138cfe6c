/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Fitting sub-palettes to a census: the state, and the moves that improve it.
 */

#pragma once

#include "core/tiles/census.h"

typedef struct
{
  gfloat       distance_cost; /* of grain, where an error of the mix costs 1 */
  DappleVector scale;         /* of CIELAB, wherever it is held or given here */
} DappleBlendCosts;

/* Four colours to be mixed, side by side. */
typedef struct
{
  DappleVector linear[3];
  DappleVector lab[3];
  DappleVector slopes[3][3]; /* by channel, then by axis */
} DappleGoals;

/* The colours to mix from. */
typedef struct
{
  gint         n_colors;
  DappleVector linear[DAPPLE_MAX_SLOTS];
  DappleVector lab[DAPPLE_MAX_SLOTS];
} DappleBlendColors;

typedef struct
{
  DappleVector weights[DAPPLE_MAX_SLOTS]; /* a lane for each goal */
  DappleVector errors[4]; /* for each goal: in CIELAB, then the whole cost */
} DappleBlend;

/* Some of the picture's colours, and how many pixels have each. */
typedef struct
{
  gint          n_quads;
  DappleGoals  *goals;
  DappleVector *counts;
} DappleMembers;

typedef struct
{
  const DappleConversion *conversion;
  const DappleCensus     *census;
  DappleBlendCosts        costs;
  DappleGoals            *goals; /* the census's bins */

  gint              n_palettes; /* so far */
  gint              first_slot, n_slots;
  gboolean          shares_color;
  DappleSubPalette *palettes;
  guint16           settled[DAPPLE_MAX_SUB_PALETTES];   /* slots, as bits */
  gfloat            handicaps[DAPPLE_MAX_SUB_PALETTES]; /* factors of cost */

  guint8 *choices; /* for each area */

  /* For each sub-palette and area, the mean of its pixels' blend errors. */
  DappleVector *errors[DAPPLE_MAX_SUB_PALETTES];

  DappleMembers members[DAPPLE_MAX_SUB_PALETTES];
} DappleFit;

/* The estimate of blend.c. */
void dapple_goals_set (DappleGoals            *goals,
                       gint                    lane,
                       DappleVector            linear,
                       const DappleBlendCosts *costs);

void dapple_blend (const DappleGoals       *goals,
                   const DappleBlendColors *palette,
                   const DappleBlendCosts  *costs,
                   DappleBlend             *blend);

static inline DappleVector
dapple_goals_get_lab (const DappleGoals *goals, gint lane)
{
  return (DappleVector) { goals->lab[0][lane], goals->lab[1][lane],
                          goals->lab[2][lane], 0 };
}

/* It works on the conversion's own sub-palettes. */
DappleFit *dapple_fit_new (const DappleConversion *conversion,
                           const DappleCensus     *census);
void       dapple_fit_free (DappleFit *fit);

/* The colours of a sub-palette, up to @end_slot. */
void dapple_fit_get_colors (const DappleFit   *fit,
                            gint               number,
                            gint               end_slot,
                            DappleBlendColors *palette);

/* Brings a sub-palette's errors up to date. */
void dapple_fit_measure (DappleFit *fit, gint number);

/* What an area costs with a sub-palette, leaving its neighbours aside. */
gfloat dapple_fit_get_cost (const DappleFit *fit, gint number, gint area);

/* Gives each area its best sub-palette. Borders count if it @minds_seams.
 */
void dapple_fit_assign (DappleFit *fit, gboolean minds_seams);

/* Makes a sub-palette's members from the areas that have @number in @choices.
 */
void dapple_fit_gather (DappleFit *fit, gint number, const guint8 *choices);

/* The moves of recolor.c, which leave settled slots as they are. */

/* Fills a sub-palette with colours of its members that lie far apart. */
void dapple_recolor_seed (DappleFit *fit, gint number);

/* One step of least squares for the sub-palettes from @first to the last. The
 * colours need not stay legal.
 */
void dapple_recolor_step (DappleFit *fit, gint first);

/* Makes so @many more slots of each legal, the most used first, and settles
 * them.
 */
void dapple_recolor_snap (DappleFit *fit, gint many);

/* Tries listed colours in each slot that the artist has not locked. */
void dapple_recolor_search (DappleFit *fit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleFit, dapple_fit_free)
