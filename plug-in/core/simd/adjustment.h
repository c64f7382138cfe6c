/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The numbers that core/adjust.c works out for the kernels. */

#pragma once

#include "core/color.h"

/* Four for each 8-bit level. */
#define DAPPLE_CURVE_STEPS 1020

typedef struct _DappleAdjustment DappleAdjustment;

/* @adjusted may be @pixels. */
typedef void (*DappleAdjustFunc) (const DappleAdjustment *adjustment,
                                  const DapplePixel      *pixels,
                                  gint                    count,
                                  DapplePixel            *adjusted);

struct _DappleAdjustment
{
  DappleAdjustFunc apply;
  gboolean         active;
  gfloat   low, high; /* as constants, they would be compiled to branches */
  gfloat   black;
  gfloat   level_gain;
  gboolean has_curve;
  gfloat   curve[DAPPLE_CURVE_STEPS + 2];
  gfloat   bent_levels[G_MAXUINT8 + 1]; /* after the levels and the curve */
  gfloat   turn; /* of the hue, in sixths of the circle from 0 to 6 */
  gfloat   saturation;
  gfloat   contrast;
  gfloat   gain;
  gfloat   lift;
};
