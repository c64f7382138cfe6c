/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/preview/cells.h"

#include "image/frames.h"
#include "render/buffer.h"
#include "ui/preview/view-options.h"

/* In screen pixels. Closer lines would hide the picture. */
#define MIN_GAP 8

/* How many empty cells are passed over before one is shown after all. */
#define MAX_SKIPPED 1024

static void
get_cuts (const DappleModel *model, DappleCuts *across, DappleCuts *down)
{
  const DappleSource *source = &model->painter->source;
  DappleSettings      cells = model->settings;

  if (model->painter->outcome)
    dapple_prepared_give_cells (&model->painter->outcome->prepared, &cells);

  *across = dapple_cuts_find (0, source->bounds.width, source->corner_x,
                              cells.cell_width, cells.cell_margin,
                              cells.cell_spacing);
  *down = dapple_cuts_find (0, source->bounds.height, source->corner_y,
                            cells.cell_height, cells.cell_margin,
                            cells.cell_spacing);
}

gint
dapple_cells_count (const DappleModel *model)
{
  DappleCuts across = { 0 }, down = { 0 };

  if (model->painter)
    get_cuts (model, &across, &down);

  return (gint) MIN ((gint64) across.count * down.count, G_MAXINT);
}

GeglRectangle
dapple_cells_get (const DappleModel *model, gint number)
{
  DappleCuts across, down;

  get_cuts (model, &across, &down);

  return (GeglRectangle) { across.start + number % across.count * across.step,
                           down.start +
                               number / across.count % down.count * down.step,
                           across.size, down.size };
}

gint
dapple_cells_find_next (const DappleModel *model, gint number, gint direction)
{
  gint count = dapple_cells_count (model);

  for (gint i = 0; i < MIN (count, MAX_SKIPPED); i++)
    {
      GeglRectangle cell;

      number = dapple_wrap (number + direction, count);
      cell = dapple_cells_get (model, number);
      if (! dapple_buffer_is_clear (model->painter->source.pixels, &cell))
        break;
    }

  return number;
}

void
dapple_cells_draw_lines (DapplePreview *preview, cairo_t *cr)
{
  const DappleModel   *model = preview->model;
  const GeglRectangle *bounds = &model->painter->source.bounds;
  gdouble              pixel = cairo_get_line_width (cr);
  DappleCuts           across, down;

  get_cuts (model, &across, &down);
  if (! dapple_view_options_get ()->has_cell_lines || preview->crop.width > 0 ||
      MIN (across.size, down.size) < MIN_GAP * pixel)
    return;

  cairo_save (cr);
  for (gint column = 1; column < across.count; column++)
    cairo_rectangle (cr, across.start + column * across.step, 0, pixel,
                     bounds->height);
  for (gint row = 1; row < down.count; row++)
    cairo_rectangle (cr, 0, down.start + row * down.step, bounds->width, pixel);

  /* A colour that few palettes have. */
  cairo_set_source_rgb (cr, 0, 0.85, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}
