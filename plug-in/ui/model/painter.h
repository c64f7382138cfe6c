/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One way to render one source, and its results as Cairo surfaces. */

#pragma once

#include <cairo.h>

#include "ui/model/picture.h"

typedef struct _DapplePainter DapplePainter;

/* Fills @after, in place of the layer of a run that is finished. It is called
 * in a DappleWorker, and returns FALSE with no error if that is cancelled.
 */
typedef gboolean (*DappleRetouchFunc) (const DapplePainter *painter,
                                       DappleOwnedView     *after,
                                       GCancellable        *cancellable,
                                       GError             **error);

/* It never changes once it is in use, so a thread can go on painting with it
 * while the dialog moves on to the next.
 */
struct _DapplePainter
{
  DappleSource source;
  gint         frame;
  gint64       requested_at; /* by g_get_monotonic_time() */

  /* Either it paints any area by itself, */
  DappleRenderFunc render;
  gboolean         is_sequential; /* an area costs as much as all above it */

  /* or it shows a layer of a run, and must be finished first. Its source is
   * then what the job dithered, from 0, 0.
   */
  DappleRun           *run;
  gint                 layer;
  DappleRetouchFunc    retouch; /* or NULL */
  const DappleOutcome *outcome; /* these two once it is finished */
  GeglBuffer          *after;

  gpointer       renderer; /* for either function */
  GDestroyNotify free_renderer;
};

/* Takes over the renderer of @model, and adds references to its source and its
 * run. With no way to paint, it shows the source as it is.
 */
DapplePainter *dapple_painter_new (DapplePainter *model);

/* Finishes the run, and returns a painter of the result, or NULL. */
DapplePainter *dapple_painter_finish (const DapplePainter *painter,
                                      GCancellable        *cancellable,
                                      GError             **error);

/* @source stands in for the @layer until that is finished. */
DapplePainter *dapple_painter_new_for_run (DappleRun          *run,
                                           gint                layer,
                                           const DappleSource *source);
DapplePainter *dapple_painter_new_for_plan (DapplePlan         *plan,
                                            const DappleSource *source);
DapplePainter *dapple_painter_ref (DapplePainter *painter);
void           dapple_painter_unref (DapplePainter *painter);

/* For a DappleProgress whose data is a GCancellable. */
gboolean dapple_is_wanted (gdouble fraction, gpointer cancellable);

/* A buffer that has at least @area of the result, or NULL if it was cancelled.
 */
GeglBuffer *dapple_painter_render (const DapplePainter *painter,
                                   const GeglRectangle *area,
                                   GCancellable        *cancellable);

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

/* A machine's tiles, or NULL. So may the @painter be. */
const DappleTiled *dapple_painter_get_tiled (const DapplePainter *painter);

void dapple_set_source_color (cairo_t *cr, DappleColor color);

/* Side by side, from the corner of @cr. */
void dapple_draw_colors (cairo_t           *cr,
                         const DappleColor *colors,
                         gint               count,
                         gint               width,
                         gint               height);

/* Draws @surface from @x, @y with square pixels of size @zoom. */
void dapple_draw_magnified (cairo_t         *cr,
                            cairo_surface_t *surface,
                            gdouble          x,
                            gdouble          y,
                            gdouble          zoom);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePainter, dapple_painter_unref)
