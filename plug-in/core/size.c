/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/size.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

static const DappleChoice fits[] = {
  { "inside", N_("Fit inside") },
  { "crop", N_("Crop") },
  { "stretch", N_("Stretch") },
  { NULL, NULL },
};

static const DappleChoice reducers[] = {
  { "pixel-art", N_("Pixel art") },
  { "average", N_("Average") },
  { "grid", N_("Enlarged pixels") },
  { NULL, NULL },
};

const DappleArgument dapple_size_table[] = {
  {
      .name = "width",
      .label = N_("_Width"),
      .help = N_("The result’s width. With 0 it follows the picture’s shape."),
      DAPPLE_NUMBER (DappleSize, width, INT, 0, DAPPLE_MAX_RESULT_SIDE, 0),
      .revision = DAPPLE_REVISION_0_2,
  },
  {
      .name = "height",
      .label = N_("H_eight"),
      .help =
          N_("The result’s height. With 0 it follows the picture’s shape."),
      DAPPLE_NUMBER (DappleSize, height, INT, 0, DAPPLE_MAX_RESULT_SIDE, 0),
      .revision = DAPPLE_REVISION_0_2,
  },
  {
      .name = "fit",
      .label = N_("F_it"),
      .help = N_(
          "With both a width and a height: whether a picture of another "
          "shape gets a transparent border, is cropped or is stretched"),
      DAPPLE_CHOICE (DappleSize, fit, fits, DAPPLE_FIT_INSIDE),
      .revision = DAPPLE_REVISION_0_2,
  },
  {
      .name = "reducer",
      .label = N_("Re_duce as"),
      .help = N_(
          "Pixel art keeps thin lines and hard edges. Average keeps a "
          "photograph’s tones. Enlarged pixels undoes the enlarging of pixel art, and needs no size."),
      DAPPLE_CHOICE (DappleSize, reducer, reducers, DAPPLE_REDUCER_PIXEL_ART),
      .revision = DAPPLE_REVISION_0_2,
  },
  { 0 },
};

/* @length times @new over @old, rounded, and at least 1. */
static gint
scale (gint length, gint new, gint old)
{
  return (gint) CLAMP (((gint64) length * new + old / 2) / old, 1,
                       G_MAXINT / 2);
}

static gint
get_gaps (const DappleLayoutAxis *axis)
{
  return 2 * axis->margin + (axis->n_cells - 1) * axis->spacing;
}

static DappleLayoutAxis
start_axis (gint                  old_length,
            gint                  cell,
            gint                  length,
            const DappleSettings *settings)
{
  DappleLayoutAxis axis = { .length = length,
                            .n_cells = 1,
                            .old_cell = old_length };

  if (cell > 0)
    {
      gint inside = old_length - 2 * settings->cell_margin;

      axis.margin = settings->cell_margin;
      axis.spacing = settings->cell_spacing;
      axis.old_cell = CLAMP (inside, 1, cell);
      axis.n_cells = MAX ((inside + axis.old_cell + 2 * axis.spacing - 1) /
                              (axis.old_cell + axis.spacing),
                          1);
    }

  axis.new_cell = (length - get_gaps (&axis)) / axis.n_cells;
  axis.old_length = axis.old_cell;
  axis.new_length = axis.new_cell - 2 * dapple_get_outline_room (settings);

  return axis;
}

static gboolean
check_axis (const DappleLayoutAxis *axis,
            const gchar            *name,
            gint                    room,
            GError                **error)
{
  return axis->length == 0 || axis->new_length > 0 ||
         dapple_fail_at (error, name, DAPPLE_ERROR_INVALID,
                         _("“%s” is too small to hold each cell and its "
                           "outline. Make it at least %d."),
                         name,
                         axis->n_cells * (1 + 2 * room) + get_gaps (axis));
}

/* Gives @axis the scale of the @other. */
static gboolean
follow (DappleLayoutAxis       *axis,
        const DappleLayoutAxis *other,
        gint                    room,
        const gchar            *other_name,
        GError                **error)
{
  axis->new_length = scale (axis->old_length, other->new_length,
                            other->old_length);
  axis->new_cell = axis->new_length + 2 * room;

  if ((gint64) axis->new_cell * axis->n_cells + get_gaps (axis) >
      DAPPLE_MAX_RESULT_SIDE)
    return dapple_fail_at (error, other_name, DAPPLE_ERROR_LIMIT,
                           _("The result’s other side would be over the limit "
                             "of %d pixels. Lower “%s”."),
                           DAPPLE_MAX_RESULT_SIDE, other_name);

  return TRUE;
}

