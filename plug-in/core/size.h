/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The arguments that give a result another size, and where its cells then go.
 */

#pragma once

#include "core/reduce/reduce.h"
#include "core/settings.h"

#define DAPPLE_MAX_RESULT_SIDE 4096

typedef enum
{
  DAPPLE_FIT_INSIDE,
  DAPPLE_FIT_CROP,
  DAPPLE_FIT_STRETCH,
} DappleFitting;

typedef struct
{
  gint          width, height; /* 0 follows the picture's shape */
  DappleFitting fit;
  DappleReducer reducer;
} DappleSize;

extern const DappleArgument dapple_size_table[];

/* One direction of a layout. */
typedef struct
{
  gint length; /* of the result */
  gint n_cells;
  gint old_cell, new_cell;
  gint margin, spacing; /* the same in both */

  /* This part of each old cell becomes that part of a new one. */
  gint old_start, old_length;
  gint new_start, new_length;
} DappleLayoutAxis;

/* It depends on no pixel, so frames of one size stay registered. */
typedef struct
{
  DappleLayoutAxis across, down;
} DappleLayout;

static inline gboolean
dapple_size_is_set (const DappleSize *size)
{
  return size->width > 0 || size->height > 0;
}

/* Whether the result may have another size, be that given or found. */
static inline gboolean
dapple_size_may_change (const DappleSize *size)
{
  return dapple_size_is_set (size) || size->reducer == DAPPLE_REDUCER_GRID;
}

/* What is left free on each side of a cell. */
static inline gint
dapple_get_outline_room (const DappleSettings *settings)
{
  return settings->outline == DAPPLE_OUTLINE_OUTSIDE ? settings->pixel_size : 0;
}

/* Where in its cell a @place is. Between cells, that is past the end. */
static inline gint
dapple_get_place_in_cell (const DappleSettings *settings, gint place, gint cell)
{
  return cell > 0 ? dapple_wrap (place - settings->cell_margin,
                                 cell + settings->cell_spacing) :
                    place;
}

/* For a canvas of @width by @height, and a @size that is set. Fails if the
 * result would be too large, or too small for its cells and their outlines.
 */
gboolean dapple_layout_init (DappleLayout         *layout,
                             const DappleSize     *size,
                             const DappleSettings *settings,
                             gint                  width,
                             gint                  height,
                             GError              **error);

/* Fills @result, which is RGBA8 and of the layout's size, from a @layer. */
void dapple_layout_reduce (const DappleLayout    *layout,
                           const DappleReduction *how,
                           const DappleView      *layer,
                           const DappleView      *result);

/* The part of the canvas that a pixel of the result shows, which may be empty.
 */
DappleRect
dapple_layout_get_source (const DappleLayout *layout, gint x, gint y);
