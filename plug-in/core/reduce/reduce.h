/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Making a picture smaller, as a pixel artist would redraw it. */

#pragma once

#include "core/view.h"

typedef enum
{
  DAPPLE_REDUCER_PIXEL_ART,
  DAPPLE_REDUCER_AVERAGE,
  DAPPLE_REDUCER_GRID, /* as pixel art, once dapple_grid_restore() has run */
} DappleReducer;

typedef struct
{
  DappleReducer reducer;
  gdouble       alpha_threshold; /* how much of a pixel a shape must cover */
  gboolean      keeps_veils;     /* areas that are evenly see-through stay so */
} DappleReduction;

/* Fills all of @result, which is RGBA8, with the area @from. What lies beyond
 * the @source is transparent. A larger result repeats pixels.
 */
void dapple_reduce (const DappleView      *source,
                    DappleRect             from,
                    const DappleReduction *how,
                    const DappleView      *result);

typedef enum
{
  DAPPLE_AVERAGE_LIGHT,   /* true to tone */
  DAPPLE_AVERAGE_NUMBERS, /* leaves dark details darker */
} DappleAverage;

/* The same by averaging over each new pixel's area. */
void dapple_resample (const DappleView *source,
                      DappleRect        from,
                      DappleAverage     average,
                      const DappleView *result);
