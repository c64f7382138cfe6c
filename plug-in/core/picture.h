/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Whole pictures in memory. */

#pragma once

#include "core/pass.h"

/* A view that owns its pixels. Declare it with g_auto(). */
typedef DappleView DappleOwnedView;

DappleView dapple_view_new (DappleRect rect, DappleFormat format);
void       dapple_view_clear (DappleOwnedView *view);

/* Like dapple_view_new(), but a lack of memory is an error. */
gboolean dapple_view_try_new (DappleOwnedView *view,
                              DappleRect       rect,
                              DappleFormat     format,
                              GError         **error);

/* Copies @part, as far as it fits, to its place in @view, which has the same
 * format. */
void dapple_view_paste (const DappleView *view, const DappleView *part);

/* A new view of @rect, clear where @view has nothing. An empty one stays so. */
DappleView dapple_view_copy (const DappleView *view, DappleRect rect);

/* Reads part of a row of an RGBA view, rounded to 8 bits. */
void dapple_view_read_rgba8 (const DappleView *view,
                             gint              x,
                             gint              y,
                             gint              count,
                             guint8           *bytes);

/* For a @view that holds a @layer, and perhaps more of the canvas. */
DappleSheet *dapple_sheet_new_for_view (const DapplePlan *plan,
                                        const DappleView *view,
                                        DappleRect        layer);

/* Dithers a layer whose rectangle is its place on the canvas. `anchor`
 * `content` goes by @shape, which has the same rectangle, or with NULL by the
 * source.
 */
void dapple_dither_whole (const DapplePlan  *plan,
                          const DappleViews *views,
                          const DappleView  *shape);

/* The same for a source that holds more than the @layer, whose corner still
 * counts for the anchor.
 */
void dapple_dither_widened (const DapplePlan  *plan,
                            const DappleViews *views,
                            DappleRect         layer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleOwnedView, dapple_view_clear)
