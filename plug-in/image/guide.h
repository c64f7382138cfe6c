/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A guide as the artist has it: an ordinary layer. */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* The `guide` argument, for dapple_procedure_add_arguments(). */
extern const DappleArgument dapple_guide_arguments[];

/* NULL if there is none, or if the procedure takes none. */
GimpDrawable *dapple_config_get_guide (GimpProcedureConfig *config);

/* Gives the @source, which was read from @drawable, what is painted on @guide.
 * With NULL, nothing changes.
 */
gboolean dapple_source_set_guide (DappleSource         *source,
                                  GimpDrawable         *drawable,
                                  GimpDrawable         *guide,
                                  const DappleSettings *settings,
                                  GError              **error);

/* Whether it is named as a guide, or has served an effect as one. */
gboolean dapple_item_is_guide (GimpItem *item);

/* Remembers in the image that the two belong together. */
void dapple_drawable_link_guide (GimpDrawable *drawable, GimpDrawable *guide);

/* The layer that it was linked to, or else a guide right above it, or NULL. */
GimpDrawable *dapple_drawable_find_guide (GimpDrawable *drawable);

/* The other way round. NULL if @guide is none, or is no layer's. */
GimpDrawable *dapple_guide_find_drawing (GimpDrawable *guide);

/* Puts a new guide above the @drawable, as one undo step, and leaves the same
 * layers selected. @parts is RGBA8 and
 * in the drawable's coordinates, or NULL.
 */
GimpLayer *dapple_guide_layer_new (GimpDrawable     *drawable,
                                   const DappleView *parts);

/* Paints the selection in @color on the drawable's guide, which is made if need
 * be, and then selects nothing. One undo step.
 */
GimpLayer *dapple_guide_layer_new_from_selection (GimpDrawable *drawable,
                                                  DappleColor   color);
