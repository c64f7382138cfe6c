/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Tone adjustments, for materials that are matched before them.
 *
 * Such a material keeps its pixels whatever the tones are. Its cuts are in the
 * lightness that the pixels have afterwards, so the tones still move them along
 * its ramp.
 */

#pragma once

#include "core/adjust.h"
#include "core/sprite/samples.h"

DappleColor dapple_color_adjust (DappleColor             color,
                                 const DappleAdjustment *adjustment);

/* Gives the material the cuts that do the same for pixels that are not
 * adjusted, or goes the other way.
 */
void dapple_sprite_material_undo_tones (DappleSpriteMaterial   *material,
                                        const DappleAdjustment *adjustment);
void dapple_sprite_material_redo_tones (DappleSpriteMaterial   *material,
                                        const DappleAdjustment *adjustment);

/* For ramps that are matched after the adjustment. */
void dapple_samples_adjust (DappleSamples          *samples,
                            const DappleAdjustment *adjustment);
