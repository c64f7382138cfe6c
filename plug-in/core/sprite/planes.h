/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What `sprite` keeps for each pixel, and the loops that run over all of them,
 * which are in core/simd/sprite-loops.h.
 */

#pragma once

#include "core/sprite/matcher.h"

/* The lightness of a clear pixel, which is like no other. */
#define DAPPLE_NO_LIGHTNESS (-100)

/* Neighbours that differ by this much have no pull on each other's step. */
#define DAPPLE_UNLIKE 23.0f

/* A spot's pull on itself, and that of a corner against a side's. */
#define DAPPLE_OWN_PULL    0.3f
#define DAPPLE_CORNER_PULL 0.6f

/* More than pulls can be out by rounding. */
#define DAPPLE_PULL_SLACK 0.01f

/* Contrasts and strengths of edges are bytes, in these parts of a unit. */
#define DAPPLE_CONTRAST_ONE 4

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
  DAPPLE_SPOT_MOVED = 1 << 3,   /* it has given way to its neighbours */
  DAPPLE_SPOT_TRANSPARENT = 1 << 4, /* it is clear, and not just past the end */
} DappleSpotFlags;

typedef struct
{
  guint8 kind;
  guint8 flags;
  guint8 material;
  guint8 step;
} DappleSpot;

/* Shades, with an array for each lane. */
typedef struct
{
  gfloat *lightness, *a, *b;
} DapplePlanes;

typedef struct
{
  /* dapple_pixel_to_shade(), for the pixels that show. */
  void (*to_shades) (const DapplePixel *pixels,
                     gint               count,
                     DapplePlanes       shades);

  /* A bilateral filter, for rows that are @width apart. */
  void (*smooth) (DapplePlanes shades,
                  gssize       width,
                  gsize        count,
                  DapplePlanes smooth);

  /* dapple_matcher_find(), for four shades at a time. */
  void (*match) (const DappleMatcher *matcher,
                 DapplePlanes         shades,
                 gint                 n_fours,
                 guint8              *materials);

  /* Marks the spots that might give way: those that have moved, and those that
   * are pulled harder to other steps than to their own.
   */
  void (*find_unsettled) (DapplePlanes      shades,
                          const DappleSpot *spots,
                          gssize            width,
                          gsize             count,
                          guint8           *marks);

  /* Between each pixel and the one that is @way on: their contrast, and the
   * strength of the edge there, or 0 if there is none.
   */
  void (*find_edges) (DapplePlanes      shades,
                      const DappleSpot *spots,
                      gssize            way,
                      gsize             count,
                      guint8           *contrasts,
                      guint8           *strengths);

  /* The square of the slope of the @smooth lightness. It is G_MAXFLOAT in a
   * detail, on an edge and in rough shading.
   */
  void (*measure_slopes) (const gfloat *lightness,
                          const gfloat *smooth,
                          gssize        width,
                          gsize         count,
                          gfloat       *slopes2);
} DappleSpriteKernels;

static inline DapplePlanes
dapple_planes_from (DapplePlanes planes, gsize place)
{
  return (DapplePlanes) { planes.lightness + place, planes.a + place,
                          planes.b + place };
}

static inline DappleVector
dapple_planes_get (DapplePlanes planes, gsize place)
{
  return (DappleVector) { planes.lightness[place], planes.a[place],
                          planes.b[place], 0 };
}

static inline void
dapple_planes_set (DapplePlanes planes, gsize place, DappleVector shade)
{
  planes.lightness[place] = shade[0];
  planes.a[place] = shade[1];
  planes.b[place] = shade[2];
}

/* A spot is four bytes. Loops that read them as words make vector code. */
static inline guint32
dapple_spots_get_word (const DappleSpot *spots, gssize place)
{
  return GUINT32_FROM_LE (((const DappleWord *) spots)[place]);
}

#define DAPPLE_SPOT_KIND(word)     ((word) & 0xff)
#define DAPPLE_SPOT_FLAGS(word)    ((word) >> 8 & 0xff)
#define DAPPLE_SPOT_MATERIAL(word) ((word) >> 16 & 0xff)
#define DAPPLE_SPOT_BAND(word)     ((word) >> 16) /* its material and step */

/* Whether it shows, and has its colour from the drawing. */
static inline gboolean
dapple_spots_is_open (const DappleSpot *spots, gssize place)
{
  guint32 word = dapple_spots_get_word (spots, place);

  return (DAPPLE_SPOT_KIND (word) != DAPPLE_SPOT_CLEAR) &
         ! (DAPPLE_SPOT_FLAGS (word) & DAPPLE_SPOT_DECIDED);
}
