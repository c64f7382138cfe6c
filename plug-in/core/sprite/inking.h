/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The last stage of the analysis: mixed fills where the palette has only two
 * colours, and the colours of lines.
 */

#pragma once

#include "core/sprite/profile.h"

/* Finishes the materials that have a bit in @chosen, whose ramps were just
 * found.
 */
void dapple_ramps_ink (DappleRamps          *ramps,
                       guint32               chosen,
                       const DappleProfile  *profiles,
                       const DapplePalette  *palette,
                       const DappleSettings *settings);

/* Gives the material the lines that suit its ramp as it is now. */
void dapple_sprite_material_choose_lines (DappleSpriteMaterial *material,
                                          const DapplePalette  *palette);
