/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Places and areas, in whole pixels. */

#pragma once

#include <glib.h>

typedef struct
{
  gint x, y, width, height;
} DappleRect;

/* Division and remainder that round down, for places left of the origin. */
static inline gint
dapple_floor_divide (gint value, gint divisor)
{
  return value / divisor - (value % divisor < 0);
}

static inline gint
dapple_wrap (gint value, gint period)
{
  return value % period + (value % period < 0 ? period : 0);
}