static void
fit_both (DappleLayout *layout, DappleFitting fit)
{
  DappleLayoutAxis *across = &layout->across;
  DappleLayoutAxis *down = &layout->down;
  gboolean          is_wider = (gint64) across->old_length * down->new_length >
                      (gint64) down->old_length * across->new_length;
  DappleLayoutAxis *tight = is_wider ? across : down;
  DappleLayoutAxis *loose = is_wider ? down : across;

  if (fit == DAPPLE_FIT_INSIDE)
    loose->new_length = scale (loose->old_length, tight->new_length,
                               tight->old_length);
  else if (fit == DAPPLE_FIT_CROP)
    tight->old_length = scale (tight->new_length, loose->old_length,
                               loose->new_length);
}

/* The cells fill the result, which may leave it a little short. */
static void
center (DappleLayoutAxis *axis)
{
  axis->length = axis->new_cell * axis->n_cells + get_gaps (axis);
  axis->old_start = (axis->old_cell - axis->old_length) / 2;
  axis->new_start = (axis->new_cell - axis->new_length) / 2;
}

gboolean
dapple_layout_init (DappleLayout         *layout,
                    const DappleSize     *size,
                    const DappleSettings *settings,
                    gint                  width,
                    gint                  height,
                    GError              **error)
{
  gint room = dapple_get_outline_room (settings);

  layout->across = start_axis (width, settings->cell_width, size->width,
                               settings);
  layout->down = start_axis (height, settings->cell_height, size->height,
                             settings);

  if (! check_axis (&layout->across, "width", room, error) ||
      ! check_axis (&layout->down, "height", room, error) ||
      (size->width == 0 &&
       ! follow (&layout->across, &layout->down, room, "height", error)) ||
      (size->height == 0 &&
       ! follow (&layout->down, &layout->across, room, "width", error)))
    return FALSE;

  if (size->width > 0 && size->height > 0)
    fit_both (layout, size->fit);

  center (&layout->across);
  center (&layout->down);

  return TRUE;
}

static gint
get_old_start (const DappleLayoutAxis *axis, gint cell)
{
  return axis->margin + cell * (axis->old_cell + axis->spacing) +
         axis->old_start;
}

static gint
get_new_start (const DappleLayoutAxis *axis, gint cell)
{
  return axis->margin + cell * (axis->new_cell + axis->spacing) +
         axis->new_start;
}

/* Returns how many old pixels a new @place has, from @start on. */
static gint
find_source (const DappleLayoutAxis *axis, gint place, gint *start)
{
  gint cell = CLAMP ((place - axis->margin) / (axis->new_cell + axis->spacing),
                     0, axis->n_cells - 1);
  gint64 within = place - get_new_start (axis, cell);
  gint   first = (gint) (within * axis->old_length / axis->new_length);
  gint   end = (gint) ((within + 1) * axis->old_length / axis->new_length);

  *start = get_old_start (axis, cell) + first;

  return within >= 0 && within < axis->new_length ? MAX (end - first, 1) : 0;
}

DappleRect
dapple_layout_get_source (const DappleLayout *layout, gint x, gint y)
{
  DappleRect rect;

  rect.width = find_source (&layout->across, x, &rect.x);
  rect.height = find_source (&layout->down, y, &rect.y);

  return rect;
}

void
dapple_layout_reduce (const DappleLayout    *layout,
                      const DappleReduction *how,
                      const DappleView      *layer,
                      const DappleView      *result)
{
  const DappleLayoutAxis  *across = &layout->across;
  const DappleLayoutAxis  *down = &layout->down;
  g_auto (DappleOwnedView) cell = dapple_view_new (
      (DappleRect) { 0, 0, across->new_length, down->new_length },
      DAPPLE_FORMAT_RGBA8);

  memset (result->data, 0, 4 * dapple_rect_get_area (result->rect));

  for (gint row = 0; row < down->n_cells; row++)
    for (gint column = 0; column < across->n_cells; column++)
      {
        DappleRect from = { get_old_start (across, column),
                            get_old_start (down, row), across->old_length,
                            down->old_length };

        cell.rect.x = get_new_start (across, column);
        cell.rect.y = get_new_start (down, row);
        dapple_reduce (layer, from, how, &cell);
        dapple_view_paste (result, &cell);
      }
}
