/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One way to render one source, and its results as Cairo surfaces. */

#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "core/picture.h"
#include "render/render.h"

/* A picture that was worked out whole. Its buffers start at 0, 0. */
typedef struct
{
  GeglBuffer *after;  /* of any size */
  GeglBuffer *before; /* of the same size; NULL if that is the source's */
  gint        cell_width, cell_height; /* if they are not the settings' */

  /* Whatever else a page has to show, such as a count of tiles. */
  gpointer       details;
  GDestroyNotify free_details;
} DappleResult;

/* Fills @result, which starts as { 0 }. It returns FALSE with no error if
 * @progress stops it. It is a DappleWorkerFunc as far as libgimp goes.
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

DapplePainter *dapple_painter_new_for_plan (DapplePlan *plan,
                                            GeglBuffer *pixels);
DapplePainter *dapple_painter_ref (DapplePainter *painter);
void           dapple_painter_unref (DapplePainter *painter);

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

/* For a DappleWholeFunc: all of @source, with the anchor's corner at 0, 0; and
 * a copy of an RGBA @view whose numbers are in @space, or with NULL in sRGB.
 */
gboolean    dapple_view_init_from_source (DappleOwnedView    *view,
                                          const DappleSource *source,
                                          GError            **error);
GeglBuffer *dapple_buffer_from_view (const DappleView *view, const Babl *space);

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
