/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings as an effect stores them: values, and never the name of a file.
 */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* For a new @filter. Of the @source it takes the corner and the guide, counted
 * from the corner of its bounds.
 */
void dapple_filter_store (GimpDrawableFilter    *filter,
                          const DappleSource    *source,
                          const DappleSettings  *settings,
                          const DappleResources *resources);

/* If the drawable's top effect is Dapple's, sets every one of @settings, which
 * are initialized already, from it. Otherwise returns FALSE.
 */
gboolean dapple_effect_read (GimpDrawable *drawable, DappleSettings *settings);

/* Gives the @source the corner that was stored, if that was the layer's. */
void dapple_filter_read_corner (GimpDrawableFilter *filter,
                                DappleSource       *source);

/* NULL if it has none. */
GeglBuffer *dapple_filter_read_guide (GimpDrawableFilter *filter);
