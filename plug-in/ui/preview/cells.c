/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/preview/cells.h"

#include "render/buffer.h"
#include "ui/preview/view-options.h"

/* In screen pixels. Closer lines would hide the picture. */
#define MIN_GAP 8

/* How many empty cells are passed over before one is shown after all. */
#define MAX_SKIPPED 1024

/* The cells along one direction. The first may start before the picture. */
typedef struct
{
  gint start, size, pitch, count;
} Axis;

static Axis
get_axis (gint length, gint corner, gint size, const DappleSettings *settings)
{
  Axis axis = { corner + settings->cell_margin, size,
                size + settings->cell_spacing, 1 };

  if (size == 0)
    return (Axis) { 0, length, length, 1 };

  /* Only a layer that does not start at the corner has cells before that. */
  if (corner != 0)
    axis.start = -dapple_wrap (-axis.start, axis.pitch);

  axis.size = MIN (size, MAX (length - axis.start, 1));
  axis.count =
      MAX ((length - settings->cell_margin - axis.start + axis.pitch - 1) /
               axis.pitch,
           1);

  return axis;
}

static void
get_axes (const DappleModel *model, Axis *across, Axis *down)
{
  const DappleOutcome  *outcome = model->painter->result.outcome;
  const DappleSource   *source = &model->painter->source;
  const DappleSettings *settings = &model->settings;

  *across = get_axis (
      source->bounds.width, source->corner_x,
      outcome ? outcome->prepared.cell_width : settings->cell_width, settings);
  *down = get_axis (source->bounds.height, source->corner_y,
                    outcome ? outcome->prepared.cell_height :
                              settings->cell_height,
                    settings);
}

gint
dapple_cells_count (const DappleModel *model)
{
  Axis across = { 0 }, down = { 0 };

  if (model->painter)
    get_axes (model, &across, &down);

  return (gint) MIN ((gint64) across.count * down.count, G_MAXINT);
}

GeglRectangle
dapple_cells_get (const DappleModel *model, gint number)
{
  Axis across, down;

  get_axes (model, &across, &down);

  return (GeglRectangle) { across.start + number % across.count * across.pitch,
                           down.start +
                               number / across.count % down.count * down.pitch,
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
dapple_cells_draw_lines (const DappleModel *model, cairo_t *cr)
{
  const GeglRectangle *bounds = &model->painter->source.bounds;
  gdouble              pixel = cairo_get_line_width (cr);
  Axis                 across, down;

  get_axes (model, &across, &down);
  if (! dapple_view_options_get ()->has_cell_lines ||
      MIN (across.size, down.size) < MIN_GAP * pixel)
    return;

  cairo_save (cr);
  for (gint column = 1; column < across.count; column++)
    cairo_rectangle (cr, across.start + column * across.pitch, 0, pixel,
                     bounds->height);
  for (gint row = 1; row < down.count; row++)
    cairo_rectangle (cr, 0, down.start + row * down.pitch, bounds->width,
                     pixel);

  /* A colour that few palettes have. */
  cairo_set_source_rgb (cr, 0, 0.85, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}
