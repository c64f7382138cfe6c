/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Error diffusion that remembers how far it has come.
 *
 * GEGL asks for a layer piece by piece, and again for every dab of a brush. So
 * the result is kept, in strips as wide as the layer, with the errors that
 * enter each strip. Work goes on from the first strip that is missing or out of
 * date. Both are in GEGL's buffers, which it can swap out.
 *
 * A group can be mostly empty, as when a layer is parked far off the canvas.
 * No error crosses such a gap, so nothing is worked out or kept for it, and
 * nothing above it is read for an area below.
 */

#pragma once

#include <gegl.h>

#include "core/sheet.h"

typedef struct _DappleStrips DappleStrips;

/* The sheet has these @bounds, and must outlive the strips. */
DappleStrips *dapple_strips_new (const DappleSheet *sheet,
                                 DappleRect         bounds,
                                 const Babl        *format);
void          dapple_strips_free (DappleStrips *strips);

/* Forgets the result from row @y down. */
void dapple_strips_forget (DappleStrips *strips, gint y);

/* Returns the pixels of @source that rendering @area will read. They may be
 * none. */
DappleRect
dapple_strips_prepare (DappleStrips *strips, GeglNode *source, DappleRect area);

void dapple_strips_render (DappleStrips        *strips,
                           GeglBuffer          *source,
                           GeglBuffer          *result,
                           const GeglRectangle *area);
