/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a layer needs before it can hold its result: an alpha channel for
 * `key-color`, and room for an outline.
 */

#pragma once

#include "image/drawable.h"

/* Widens the bounds of a @source, as far as the canvas goes, on each side where
 * the outline would not fit in its @drawable.
 */
void dapple_source_make_room (DappleSource         *source,
                              GimpDrawable         *drawable,
                              const DappleSettings *settings);

/* A warning if the canvas has no such room, or NULL. */
gchar *dapple_source_describe_open_outline (const DappleSource   *source,
                                            GimpDrawable         *drawable,
                                            const DappleSettings *settings);

/* Gives the drawable those @bounds, and alpha if the result needs it. */
gboolean dapple_drawable_make_room (GimpDrawable         *drawable,
                                    const GeglRectangle  *bounds,
                                    const DappleSettings *settings);

/* A mask would hide the outline round what it shows, so this applies it. */
gboolean dapple_drawable_unmask_outline (GimpDrawable         *drawable,
                                         const DappleSettings *settings);
