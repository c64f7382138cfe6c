/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Points and directions in the world. */

#pragma once

#include <math.h>

#include <glib.h>

typedef struct
{
  gdouble x, y, z;
} DappleXyz;

static inline DappleXyz
dapple_xyz_scale (DappleXyz a, gdouble factor)
{
  return (DappleXyz) { a.x * factor, a.y * factor, a.z * factor };
}

/* @from plus @times the @step. */
static inline DappleXyz
dapple_xyz_move (DappleXyz from, DappleXyz step, gdouble times)
{
  return (DappleXyz) { from.x + step.x * times, from.y + step.y * times,
                       from.z + step.z * times };
}

static inline gdouble
dapple_xyz_dot (DappleXyz a, DappleXyz b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline DappleXyz
dapple_xyz_cross (DappleXyz a, DappleXyz b)
{
  return (DappleXyz) { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
                       a.x * b.y - a.y * b.x };
}

static inline gdouble
dapple_xyz_length (DappleXyz a)
{
  return sqrt (dapple_xyz_dot (a, a));
}

static inline DappleXyz
dapple_xyz_normalize (DappleXyz a)
{
  return dapple_xyz_scale (a, 1 / dapple_xyz_length (a));
}

static inline gboolean
dapple_xyz_is_finite (DappleXyz a)
{
  return isfinite (a.x + a.y + a.z);
}

static inline gboolean
dapple_xyz_is_zero (DappleXyz a)
{
  return a.x == 0 && a.y == 0 && a.z == 0;
}
