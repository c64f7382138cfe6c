/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a scene needs to know beside the settings. */

#pragma once

#include "scene/vector.h"

typedef enum
{
  DAPPLE_PROJECTION_SCREEN,
  DAPPLE_PROJECTION_TRIPLANAR,
  DAPPLE_PROJECTION_SPHERE,
} DappleProjection;

/* A renderer's passes. They are maps here, because a DapplePass dithers. */
typedef enum
{
  DAPPLE_MAP_POSITION,
  DAPPLE_MAP_NORMAL,
  DAPPLE_MAP_DEPTH,
  DAPPLE_MAP_MATERIAL,
  DAPPLE_N_MAPS,
} DappleMap;

typedef enum
{
  DAPPLE_DEPTH_PLANAR,    /* along the camera's axis */
  DAPPLE_DEPTH_RADIAL,    /* along the ray */
  DAPPLE_DEPTH_BUFFER,    /* z of a clip space that runs from 0 to 1 */
  DAPPLE_DEPTH_BUFFER_GL, /* 0 to 1, for one that runs from -1 to 1 */
} DappleDepthKind;

typedef enum
{
  DAPPLE_UP_Z,
  DAPPLE_UP_Y,
} DappleUpAxis;

/* Its strings may be NULL. */
typedef struct
{
  DappleProjection projection;
  gboolean         has_map[DAPPLE_N_MAPS];
  gdouble          world_scale;
  gchar           *materials;
  DappleXyz        camera_location;
  DappleXyz        camera_rotation; /* XYZ Euler, in degrees */
  gdouble          camera_fov;      /* across the longer side, in degrees */
  gdouble          camera_ortho_scale;
  gchar           *camera_matrix;
  DappleDepthKind  depth_kind;
  DappleUpAxis     up_axis;
  gdouble          fog_start;
  gdouble          fog_end;
  gchar           *fog_color;
  gboolean         fog_background;
} DappleSceneOptions;

static inline DappleXyz
dapple_xyz_to_z_up (DappleXyz a, DappleUpAxis up_axis)
{
  return up_axis == DAPPLE_UP_Y ? (DappleXyz) { a.x, -a.z, a.y } : a;
}
