/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which cell of the pattern each block shows. */

#pragma once

#include "scene/surface.h"

/* Blocks on different faces have nothing to do with each other's patterns. */
#define DAPPLE_FACE_SCREEN 0

/* Three arrays with a value for each of the blocks. Declare it with g_auto().
 */
typedef struct
{
  DappleRect blocks;
  gint      *columns;
  gint      *rows;
  guint16   *faces;
} DappleSpots;

/* The @blocks may reach out of the frame, where its edge carries on. The
 * @surface covers them and one more all round.
 */
DappleSpots dapple_project (const DappleGrid         *grid,
                            DappleRect                blocks,
                            const DappleSurface      *surface,
                            const DappleSceneOptions *options,
                            const DappleCamera       *camera);
void        dapple_spots_clear (DappleSpots *spots);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleSpots, dapple_spots_clear)
