/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "operation/strips.h"

#include "core/pass.h"
#include "render/buffer.h"

/* Low enough that a dab redoes little. The saved errors then take about a byte
 * for each pixel.
 */
#define STRIP_HEIGHT 64

struct _DappleStrips
{
  const DappleSheet *sheet;
  DappleRect         bounds;
  GeglBuffer        *result;
  GPtrArray         *passes; /* as each finished strip left it */
};

DappleStrips *
dapple_strips_new (const DappleSheet *sheet,
                   DappleRect         bounds,
                   const Babl        *format)
{
  DappleStrips *strips = g_new0 (DappleStrips, 1);
  GeglRectangle extent = dapple_rect_to_gegl (bounds);

  strips->sheet = sheet;
  strips->bounds = bounds;
  strips->result = gegl_buffer_new (&extent, format);
  strips->passes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_pass_free);

  return strips;
}

void
dapple_strips_free (DappleStrips *strips)
{
  g_object_unref (strips->result);
  g_ptr_array_unref (strips->passes);
  g_free (strips);
}

void
dapple_strips_forget (DappleStrips *strips, gint y)
{
  if (y < strips->bounds.y + strips->bounds.height)
    g_ptr_array_set_size (strips->passes,
                          CLAMP ((y - strips->bounds.y) / STRIP_HEIGHT, 0,
                                 (gint) strips->passes->len));
}

/* The strips that are still to do, down to the one that holds row @last. */
static DappleRect
get_missing (const DappleStrips *strips, gint last)
{
  DappleRect rect = strips->bounds;
  gint       top = (gint) strips->passes->len * STRIP_HEIGHT;
  gint       bottom = ((last - rect.y) / STRIP_HEIGHT + 1) * STRIP_HEIGHT;

  return (DappleRect) { rect.x, rect.y + top, rect.width,
                        MAX (MIN (bottom, rect.height) - top, 0) };
}

DappleRect
dapple_strips_get_required (const DappleStrips *strips, DappleRect area)
{
  DappleRect missing = get_missing (strips, area.y + area.height - 1);

  return missing.height > 0 ?
             dapple_sheet_grow_for_blocks (strips->sheet, missing) :
             (DappleRect) { 0 };
}

static void
add_strip (DappleStrips *strips, GeglBuffer *source, DappleRect rect)
{
  GPtrArray               *passes = strips->passes;
  DapplePass              *pass = passes->len > 0 ?
                                      dapple_pass_copy (passes->pdata[passes->len - 1]) :
                                      dapple_pass_new (strips->sheet, rect.x, rect.width);
  g_auto (DappleOwnedView) pixels = dapple_view_new_from_buffer (
      source, dapple_sheet_grow_for_blocks (strips->sheet, rect));
  g_auto (DappleOwnedView) result = dapple_view_new (rect, pixels.format);
  GeglRectangle            area = dapple_rect_to_gegl (rect);

  dapple_pass_run (pass, &(DappleViews) { .source = pixels, .result = result });
  gegl_buffer_set (strips->result, &area, 0,
                   dapple_working_format (gegl_buffer_get_format (source)),
                   result.data, GEGL_AUTO_ROWSTRIDE);
  g_ptr_array_add (passes, pass);
}

void
dapple_strips_render (DappleStrips        *strips,
                      GeglBuffer          *source,
                      GeglBuffer          *result,
                      const GeglRectangle *area)
{
  DappleRect missing = get_missing (strips, area->y + area->height - 1);

  for (gint done = 0; done < missing.height; done += STRIP_HEIGHT)
    add_strip (strips, source,
               (DappleRect) { missing.x, missing.y + done, missing.width,
                              MIN (STRIP_HEIGHT, missing.height - done) });

  gegl_buffer_copy (strips->result, area, GEGL_ABYSS_NONE, result, area);
}
