/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Four floats at a time, in the compiler's own vectors. */

#pragma once

#include <glib.h>

/* Often a colour: linear RGB or CIELAB in the first three lanes, and then 0. */
typedef gfloat DappleVector __attribute__ ((vector_size (16), aligned (4)));

/* Whole numbers, or what comparing two vectors gives. */
typedef gint32 DappleLanes __attribute__ ((vector_size (16), aligned (4)));

static inline gfloat
dapple_vector_dot (DappleVector a, DappleVector b)
{
  DappleVector product = a * b;

  return product[0] + product[1] + product[2];
}

static inline DappleVector
dapple_vector_choose (DappleLanes condition, DappleVector yes, DappleVector no)
{
  return (DappleVector) (((DappleLanes) yes & condition) |
                         ((DappleLanes) no & ~condition));
}

/* The square of the distance. */
static inline gfloat
dapple_vector_distance2 (DappleVector a, DappleVector b)
{
  return dapple_vector_dot (a - b, a - b);
}

/* Negative lanes become 0. */
static inline DappleVector
dapple_vector_rectify (DappleVector vector)
{
  return (DappleVector) ((DappleLanes) vector & (vector > 0));
}

static inline gfloat
dapple_vector_min (DappleVector vector)
{
  return MIN (MIN (vector[0], vector[1]), MIN (vector[2], vector[3]));
}
