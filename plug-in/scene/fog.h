/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Fog that dissolves through the pattern, and so needs no colour but its own.
 */

#pragma once

#include "core/palette.h"
#include "scene/surface.h"

typedef struct
{
  gdouble     start, end;
  gboolean    covers_background;
  DappleColor color;
  gboolean    is_light;
} DappleFog;

/* `dark` and `light` are the ends of the @palette. */
gboolean dapple_fog_init (DappleFog                *fog,
                          const DappleSceneOptions *options,
                          const DapplePalette      *palette,
                          GError                  **error);

/* Whether the fog takes a block. The @threshold is stretched so that the blocks
 * on either side of that choice have a full range again.
 */
gboolean dapple_fog_covers (const DappleFog *fog,
                            const DappleHit *hit,
                            guint16         *threshold);
