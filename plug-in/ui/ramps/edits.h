/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The artist's changes to one ramp. Each leaves the other steps where they are.
 */

#pragma once

#include "core/sprite/ramps.h"

/* Where each step begins and the last one ends, in lightness. The first and the
 * last are a little beyond the material's colours and its cuts.
 */
void dapple_sprite_material_get_bands (const DappleSpriteMaterial *material,
                                       gfloat edges[DAPPLE_MAX_STEPS + 1]);

void dapple_sprite_material_set_step (DappleSpriteMaterial *material,
                                      gint                  step,
                                      DappleColor           color);

/* Gives half of @step to @color. The same again makes it solid. */
void dapple_sprite_material_mix_step (DappleSpriteMaterial *material,
                                      gint                  step,
                                      DappleColor           color);

/* Makes @step, which is not the first, begin as near to @lightness as its
 * neighbours allow.
 */
void dapple_sprite_material_move_step (DappleSpriteMaterial *material,
                                       gint                  step,
                                       gfloat                lightness);

/* Puts @color in its place by lightness, and returns that. A full ramp stays as
 * it is.
 */
gint dapple_sprite_material_add_step (DappleSpriteMaterial *material,
                                      DappleColor           color);

/* Its neighbours share its pixels. The only step stays. */
void dapple_sprite_material_remove_step (DappleSpriteMaterial *material,
                                         gint                  step);

/* The entry of @palette that would best go beside @step, or -1 if the ramp has
 * them all.
 */
gint dapple_sprite_material_suggest_step (const DappleSpriteMaterial *material,
                                          gint                        step,
                                          const DapplePalette        *palette);

/* The first solid step that has @color, or -1. */
gint dapple_sprite_material_find_step (const DappleSpriteMaterial *material,
                                       DappleColor                 color);
