/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/painter.h"

#include "render/buffer.h"

DapplePainter *
dapple_painter_new (DapplePainter *model)
{
  DapplePainter *painter = g_atomic_rc_box_dup (sizeof *model, model);

  painter->source = dapple_source_copy (&model->source);
  if (painter->run)
    dapple_run_ref (painter->run);

  return painter;
}

DapplePainter *
dapple_painter_new_for_plan (DapplePlan *plan, const DappleSource *source)
{
  return dapple_painter_new (&(DapplePainter) {
      .source = *source,
      .render = dapple_render,
      .renderer = dapple_plan_ref (plan),
      .free_renderer = (GDestroyNotify) dapple_plan_unref,
      .is_sequential = dapple_plan_get_reach (plan).rows_above,
  });
}

const DappleTiled *
dapple_painter_get_tiled (const DapplePainter *painter)
{
  return painter && painter->outcome && painter->outcome->tiled ?
             painter->outcome->tiled->pdata[painter->layer] :
             NULL;
}

DapplePainter *
dapple_painter_new_for_run (DappleRun          *run,
                            gint                layer,
                            const DappleSource *source)
{
  return dapple_painter_new (
      &(DapplePainter) { *source, .run = run, .layer = layer });
}

DapplePainter *
dapple_painter_ref (DapplePainter *painter)
{
  return g_atomic_rc_box_acquire (painter);
}

static void
painter_clear (gpointer data)
{
  DapplePainter *painter = data;

  dapple_source_clear (&painter->source);
  g_clear_object (&painter->after);
  g_clear_pointer (&painter->run, dapple_run_unref);
  if (painter->free_renderer && painter->renderer)
    painter->free_renderer (painter->renderer);
}

void
dapple_painter_unref (DapplePainter *painter)
{
  g_atomic_rc_box_release_full (painter, painter_clear);
}

cairo_surface_t *
dapple_surface_from_buffer (GeglBuffer          *buffer,
                            const GeglRectangle *area,
                            gint                 shrink,
                            const Babl          *space)
{
  GeglRectangle    small = { area->x / shrink, area->y / shrink,
                             (area->width + shrink - 1) / shrink,
                             (area->height + shrink - 1) / shrink };
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, small.width, small.height);

  gegl_buffer_get (buffer, &small, 1.0 / shrink,
                   babl_format_with_space ("cairo-ARGB32", space),
                   cairo_image_surface_get_data (surface),
                   cairo_image_surface_get_stride (surface), GEGL_ABYSS_NONE);
  cairo_surface_mark_dirty (surface);

  return surface;
}

gboolean
dapple_is_wanted (gdouble fraction, gpointer cancellable)
{
  /* What is finished is shown, or a moving slider would starve the preview. */
  return fraction >= 1 || ! g_cancellable_is_cancelled (cancellable);
}

/* A layer as the job dithered it. */
static DappleSource
get_prepared (const DappleOutcome *outcome, gint layer)
{
  const DappleView *pixels = &outcome->prepared.layers[layer];
  const DappleView *guide = &outcome->prepared.guides[layer];
  DappleRect        anchor = outcome->prepared.anchors[layer];

  if (dapple_job_get_settings (outcome->job)->anchor == DAPPLE_ANCHOR_CANVAS)
    anchor.x = anchor.y = 0;

  return (DappleSource) {
    .pixels = dapple_buffer_from_view (pixels),
    .bounds = { 0, 0, pixels->rect.width, pixels->rect.height },
    .corner_x = anchor.x - pixels->rect.x,
    .corner_y = anchor.y - pixels->rect.y,
    .guide = guide->data ? dapple_buffer_from_view (guide) : NULL
  };
}

DapplePainter *
dapple_painter_finish (const DapplePainter *painter,
                       GCancellable        *cancellable,
                       GError             **error)
{
  DappleRun               *run = painter->run;
  g_auto (DappleOwnedView) after = { 0 };
  g_auto (DappleSource)    before = { 0 };

  if (! dapple_run_finish (run, cancellable, error) ||
      (painter->retouch &&
       ! painter->retouch (painter, &after, cancellable, error)))
    return NULL;

  if (! painter->retouch)
    after = dapple_outcome_to_rgba8 (run->outcome, painter->layer);
  before = get_prepared (run->outcome, painter->layer);

  return dapple_painter_new (&(DapplePainter) {
      before, painter->frame, painter->requested_at, .run = run,
      .layer = painter->layer, .outcome = run->outcome,
      .after = dapple_buffer_from_view (&after) });
}

GeglBuffer *
dapple_painter_render (const DapplePainter *painter,
                       const GeglRectangle *area,
                       GCancellable        *cancellable)
{
  GeglBuffer            *pixels = painter->source.pixels;
  g_autoptr (GeglBuffer) result = NULL;

  if (! painter->render)
    return g_object_ref (painter->after ? painter->after : pixels);

  result = gegl_buffer_new (
      area, dapple_working_format (gegl_buffer_get_format (pixels)));
  if (! painter->render (painter->renderer, &painter->source, result, area,
                         &(DappleProgress) { dapple_is_wanted, cancellable }))
    return NULL;

  return g_steal_pointer (&result);
}

cairo_surface_t *
dapple_painter_paint (const DapplePainter *painter,
                      const GeglRectangle *area,
                      gint                 shrink,
                      const Babl          *space,
                      GCancellable        *cancellable)
{
  g_autoptr (GeglBuffer) result = dapple_painter_render (painter, area,
                                                         cancellable);

  return result ? dapple_surface_from_buffer (result, area, shrink, space) :
                  NULL;
}

void
dapple_set_source_color (cairo_t *cr, DappleColor color)
{
  cairo_set_source_rgb (cr, color.r / 255.0, color.g / 255.0, color.b / 255.0);
}

void
dapple_draw_colors (cairo_t           *cr,
                    const DappleColor *colors,
                    gint               count,
                    gint               width,
                    gint               height)
{
  for (gint i = 0; i < count; i++)
    {
      gint left = i * width / count;

      dapple_set_source_color (cr, colors[i]);
      cairo_rectangle (cr, left, 0, width - left, height);
      cairo_fill (cr);
    }
}

void
dapple_draw_magnified (cairo_t         *cr,
                       cairo_surface_t *surface,
                       gdouble          x,
                       gdouble          y,
                       gdouble          zoom)
{
  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, zoom, zoom);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
}
