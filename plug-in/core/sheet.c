/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sheet.h"

#include "core/key.h"

/* The cells along one direction. The gap after each is a cell of its own. */
typedef struct
{
  gint start, end; /* of the layer */
  gint corner;     /* of a cell */
  gint cell_size;  /* 0 for one cell */
  gint spacing;
} Axis;

typedef struct
{
  gboolean found;
  gint     x, y;
} Content;

struct _DappleSheet
{
  const DapplePlan *plan;
  Axis              across, down;
  Content          *contents; /* for each cell, with `anchor` `content` */
};

static Axis
axis_new (gint                  start,
          gint                  length,
          gint                  corner,
          gint                  cell_size,
          const DappleSettings *settings)
{
  return (Axis) { start, start + length,
                  corner + (cell_size ? settings->cell_margin : 0), cell_size,
                  settings->cell_spacing };
}

static gint
get_phase (const Axis *axis, gint place)
{
  return dapple_wrap (place - axis->corner, axis->cell_size + axis->spacing);
}

static gboolean
is_in_gap (const Axis *axis, gint place)
{
  return get_phase (axis, place) >= axis->cell_size;
}

static gint
get_cell_corner (const Axis *axis, gint place)
{
  if (! axis->cell_size)
    return axis->corner;

  return place - get_phase (axis, place) +
         (is_in_gap (axis, place) ? axis->cell_size : 0);
}

static gint
get_cell_start (const Axis *axis, gint place)
{
  return axis->cell_size ? MAX (get_cell_corner (axis, place), axis->start) :
                           axis->start;
}

static gint
get_cell_end (const Axis *axis, gint place)
{
  return axis->cell_size ? MIN (get_cell_corner (axis, place) +
                                    (is_in_gap (axis, place) ? axis->spacing :
                                                               axis->cell_size),
                                axis->end) :
                           axis->end;
}

static gsize
get_cell_number (const Axis *axis, gint place)
{
  gint number;

  if (! axis->cell_size)
    return 0;

  number = (place - axis->start + get_phase (axis, axis->start)) /
           (axis->cell_size + axis->spacing);

  return axis->spacing ? 2 * number + is_in_gap (axis, place) : number;
}

static gsize
count_cells (const Axis *axis)
{
  return get_cell_number (axis, MAX (axis->end - 1, axis->start)) + 1;
}

static Content *
get_content (const DappleSheet *sheet, gint x, gint y)
{
  return sheet->contents +
         get_cell_number (&sheet->down, y) * count_cells (&sheet->across) +
         get_cell_number (&sheet->across, x);
}

static DappleRect
rect_between (gint left, gint top, gint right, gint bottom)
{
  return (DappleRect) { left, top, right - left, bottom - top };
}

