/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The arguments that plug-in-dapple-scene has after the settings. */

#pragma once

#include <libgimp/gimp.h>

#include "image/apply.h"
#include "scene/scene.h"

extern const DappleArgument dapple_scene_arguments[];

/* Also checks that the passes and the result fit the @drawables. */
DappleScene *dapple_scene_new_from_config (GimpProcedureConfig *config,
                                           GimpImage           *image,
                                           GimpDrawable       **drawables,
                                           GError             **error);

DappleWriter dapple_writer_for_scene (const DappleScene *scene,
                                      DappleRenderFunc   render,
                                      gconstpointer      renderer);
