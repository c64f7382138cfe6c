/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One way to render one source, and its results as Cairo surfaces. */

#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "ui/model/run.h"

/* A picture that was worked out whole. Its buffers start at 0, 0. */
typedef struct
{
  GeglBuffer *after;  /* of any size */
  GeglBuffer *before; /* of the same size; NULL if that is the source's */

  /* If it is a layer of a job's outcome, which the @run keeps alive. */
  DappleRun           *run;
  const DappleOutcome *outcome;
  gint                 layer;
} DappleResult;

/* Fills @result, which starts as { 0 }. It returns FALSE with no error if
 * @progress stops it. It runs in a DappleWorker.
 */
typedef gboolean (*DappleWholeFunc) (gconstpointer         renderer,
                                     const DappleSource   *source,
                                     DappleResult         *result,
                                     const DappleProgress *progress,
                                     GError              **error);

/* It never changes, so a thread can go on painting with it while the dialog
 * moves on to the next.
 */
typedef struct
{
  DappleSource     source;
  DappleRenderFunc render;       /* paints any area by itself */
  DappleWholeFunc  render_whole; /* or this must run first */
  gpointer         renderer;
  GDestroyNotify   free_renderer;
  gboolean         is_sequential; /* an area costs as much as all above it */
  gint64           requested_at;  /* by g_get_monotonic_time() */
  DappleResult     result;        /* of @render_whole, once that has run */
} DapplePainter;

/* Takes over the renderer of @model, and adds references to its source. With
 * neither function, it paints the source as it is.
 */
DapplePainter *dapple_painter_new (DapplePainter *model);

/* Runs @render_whole, and returns a painter of the result, or NULL. */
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

/* For a DappleWholeFunc: finishes the @run, and takes one @layer of it. */
gboolean dapple_result_init_from_run (DappleResult         *result,
                                      DappleRun            *run,
                                      gint                  layer,
                                      const DappleProgress *progress,
                                      GError              **error);

/* The machine's tiles, or NULL. */
const DappleTiled *dapple_result_get_tiled (const DappleResult *result);

void dapple_set_source_color (cairo_t *cr, DappleColor color);

/* Draws @surface from @x, @y with square pixels of size @zoom. */
void dapple_draw_magnified (cairo_t         *cr,
                            cairo_surface_t *surface,
                            gdouble          x,
                            gdouble          y,
                            gdouble          zoom);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePainter, dapple_painter_unref)
