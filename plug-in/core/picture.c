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

void
dapple_dither_whole (const DapplePlan  *plan,
                     const DappleViews *views,
                     const DappleView  *shape)
{
  DappleAnchor anchor = dapple_plan_get_settings (plan)->anchor;
  DappleRect   rect = views->source.rect;
  DappleRect   corner = anchor == DAPPLE_ANCHOR_CANVAS ? (DappleRect) { 0 } :
                                                         rect;
  g_autoptr (DappleSheet) sheet = dapple_sheet_new (plan, rect, corner.x,
                                                    corner.y);
  g_autoptr (DapplePass)  pass = dapple_pass_new (sheet, rect.x, rect.width);

  dapple_sheet_find_content (sheet, shape ? shape : &views->source);
  dapple_pass_run (pass, views);
}
