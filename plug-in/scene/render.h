/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering a render whose passes are GEGL buffers. */

#pragma once

#include "render/render.h"
#include "scene/scene.h"

/* There is a buffer for each pass that the scene's options have, with the
 * bounds of the source.
 */
typedef struct
{
  const DappleScene *scene;
  GeglBuffer        *maps[DAPPLE_N_MAPS];
} DappleSceneRenderer;

/* A DappleRenderFunc, for a DappleSceneRenderer. */
gboolean dapple_scene_render (gconstpointer         renderer,
                              const DappleSource   *source,
                              GeglBuffer           *result,
                              const GeglRectangle  *area,
                              const DappleProgress *progress);
