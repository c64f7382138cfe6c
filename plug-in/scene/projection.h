/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which cell of the pattern each block shows. This is texture mapping, with the
 * pattern as the texture and no filtering.
 *
 * Triplanar mapping, without its blending:
 *
 * 1. The largest component of the normal picks one of the three axis planes.
 * With no normal pass, the normal is the cross product of the steps from the
 * block's position to its neighbours' (finite differences).
 * 2. The position's other two coordinates are the texture coordinates.
 * 3. With no `world-scale`, each is scaled by the power of two that makes a
 * cell about a block wide, as an anisotropic mipmap level is chosen from the
 *    screen-space derivatives.
 * 4. The floor of each is the cell. rank.h then removes the aliasing.
 *
 * The sphere is an equirectangular map of the view direction, with an
 * orthographic cap above and below 45 degrees.
 *
 * The constants are rules of thumb. tests/scene/test_projections.py measures
 * what they are for: dots that stay on a wall while the camera slides, and an
 * even grey on a floor that runs to the horizon.
 */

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
DappleSpots dapple_project (const DappleGrid    *grid,
                            DappleRect           blocks,
                            const DappleSurface *surface);
void        dapple_spots_clear (DappleSpots *spots);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleSpots, dapple_spots_clear)
