/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/preview/viewport.h"

#include <math.h>

static const gdouble steps[] = { 1,  2,  3,  4,  6,  8,  12,
                                 16, 24, 32, 48, 64, 96, 128 };

#define MAX_ZOOM steps[G_N_ELEMENTS (steps) - 1]

static gdouble
get_fitting_zoom (const DappleViewport *viewport)
{
  gdouble zoom =
      MIN ((gdouble) MAX (viewport->width, 1) / viewport->picture_width,
           (gdouble) MAX (viewport->height, 1) / viewport->picture_height);

  return zoom >= 1 ? MIN (floor (zoom), MAX_ZOOM) : exp2 (floor (log2 (zoom)));
}

static gint
get_spare (gint room, gint size, gdouble zoom)
{
  return room - (gint) ceil (size * zoom);
}

void
dapple_viewport_move (DappleViewport *viewport, gint x, gint y)
{
  gint spare_x = get_spare (viewport->width, viewport->picture_width,
                            viewport->zoom);
  gint spare_y = get_spare (viewport->height, viewport->picture_height,
                            viewport->zoom);

  viewport->x = CLAMP (x, MIN (spare_x, 0), MAX (spare_x, 0));
  viewport->y = CLAMP (y, MIN (spare_y, 0), MAX (spare_y, 0));
}

void
dapple_viewport_fit (DappleViewport *viewport, gboolean may_shrink)
{
  viewport->zoom = MAX (get_fitting_zoom (viewport), may_shrink ? 0 : 1);
  viewport->x =
      get_spare (viewport->width, viewport->picture_width, viewport->zoom) / 2;
  viewport->y = get_spare (viewport->height, viewport->picture_height,
                           viewport->zoom) /
                2;
}

static gdouble
step_in (gdouble zoom)
{
  if (zoom < 1)
    return zoom * 2;

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    if (steps[i] > zoom)
      return steps[i];

  return zoom;
}

/* Below 100% the dots are lost, so it goes no further than shows everything. */
static gdouble
step_out (gdouble zoom, gdouble fitting)
{
  for (gsize i = G_N_ELEMENTS (steps); i > 0; i--)
    if (steps[i - 1] < zoom)
      return steps[i - 1];

  return zoom > fitting ? zoom / 2 : zoom;
}

void
dapple_viewport_zoom (DappleViewport *viewport,
                      gboolean        in,
                      gdouble         x,
                      gdouble         y)
{
  gdouble old = viewport->zoom;

  viewport->zoom = in ? step_in (old) :
                        step_out (old, get_fitting_zoom (viewport));
  dapple_viewport_move (
      viewport, (gint) lround (x - (x - viewport->x) * viewport->zoom / old),
      (gint) lround (y - (y - viewport->y) * viewport->zoom / old));
}

gint
dapple_viewport_get_shrink (const DappleViewport *viewport)
{
  return (gint) ceil (1 / viewport->zoom);
}

GeglRectangle
dapple_viewport_get_area (const DappleViewport *viewport, gint margin)
{
  gdouble zoom = viewport->zoom;
  gint    left = (gint) MAX (floor ((-margin - viewport->x) / zoom), 0);
  gint    top = (gint) MAX (floor ((-margin - viewport->y) / zoom), 0);
  gint    right =
      (gint) MIN (ceil ((viewport->width + margin - viewport->x) / zoom),
                  viewport->picture_width);
  gint bottom =
      (gint) MIN (ceil ((viewport->height + margin - viewport->y) / zoom),
                  viewport->picture_height);

  return (GeglRectangle) { left, top, right - left, bottom - top };
}
