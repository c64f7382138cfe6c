/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/picture.h"

void
dapple_sheet_dither (const DappleSheet *sheet, const DappleViews *views)
{
  g_autoptr (DapplePass) pass = dapple_pass_new (sheet, views->result.rect.x,
                                                 views->result.rect.width);

  dapple_pass_run (pass, views);
}

void
dapple_dither_whole (const DapplePlan  *plan,
                     const DappleViews *views,
                     const DappleRect  *layer)
{
  g_autoptr (DappleSheet) sheet = dapple_sheet_new_for_view (
      plan, &views->source, layer ? *layer : views->source.rect);

  dapple_sheet_dither (sheet, views);
}

/* Where the run of one region that starts at @x ends. */
static gint
find_end (const guint16 *row, gint x, gint width)
{
  gint end = x + 1;

  while (end < width && row[end] == row[x])
    end++;

  return end;
}

/* The rectangle round each region, or an empty one. */
static DappleRect *
find_boxes (const guint16 *map, DappleRect rect, gint count)
{
  DappleRect *boxes = g_new0 (DappleRect, count);

  for (gint y = 0; y < rect.height; y++, map += rect.width)
    for (gint x = 0, end; x < rect.width; x = end)
      {
        DappleRect *box = &boxes[map[x]];
        DappleRect  run;

        end = find_end (map, x, rect.width);
        run = (DappleRect) { rect.x + x, rect.y + y, end - x, 1 };
        *box = box->width > 0 ? dapple_rect_union (*box, run) : run;
      }

  return boxes;
}

static void
dither_region (const DappleSheet *sheet,
               gint               region,
               DappleRect         box,
               const guint16     *map,
               const DappleViews *views)
{
  const DappleView        *result = &views->result;
  DappleRect               area = dapple_sheet_grow_for_error (sheet, box);
  g_auto (DappleOwnedView) all = dapple_view_new (area, result->format);
  DappleViews              own = *views;

  own.result = all;
  dapple_sheet_dither (sheet, &own);

  for (gint y = box.y; y < box.y + box.height; y++)
    {
      const guint16 *row = map + dapple_rect_get_place (result->rect, box.x, y);

      for (gint x = 0, end; x < box.width; x = end)
        {
          end = find_end (row, x, box.width);
          if (row[x] == region)
            memcpy (dapple_view_at (result, box.x + x, y),
                    dapple_view_at (&all, box.x + x, y),
                    (end - x) * dapple_format_get_size (result->format));
        }
    }
}

void
dapple_regions_dither (DappleSheet *const *sheets,
                       gint                n_sheets,
                       const guint16      *map,
                       const DappleViews  *views)
{
  g_autofree DappleRect *boxes = find_boxes (map, views->result.rect, n_sheets);

  for (gint i = 0; i < n_sheets; i++)
    if (boxes[i].width > 0)
      dither_region (sheets[i], i, boxes[i], map, views);
}
