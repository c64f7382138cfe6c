/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A patch while `sprite` draws it: flat bands, then lines, then dots. */

#pragma once

#include "core/patch.h"
#include "core/sprite/matcher.h"
#include "core/sprite/planes.h"
#include "core/sprite/steps.h"

/* How far each stage reads. */
#define DAPPLE_BANDS_MARGIN 6
#define DAPPLE_LINES_MARGIN 24
#define DAPPLE_ROOM_MARGIN  4
#define DAPPLE_SEAMS_MARGIN (DAPPLE_MAX_SEAM_DEPTH + DAPPLE_MAX_FIGURE + 4)

/* The furthest that a seam's dots go from the edge between two bands. */
#define DAPPLE_MAX_SEAM_DEPTH 16

/* A region no wider and no taller than this carries its own pattern. */
#define DAPPLE_MAX_FIGURE 96

/* Clear spots round the patch, so that no stage has to mind its ends. */
#define DAPPLE_DRAWING_BORDER 4

typedef enum
{
  DAPPLE_SPOT_CLEAR,
  DAPPLE_SPOT_FREE,
  DAPPLE_SPOT_DRAWN, /* in a palette colour and on purpose, so it stays solid */
  DAPPLE_SPOT_INKED, /* on a line, or too cramped for its mix */
} DappleSpotKind;

typedef enum
{
  DAPPLE_SPOT_BOUND = 1 << 0,   /* its material is given, as by a guide */
  DAPPLE_SPOT_DECIDED = 1 << 1, /* an outline or a swap has chosen its colour */
  DAPPLE_SPOT_MIXED = 1 << 2,   /* it will get its step's mix */
} DappleSpotFlags;

typedef struct
{
  guint8 kind;
  guint8 flags;
  guint8 material;
  guint8 step;
} DappleSpot;

/* A place is an index into each of its arrays. */
typedef struct
{
  const DappleSpriteKernels *kernels;
  const DappleMatcher       *matcher;
  const DappleSteps         *steps;          /* for each material */
  const DappleVector        *palette_shades; /* for each entry */
  const DappleSettings      *settings;
  const DapplePatch         *patch;

  gint   width;      /* with the border */
  gsize  first, end; /* every visible spot lies between these places */
  gsize  size;
  gssize around[8]; /* the four sides, in opposite pairs; then the corners */

  DapplePlanes shades;
  DapplePlanes smooth; /* with noise taken out */
  DappleSpot  *spots;
  guint16     *entries; /* the palette entry that each spot shows so far */
} DappleDrawing;

/* Spots that touch and have one label, whose dots move as one. */
typedef struct
{
  guint32 *places;
  gsize    count;
  gboolean is_small; /* within DAPPLE_MAX_FIGURE */
  gsize    origin;   /* where its pattern starts, if it is */
} DappleRegion;

/* All its spots are clear. Declare it with g_auto(). */
void dapple_drawing_init (DappleDrawing *drawing, const DapplePatch *patch);
void dapple_drawing_clear (DappleDrawing *drawing);

/* Lists the region that starts at @first, and sets its @labels to 0. */
void dapple_drawing_take_region (const DappleDrawing *drawing,
                                 guint16             *labels,
                                 gsize                first,
                                 DappleRegion        *region);

/* The threshold of a spot of the @region, in its material's pattern. */
guint16 dapple_drawing_get_threshold (const DappleDrawing *drawing,
                                      const DappleRegion  *region,
                                      gsize                place);

/* The stages, in their order. */

/* Gives each visible spot its material and its step. */
void dapple_drawing_draw_bands (DappleDrawing *drawing);

/* Makes mixed spots solid where a pattern has no room to be read. */
void dapple_drawing_clear_cramped (DappleDrawing *drawing);

/* Draws the edges of the source that the bands have lost. */
void dapple_drawing_draw_lines (DappleDrawing *drawing);

/* Moves some spots to the next step up or down. */
void dapple_drawing_draw_seams (DappleDrawing *drawing);

/* Puts the dots of mixed steps, and of materials with a spread. */
void dapple_drawing_draw_fills (DappleDrawing *drawing);

/* @x and @y count from the patch's corner. */
static inline gsize
dapple_drawing_get_place (const DappleDrawing *drawing, gint x, gint y)
{
  return (gsize) (y + DAPPLE_DRAWING_BORDER + 1) * drawing->width + x;
}

static inline const DapplePaint *
dapple_drawing_get_paint (const DappleDrawing *drawing, DappleSpot spot)
{
  return &drawing->steps[spot.material].paints[spot.step];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleDrawing, dapple_drawing_clear)
