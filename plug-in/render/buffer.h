/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* GEGL buffers as the core's views. */

#pragma once

#include <gegl.h>

#include "core/picture.h"

/* The RGBA format in which to dither pixels that are stored as @storage. It has
 * the same space and curve, so that babl changes no number.
 */
const Babl *dapple_working_format (const Babl *storage);

/* The same, but 16-bit pixels need not become floats on their way. */
const Babl *dapple_tile_format (const Babl *storage);

/* The RGBA8 format in which pixels stored as @storage have a palette's numbers.
 */
const Babl *dapple_encoded_format (const Babl *storage);

/* The core's name for a working format. */
DappleFormat dapple_format_from_babl (const Babl *working);

/* Copies @rect of @buffer, in its working format, into a new view. */
DappleView dapple_view_new_from_buffer (GeglBuffer *buffer, DappleRect rect);

/* The same for a selection. With no buffer, the view is empty. */
DappleView dapple_view_new_from_selection (GeglBuffer *selection,
                                           DappleRect  rect);

/* And for a guide. */
DappleView dapple_view_new_from_guide (GeglBuffer *guide, DappleRect rect);

/* The other way round, as a copy. NULL for an empty view. */
GeglBuffer *dapple_buffer_new_from_guide (const DappleView *guide);

static inline DappleRect
dapple_rect_from_gegl (const GeglRectangle *rect)
{
  return (DappleRect) { rect->x, rect->y, rect->width, rect->height };
}

static inline GeglRectangle
dapple_rect_to_gegl (DappleRect rect)
{
  return (GeglRectangle) { rect.x, rect.y, rect.width, rect.height };
}
