/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/picture.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

DappleView
dapple_view_new (DappleRect rect, DappleFormat format)
{
  return (DappleView) { g_malloc_n ((gsize) rect.width * rect.height,
                                    dapple_format_get_size (format)),
                        rect, format };
}

void
dapple_view_clear (DappleOwnedView *view)
{
  g_clear_pointer (&view->data, g_free);
}

gboolean
dapple_view_try_new (DappleOwnedView *view,
                     DappleRect       rect,
                     DappleFormat     format,
                     GError         **error)
{
  *view = (DappleView) { g_try_malloc_n ((gsize) rect.width * rect.height,
                                         dapple_format_get_size (format)),
                         rect, format };

  return view->data ||
         dapple_fail (error, DAPPLE_ERROR_LIMIT,
                      _("There is not enough memory for %d × %d pixels."),
                      rect.width, rect.height);
}

void
dapple_view_paste (const DappleView *view, const DappleView *part)
{
  DappleRect rect = dapple_rect_intersect (part->rect, view->rect);

  for (gint y = rect.y; rect.width > 0 && y < rect.y + rect.height; y++)
    memcpy (dapple_view_at (view, rect.x, y), dapple_view_at (part, rect.x, y),
            rect.width * dapple_format_get_size (part->format));
}

DappleView
dapple_view_copy (const DappleView *view, DappleRect rect)
{
  DappleView copy = { NULL, rect, view->format };

  if (view->data)
    {
      copy.data = g_malloc0_n (dapple_rect_get_area (rect),
                               dapple_format_get_size (view->format));
      dapple_view_paste (&copy, view);
    }

  return copy;
}

void
dapple_view_read_rgba8 (const DappleView *view,
                        gint              x,
                        gint              y,
                        gint              count,
                        guint8           *bytes)
{
  if (view->format == DAPPLE_FORMAT_RGBA8)
    {
      memcpy (bytes, dapple_view_at (view, x, y), (gsize) count * 4);
      return;
    }

  for (gint i = 0; i < count; i++)
    {
      DapplePixel pixel;

      dapple_view_read (view, x + i, y, 1, &pixel);
      *bytes++ = (pixel.r + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL;
      *bytes++ = (pixel.g + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL;
      *bytes++ = (pixel.b + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL;
      *bytes++ = (pixel.a + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL;
    }
}

DappleSheet *
dapple_sheet_new_for_view (const DapplePlan *plan,
                           const DappleView *view,
                           DappleRect        layer)
{
  gboolean at_canvas = dapple_plan_get_settings (plan)->anchor ==
                       DAPPLE_ANCHOR_CANVAS;
  DappleSheet *sheet = dapple_sheet_new (
      plan, view->rect, at_canvas ? 0 : layer.x, at_canvas ? 0 : layer.y);

  dapple_sheet_find_content (sheet, view);

  return sheet;
}

static void
dither (const DapplePlan  *plan,
        const DappleViews *views,
        DappleRect         layer,
        const DappleView  *shape)
{
  g_autoptr (DappleSheet) sheet = dapple_sheet_new_for_view (plan, shape,
                                                             layer);
  g_autoptr (DapplePass)  pass = dapple_pass_new (sheet, shape->rect.x,
                                                  shape->rect.width);

  dapple_pass_run (pass, views);
}

void
dapple_dither_whole (const DapplePlan  *plan,
                     const DappleViews *views,
                     const DappleView  *shape)
{
  dither (plan, views, views->source.rect, shape ? shape : &views->source);
}

void
dapple_dither_widened (const DapplePlan  *plan,
                       const DappleViews *views,
                       DappleRect         layer)
{
  dither (plan, views, layer, &views->source);
}
