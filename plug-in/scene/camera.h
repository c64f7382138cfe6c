/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From a place in the frame and a depth to a point in the world. */

#pragma once

#include "scene/options.h"

/* Something that changes steadily across the frame. */
typedef struct
{
  DappleXyz centre, right, up;
} DappleSpread;

typedef struct
{
  DappleSpread    origins;
  DappleSpread    directions; /* each one unit of planar depth long */
  DappleXyz       forward;
  gboolean        is_parallel;
  gboolean        has_matrix;
  gdouble         matrix[4][4];
  DappleDepthKind depth_kind;
} DappleCamera;

/* A point in a frame of some size, in pixels from its top left corner. */
typedef struct
{
  gdouble x, y;
  gint    width, height;
} DappleFramePoint;

gboolean dapple_camera_init (DappleCamera             *camera,
                             const DappleSceneOptions *options,
                             GError                  **error);

DappleXyz dapple_camera_get_direction (const DappleCamera *camera,
                                       DappleFramePoint    point);

/* Turns a @value of the depth pass into a @position, and a @distance for fog.
 * Returns FALSE if the value stands for the background.
 */
gboolean dapple_camera_unproject (const DappleCamera *camera,
                                  DappleFramePoint    point,
                                  gdouble             value,
                                  DappleXyz          *position,
                                  gdouble            *distance);
