/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering a render whose passes are GEGL buffers. */

#pragma once

#include "render/render.h"
#include "scene/scene.h"

/* It owns all that it has. Declare it with g_auto(). */
typedef struct
{
  DappleScene *scene;

  /* For each pass that the scene's options have, with the source's bounds. */
  GeglBuffer *maps[DAPPLE_N_MAPS];

  GeglBuffer *guide; /* the material map, once `sprite` has asked for it */
} DappleSceneRenderer;

/* Decides the scene for these layers. It comes before they are rendered. */
void dapple_scene_renderer_decide (DappleSceneRenderer *renderer,
                                   const DappleSource  *sources,
                                   gint                 n_sources);
void dapple_scene_renderer_clear (DappleSceneRenderer *renderer);

/* A DappleRenderFunc, for a DappleSceneRenderer. */
gboolean dapple_scene_render (gconstpointer         renderer,
                              const DappleSource   *source,
                              GeglBuffer           *result,
                              const GeglRectangle  *area,
                              const DappleProgress *progress);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleSceneRenderer,
                                  dapple_scene_renderer_clear)