DappleSheet *
dapple_sheet_new (const DapplePlan *plan,
                  DappleRect        bounds,
                  gint              corner_x,
                  gint              corner_y)
{
  const DappleSettings *settings = dapple_plan_get_settings (plan);
  DappleSheet          *sheet = g_new0 (DappleSheet, 1);

  sheet->plan = plan;
  sheet->across = axis_new (bounds.x, bounds.width, corner_x,
                            settings->cell_width, settings);
  sheet->down = axis_new (bounds.y, bounds.height, corner_y,
                          settings->cell_height, settings);

  if (settings->anchor == DAPPLE_ANCHOR_CONTENT)
    sheet->contents = g_new0 (Content, count_cells (&sheet->across) *
                                           count_cells (&sheet->down));

  return sheet;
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

void
dapple_sheet_free (DappleSheet *sheet)
{
  g_free (sheet->contents);
  g_free (sheet);
}

const DapplePlan *
dapple_sheet_get_plan (const DappleSheet *sheet)
{
  return sheet->plan;
}

void
dapple_sheet_find_content (DappleSheet *sheet, const DappleView *view)
{
  const DappleRect       *rect = &view->rect;
  g_autofree DapplePixel *pixels = NULL;
  DappleColor             key;
  gboolean                has_key;

  if (! sheet->contents)
    return;

  has_key = dapple_settings_get_key (dapple_plan_get_settings (sheet->plan),
                                     &key);
  pixels = g_new (DapplePixel, rect->width);

  for (gint y = rect->y; y < rect->y + rect->height; y++)
    {
      dapple_view_read (view, rect->x, y, rect->width, pixels);

      for (gint x = rect->x; x < rect->x + rect->width; x++)
        if (pixels[x - rect->x].a > 0 &&
            ! (has_key && dapple_key_matches (key, pixels[x - rect->x])))
          {
            Content *content = get_content (sheet, x, y);

            *content = content->found ? (Content) { TRUE, MIN (content->x, x),
                                                    MIN (content->y, y) } :
                                        (Content) { TRUE, x, y };
            x = get_cell_end (&sheet->across, x) - 1;
          }
    }
}

DappleCell
dapple_sheet_get_cell (const DappleSheet *sheet, gint x, gint y)
{
  const DappleSettings *settings = dapple_plan_get_settings (sheet->plan);
  const Content *content = sheet->contents ? get_content (sheet, x, y) : NULL;
  gboolean       at_content = content && content->found;

  return (DappleCell) {
    .rect = dapple_sheet_grow_to_cells (sheet, (DappleRect) { x, y, 1, 1 }),
    .origin_x = (at_content ? content->x :
                              get_cell_corner (&sheet->across, x)) -
                settings->offset_x,
    .origin_y = (at_content ? content->y : get_cell_corner (&sheet->down, y)) -
                settings->offset_y,
    .block_size = settings->pixel_size,
  };
}

DappleRect
dapple_sheet_grow_to_cells (const DappleSheet *sheet, DappleRect area)
{
  return rect_between (get_cell_start (&sheet->across, area.x),
                       get_cell_start (&sheet->down, area.y),
                       get_cell_end (&sheet->across, area.x + area.width - 1),
                       get_cell_end (&sheet->down, area.y + area.height - 1));
}

DappleRect
dapple_sheet_grow_for_error (const DappleSheet *sheet, DappleRect area)
{
  DappleRect cells = dapple_sheet_grow_to_cells (sheet, area);

  if (! dapple_plan_get_reach (sheet->plan).rows_above)
    return area;

  return rect_between (cells.x, cells.y, cells.x + cells.width,
                       area.y + area.height);
}

DappleRect
dapple_sheet_grow_for_blocks (const DappleSheet *sheet, DappleRect area)
{
  gint reach = dapple_plan_get_reach (sheet->plan).pixels;

  /* Side by side, since an endless picture is as wide as a rectangle can be. */
  return rect_between (MAX (area.x - reach, sheet->across.start),
                       MAX (area.y - reach, sheet->down.start),
                       MIN (area.x + area.width + reach, sheet->across.end),
                       MIN (area.y + area.height + reach, sheet->down.end));
}

DappleRect
dapple_cell_get_blocks (const DappleCell *cell, DappleRect pixels)
{
  gint size = cell->block_size;
  gint x = pixels.x - cell->origin_x;
  gint y = pixels.y - cell->origin_y;

  return rect_between (dapple_floor_divide (x, size),
                       dapple_floor_divide (y, size),
                       dapple_floor_divide (x + pixels.width - 1, size) + 1,
                       dapple_floor_divide (y + pixels.height - 1, size) + 1);
}

DappleRect
dapple_cell_get_pixels (const DappleCell *cell, DappleRect blocks)
{
  gint size = cell->block_size;

  return dapple_rect_intersect (
      cell->rect, (DappleRect) { cell->origin_x + blocks.x * size,
                                 cell->origin_y + blocks.y * size,
                                 blocks.width * size, blocks.height * size });
}
