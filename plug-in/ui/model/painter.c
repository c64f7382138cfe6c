/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/painter.h"

#include <libgimp/gimp.h>

#include "render/buffer.h"

DapplePainter *
dapple_painter_new (DapplePainter *model)
{
  DapplePainter *painter = g_atomic_rc_box_dup (sizeof *model, model);

  painter->source = dapple_source_copy (&model->source);

  return painter;
}

DapplePainter *
dapple_painter_new_for_plan (DapplePlan *plan, GeglBuffer *pixels)
{
  return dapple_painter_new (&(DapplePainter) {
      .source = { .pixels = pixels,
                  .bounds = *gegl_buffer_get_extent (pixels) },
      .render = dapple_render,
      .renderer = dapple_plan_ref (plan),
      .free_renderer = (GDestroyNotify) dapple_plan_unref,
  });
}

DapplePainter *
dapple_painter_ref (DapplePainter *painter)
{
  return g_atomic_rc_box_acquire (painter);
}

static void
result_clear (DappleResult *result)
{
  g_clear_object (&result->after);
  g_clear_object (&result->before);
  if (result->free_details && result->details)
    result->free_details (result->details);
}

static void
painter_clear (gpointer data)
{
  DapplePainter *painter = data;

  dapple_source_clear (&painter->source);
  result_clear (&painter->result);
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

static gboolean
is_wanted (gdouble fraction, gpointer cancellable)
{
  /* What is finished is shown, or a moving slider would starve the preview. */
  return fraction >= 1 || ! g_cancellable_is_cancelled (cancellable);
}

DapplePainter *
dapple_painter_finish (const DapplePainter *painter,
                       GCancellable        *cancellable,
                       GError             **error)
{
  DapplePainter finished = { .source = painter->source,
                             .requested_at = painter->requested_at };
  DappleResult *result = &finished.result;

  if (! painter->render_whole (painter->renderer, &painter->source, result,
                               &(DappleProgress) { is_wanted, cancellable },
                               error))
    {
      result_clear (result);
      return NULL;
    }

  finished.source.bounds = *gegl_buffer_get_extent (result->after);
  if (result->before)
    finished.source.pixels = result->before;

  return dapple_painter_new (&finished);
}

GeglBuffer *
dapple_painter_render (const DapplePainter *painter,
                       const GeglRectangle *area,
                       GCancellable        *cancellable)
{
  GeglBuffer            *pixels = painter->source.pixels;
  g_autoptr (GeglBuffer) result = NULL;

  if (! painter->render)
    return g_object_ref (painter->result.after ? painter->result.after :
                                                 pixels);

  result = gegl_buffer_new (
      area, dapple_working_format (gegl_buffer_get_format (pixels)));
  if (! painter->render (painter->renderer, &painter->source, result, area,
                         &(DappleProgress) { is_wanted, cancellable }))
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

gboolean
dapple_view_init_from_source (DappleOwnedView    *view,
                              const DappleSource *source,
                              GError            **error)
{
  const Babl *format =
      dapple_working_format (gegl_buffer_get_format (source->pixels));
  DappleRect place = { -source->corner_x, -source->corner_y,
                       source->bounds.width, source->bounds.height };

  if (! dapple_view_try_new (view, place, dapple_format_from_babl (format),
                             error))
    return FALSE;

  gegl_buffer_get (source->pixels, &source->bounds, 1, format, view->data,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

  return TRUE;
}

GeglBuffer *
dapple_buffer_from_view (const DappleView *view, const Babl *space)
{
  const Babl *format = babl_format_with_space (
      view->format == DAPPLE_FORMAT_RGBA8      ? "R'G'B'A u8" :
      view->format == DAPPLE_FORMAT_RGBA_FLOAT ? "R'G'B'A float" :
                                                 "RGBA float",
      space);
  GeglBuffer *buffer = gegl_buffer_new (
      GEGL_RECTANGLE (0, 0, view->rect.width, view->rect.height), format);

  gegl_buffer_set (buffer, NULL, 0, format, view->data, GEGL_AUTO_ROWSTRIDE);

  return buffer;
}

void
dapple_set_source_color (cairo_t *cr, DappleColor color)
{
  cairo_set_source_rgb (cr, color.r / 255.0, color.g / 255.0, color.b / 255.0);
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

void
dapple_fill_with_checks (cairo_t *cr, gint size)
{
  GeglColor *light =
      gegl_color_duplicate ((GeglColor *) gimp_check_custom_color1 ());
  GeglColor *dark =
      gegl_color_duplicate ((GeglColor *) gimp_check_custom_color2 ());
  cairo_pattern_t *checks;

  gimp_checks_get_colors (gimp_check_type (), &light, &dark);
  checks = gimp_cairo_checkerboard_create (cr, size, light, dark);
  cairo_pattern_set_filter (checks, CAIRO_FILTER_NEAREST);
  cairo_set_source (cr, checks);
  cairo_fill (cr);
  cairo_pattern_destroy (checks);
  g_object_unref (light);
  g_object_unref (dark);
}
