/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The main dialog, with pages for the scene, the camera and the materials. */

#pragma once

#include <libgimp/gimp.h>

/* Lets the user edit @config. Returns FALSE if they cancel. */
gboolean dapple_scene_ask (GimpProcedureConfig *config,
                           GimpImage           *image,
                           GimpDrawable       **drawables);
