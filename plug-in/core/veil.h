/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Shadows, glows and glass, in a result that holds no soft alpha.
 *
 * Such a veil becomes dots that cover as much as it did. The smoothed rim of a
 * figure is no veil, and is cut clean.
 */

#pragma once

#include "core/picture.h"

/* A quick look: without soft alpha, there is no veil. */
gboolean dapple_view_may_have_veil (const DappleView *view);

/* An RGBA8 view that is red where @source has a veil, and opaque on its dots,
 * or an empty view. The dots are in the pattern of the @settings.
 */
DappleView dapple_find_veils (const DappleSettings  *settings,
                              const DappleResources *resources,
                              const DappleView      *source,
                              DappleRect             layer);

/* The @plan has cut the figure and outlined it, into the entries that are the
 * result of the @views. This lays the veils round that.
 */
void dapple_lay_veils (const DapplePlan      *plan,
                       const DappleResources *resources,
                       const DappleViews     *views,
                       DappleRect             layer);
