/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One way to render one source, and its results as Cairo surfaces. */

#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "render/render.h"

/* It never changes, so a thread can go on painting with it while the dialog
 * moves on to the next.
 */
typedef struct
{
  DappleSource     source;
  DappleRenderFunc render; /* with NULL, the result is the source */
  gpointer         renderer;
  GDestroyNotify   free_renderer;
  gboolean         is_sequential; /* an area costs as much as all above it */
  gint64           requested_at;  /* by g_get_monotonic_time() */
} DapplePainter;

/* Takes over the renderer of @model, and adds references to its buffers. */
DapplePainter *dapple_painter_new (DapplePainter *model);
DapplePainter *dapple_painter_new_for_plan (DapplePlan *plan,
                                            GeglBuffer *pixels);
DapplePainter *dapple_painter_ref (DapplePainter *painter);
void           dapple_painter_unref (DapplePainter *painter);

/* @area, whose corner is a multiple of @shrink, at 1 / @shrink of its size and
 * in the display's @space. Returns NULL if it was cancelled.
 */
cairo_surface_t *dapple_painter_paint (const DapplePainter *painter,
                                       const GeglRectangle *area,
                                       gint                 shrink,
                                       const Babl          *space,
                                       GCancellable        *cancellable);

/* The same for pixels as they are. */
cairo_surface_t *dapple_surface_from_buffer (GeglBuffer          *buffer,
                                             const GeglRectangle *area,
                                             gint                 shrink,
                                             const Babl          *space);

void dapple_set_source_color (cairo_t *cr, DappleColor color);

/* Draws @surface from @x, @y with square pixels of size @zoom. */
void dapple_draw_magnified (cairo_t         *cr,
                            cairo_surface_t *surface,
                            gdouble          x,
                            gdouble          y,
                            gdouble          zoom);

/* Fills the path with GIMP's checkerboard, in squares of @size. */
void dapple_fill_with_checks (cairo_t *cr, gint size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePainter, dapple_painter_unref)
