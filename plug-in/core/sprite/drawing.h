/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A patch while `sprite` draws it: first flat bands, then their seams. */

#pragma once

#include "core/patch.h"
#include "core/pattern/pattern.h"
#include "core/sprite/matcher.h"

/* How far each of the two stages reads. */
#define DAPPLE_BANDS_MARGIN 6
#define DAPPLE_SEAMS_MARGIN (DAPPLE_MAX_SEAM_DEPTH + DAPPLE_MAX_FIGURE + 4)

/* The furthest that dots go from the edge between two bands. */
#define DAPPLE_MAX_SEAM_DEPTH 16

/* A seam no wider and no taller than this carries its own pattern. */
#define DAPPLE_MAX_FIGURE 96

/* The shade of a clear spot, which is like no other. */
#define DAPPLE_NO_SHADE ((DappleVector) { -100 })

/* A material's ramp, made ready. */
typedef struct
{
  gint         n_steps;
  guint16      entries[DAPPLE_MAX_STEPS];
  DappleVector shades[DAPPLE_MAX_STEPS];

  /* Where each step begins, and then where the last one ends. */
  gfloat   cuts[DAPPLE_MAX_STEPS + 1];
  gfloat   seams[DAPPLE_MAX_STEPS + 1]; /* half the seam there, in lightness */
  gboolean is_kept;
} DappleSteps;

typedef enum
{
  DAPPLE_SPOT_CLEAR,
  DAPPLE_SPOT_FREE,
  DAPPLE_SPOT_DRAWN, /* in a palette colour and on purpose, so it stays solid */
} DappleSpotKind;

typedef struct
{
  guint8 kind;
  guint8 material;
  guint8 step;
} DappleSpot;

/* Its arrays have a clear border one pixel wide round the patch, so every pixel
 * has eight neighbours.
 */
typedef struct
{
  const DappleMatcher *matcher;
  const DappleSteps   *steps; /* for each material */
  gint                 width; /* with the border */
  gsize                size;
  gssize around[8]; /* the four sides, in opposite pairs; then the corners */
  DappleVector *shades;
  DappleVector *smooth; /* with noise taken out */
  DappleSpot   *spots;
} DappleDrawing;

/* Gives each visible spot its material and its step. */
void dapple_drawing_draw_bands (DappleDrawing *drawing);

/* Moves some spots to the next step up or down. With no @pattern, the patch's
 * own thresholds are used, and otherwise it starts anew in each seam, from
 * @offset_x and @offset_y.
 */
void dapple_drawing_draw_seams (DappleDrawing       *drawing,
                                const DapplePatch   *patch,
                                const DapplePattern *pattern,
                                gint                 offset_x,
                                gint                 offset_y);

static inline guint16
dapple_drawing_get_entry (const DappleDrawing *drawing, DappleSpot spot)
{
  return drawing->steps[spot.material].entries[spot.step];
}

static inline guint8
dapple_steps_find (const DappleSteps *steps, gfloat lightness)
{
  guint8 step = 0;

  while (step + 1 < steps->n_steps && steps->cuts[step + 1] <= lightness)
    step++;

  return step;
}
