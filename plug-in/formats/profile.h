/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Colour profiles. Little CMS does the work, because babl keeps every space
 * that it meets in a table of a hundred, and picks its conversions by timing.
 */

#pragma once

#include "core/view.h"

/* Whether an ICC profile is one of sRGB's many variants, or its grey twin. */
gboolean dapple_profile_is_srgb (GBytes *icc);

/* The ICC profile for a PNG's own description: the @gamma that encoded it, and
 * the x and y of white, red, green and blue. Zeros stand for sRGB's. NULL if
 * that is roughly sRGB, as most programs' way of saying sRGB is.
 */
GBytes *dapple_profile_describe (gdouble gamma, const gdouble xy[8]);

/* Likewise for the four bytes of a cICP chunk. Returns FALSE for HDR, video's
 * narrow range, and other codes that no screen for pixel art has.
 */
gboolean dapple_profile_from_code_points (const guint8 codes[4], GBytes **icc);

/* Converts RGBA8 or float pixels to sRGB. Returns FALSE, with nothing changed,
 * if the profile is of no use.
 */
gboolean dapple_profile_convert_to_srgb (GBytes *icc, const DappleView *pixels);
