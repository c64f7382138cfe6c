/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `output` `effect`: the GEGL operation on top of a layer's effects. */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* Whether dapple_effect_apply() would take these @drawables. It changes
 * nothing. */
gboolean dapple_effect_check (const DappleSettings  *settings,
                              const DappleResources *resources,
                              GimpImage             *image,
                              GimpDrawable         **drawables,
                              GError               **error);

/* Adds the effect, or replaces it where it is on top already. One undo step. It
 * checks first, so a refusal changes nothing.
 */
gboolean dapple_effect_apply (const DappleSettings  *settings,
                              const DappleResources *resources,
                              GimpImage             *image,
                              GimpDrawable         **drawables,
                              GError               **error);

/* If the drawable's top effect is Dapple's, sets every one of @settings, which
 * are initialized already, from it. Otherwise returns FALSE.
 */
gboolean dapple_effect_read (GimpDrawable *drawable, DappleSettings *settings);

/* Like dapple_source_init_from_drawable(), but with the pixels that the effect
 * would get: those of a layer or group after its other effects. There is no
 * selection. The image is not touched.
 */
void dapple_source_init_beneath_effect (DappleSource *source,
                                        GimpDrawable *drawable,
                                        DappleAnchor  anchor);
