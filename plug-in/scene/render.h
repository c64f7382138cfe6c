/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering a render whose passes are GEGL buffers. */

#pragma once

#include "render/render.h"
#include "scene/scene.h"

/* Decides every style for these layers, once the scene has its maps. It comes
 * before they are rendered.
 */
void dapple_scene_decide (DappleScene        *scene,
                          const DappleSource *sources,
                          gint                n_sources);

/* A DappleRenderFunc, for a DappleScene. */
gboolean dapple_scene_render (gconstpointer         scene,
                              const DappleSource   *source,
                              GeglBuffer           *result,
                              const GeglRectangle  *area,
                              const DappleProgress *progress);
