/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The drawables that are given as passes. */

#pragma once

#include <libgimp/gimp.h>

#include "scene/scene.h"

/* NULL if there is none. libgimp owns the result. */
GimpDrawable *dapple_config_get_map (GimpProcedureConfig *config,
                                     DappleMap            map);

/* If the pass is given, it must have the channels that its kind needs, and be
 * as large as each of the @drawables. */
gboolean dapple_config_check_map (GimpProcedureConfig *config,
                                  DappleMap            map,
                                  GimpDrawable       **drawables,
                                  GError             **error);

/* GIMP saves no drawable with the last values, so these two do, until it quits.
 * In another image, a pass that lay beside the render is found by its name.
 * Recalling fails if one is gone, but still sets the others.
 */
void     dapple_config_remember_maps (GimpProcedureConfig *config,
                                      GimpImage           *image);
gboolean dapple_config_recall_maps (GimpProcedureConfig *config,
                                    GimpImage           *image,
                                    GError             **error);
