/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Moving along ramps and past their ends: a fade, and `ramp-shift`. */

#pragma once

#include "core/sprite/ramps.h"

/* Lengthens each ramp to @last, the darkest or with @is_to_light the lightest
 * colour of @palette, and moves its cuts this @share of the way to where only
 * that is left.
 */
void dapple_ramps_fade (DappleRamps         *ramps,
                        const DapplePalette *palette,
                        DappleColor          last,
                        gboolean             is_to_light,
                        gfloat               share);

/* The colour that an artist would take for the next step down from @color, or
 * with a positive @way, up. At the palette's end, that is @color.
 */
DappleColor
dapple_palette_step (const DapplePalette *palette, DappleColor color, gint way);

/* Gives each step the colour of the one that is @shift steps lighter. */
void dapple_sprite_material_shift (DappleSpriteMaterial *material,
                                   const DapplePalette  *palette,
                                   gint                  shift);

/* Sets what each entry becomes by that @shift, for pixels that are drawn in it.
 */
void dapple_ramps_shift_entries (const DappleRamps   *ramps,
                                 const DapplePalette *palette,
                                 gint                 shift,
                                 guint16             *entries);
