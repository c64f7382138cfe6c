/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Ways to read a drawable with its effects or its mask. Each is a
 * DappleReadFunc, and none touches the image.
 */

#pragma once

#include "image/drawable.h"

/* Its own pixels through its mask, and the selection. */
void dapple_source_init_masked (DappleSource *source,
                                GimpDrawable *drawable,
                                DappleAnchor  anchor);

/* What a Dapple effect on top of it gets or would get: the pixels of a layer or
 * group after its other effects. There is no selection.
 */
void dapple_source_init_beneath_effect (DappleSource *source,
                                        GimpDrawable *drawable,
                                        DappleAnchor  anchor);

/* Its pixels after all its effects, with no selection. */
void dapple_source_init_with_effects (DappleSource *source,
                                      GimpDrawable *drawable,
                                      DappleAnchor  anchor);

/* What it shows, after its effects and its mask, with no selection. Where an
 * effect spreads past the layer, so do the bounds.
 */
void dapple_source_init_shown (DappleSource *source,
                               GimpDrawable *drawable,
                               DappleAnchor  anchor);

/* The same without a Dapple effect on top, for a job that takes its place. */
void dapple_source_init_shown_beneath (DappleSource *source,
                                       GimpDrawable *drawable,
                                       DappleAnchor  anchor);
