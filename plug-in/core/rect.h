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

/* If they do not overlap, its width or its height is 0 or less. */
static inline DappleRect
dapple_rect_intersect (DappleRect a, DappleRect b)
{
  gint x = MAX (a.x, b.x);
  gint y = MAX (a.y, b.y);

  return (DappleRect) { x, y, MIN (a.x + a.width, b.x + b.width) - x,
                        MIN (a.y + a.height, b.y + b.height) - y };
}

static inline DappleRect
dapple_rect_grow (DappleRect rect, gint margin)
{
  return (DappleRect) { rect.x - margin, rect.y - margin,
                        rect.width + 2 * margin, rect.height + 2 * margin };
}

static inline gsize
dapple_rect_get_area (DappleRect rect)
{
  return (gsize) rect.width * rect.height;
}

/* Where @x, @y is in an array that holds the rectangle row by row. */
static inline gsize
dapple_rect_get_place (DappleRect rect, gint x, gint y)
{
  return (gsize) (y - rect.y) * rect.width + (x - rect.x);
}

static inline gboolean
dapple_rect_contains (DappleRect rect, gint x, gint y)
{
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width &&
         y < rect.y + rect.height;
}

/* The smallest rectangle that holds both. */
static inline DappleRect
dapple_rect_union (DappleRect a, DappleRect b)
{
  gint x = MIN (a.x, b.x);
  gint y = MIN (a.y, b.y);

  return (DappleRect) { x, y, MAX (a.x + a.width, b.x + b.width) - x,
                        MAX (a.y + a.height, b.y + b.height) - y };
}
