/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What an artist aims at is not quite what the picture has. */

#pragma once

#include "core/sprite/profile.h"

/* Moves tints apart where materials touch, and stretches faint shading. */
void dapple_profiles_exaggerate (DappleProfile *profiles, gint count);

/* Spreads the picture's lightness over the palette's. A palette that is one
 * ramp has nothing else to show a picture with, so all of it is used.
 */
void dapple_profiles_fit_lightness (DappleProfile      *profiles,
                                    gint                count,
                                    const DapplePaints *paints);

/* The same for one @lightness, in a picture that goes from @low to @high. */
gfloat dapple_fit_lightness (gfloat              lightness,
                             gfloat              low,
                             gfloat              high,
                             const DapplePaints *paints);

/* Gives the middle tones this @color, and keeps the shading round them. */
void dapple_profile_recolor (DappleProfile *profile, DappleColor color);

/* Whether the colours are all steps of one ramp, so that hue has no say. */
gboolean dapple_palette_is_one_ramp (const DapplePalette *palette);
