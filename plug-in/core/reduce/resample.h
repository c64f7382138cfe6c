/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Changing a picture's size by averaging over each new pixel's area. */

#pragma once

#include "core/view.h"

typedef enum
{
  DAPPLE_AVERAGE_LIGHT,   /* true to tone */
  DAPPLE_AVERAGE_NUMBERS, /* leaves dark details darker */
} DappleAverage;

/* Fills all of @result, which is RGBA8, with the area @from. What lies beyond
 * the @source is transparent.
 */
void dapple_resample (const DappleView *source,
                      DappleRect        from,
                      DappleAverage     average,
                      const DappleView *result);

/* The same with the pixel at the centre of each area. */
void dapple_resample_nearest (const DappleView *source,
                              DappleRect        from,
                              const DappleView *result);
