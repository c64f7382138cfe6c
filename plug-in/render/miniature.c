/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/miniature.h"

#include "core/reduce/reduce.h"
#include "render/buffer.h"

/* The reducer looks at four samples across each pixel. GEGL halves a picture
 * that has many more, so that a huge one is never in memory whole.
 */
#define ENOUGH_SAMPLES 8

GeglBuffer *
dapple_miniature_new (GeglBuffer          *buffer,
                      const GeglRectangle *from,
                      gint                 width,
                      gint                 height)
{
  const Babl *format = dapple_encoded_format (gegl_buffer_get_format (buffer));
  gint        samples = MIN (from->width / width, from->height / height);
  gint        shrink = 1 << (g_bit_storage (samples / ENOUGH_SAMPLES) - 1);
  GeglRectangle            area = { from->x / shrink, from->y / shrink,
                                    from->width / shrink, from->height / shrink };
  g_auto (DappleOwnedView) large =
      dapple_view_new (dapple_rect_from_gegl (&area), DAPPLE_FORMAT_RGBA8);
  g_auto (DappleOwnedView) reduced = dapple_view_new (
      (DappleRect) { 0, 0, width, height }, DAPPLE_FORMAT_RGBA8);
  GeglBuffer *miniature = gegl_buffer_new (GEGL_RECTANGLE (0, 0, width, height),
                                           format);

  gegl_buffer_get (buffer, &area, 1.0 / shrink, format, large.data,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  dapple_reduce (&large, large.rect,
                 &(DappleReduction) { DAPPLE_REDUCER_PIXEL_ART, 0.5, TRUE },
                 &reduced);
  gegl_buffer_set (miniature, NULL, 0, format, reduced.data,
                   GEGL_AUTO_ROWSTRIDE);

  return miniature;
}
