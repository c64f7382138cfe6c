/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* GEGL buffers as the core's views. */

#pragma once

#include <gegl.h>

#include "core/picture.h"

/* Whether a palette's colours, which are sRGB, have other numbers in @storage.
 */
gboolean dapple_format_is_foreign (const Babl *storage);

/* The RGBA format in which to dither pixels that are stored as @storage. Unless
 * that is foreign, it has the same space and curve, so that babl changes no
 * number.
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

/* The same for a whole picture, which is moved by @x, @y. A lack of memory is
 * an error.
 */
gboolean dapple_view_init_from_buffer (DappleOwnedView     *view,
                                       GeglBuffer          *buffer,
                                       const GeglRectangle *area,
                                       gint                 x,
                                       gint                 y,
                                       GError             **error);

/* Whether nothing in the @area is visible. */
gboolean dapple_buffer_is_clear (GeglBuffer *buffer, const GeglRectangle *area);

/* A selection's coverage, with any antialiased rim cut clean, so that it and
 * its inverse leave no pixel out. With no buffer, the view is empty.
 */
DappleView dapple_view_new_from_selection (GeglBuffer *selection,
                                           DappleRect  rect);

/* And for a guide. */
DappleView dapple_view_new_from_guide (GeglBuffer *guide, DappleRect rect);

/* The other way round, as a copy. NULL for an empty view. */
GeglBuffer *dapple_buffer_new_from_guide (const DappleView *guide);

/* The same pixels, not copied, @x and @y further on. */
GeglBuffer *dapple_buffer_new_moved (GeglBuffer *buffer, gint x, gint y);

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
