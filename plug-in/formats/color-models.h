/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The ways in which swatches give a colour. Each function appends one,
 * or fails on a value out of range.
 */

#pragma once

#include "core/palette.h"

/* From 0 to 1. */
gboolean dapple_palette_append_rgb (DapplePalette *palette,
                                    const gdouble  values[3],
                                    GError       **error);

void dapple_hsb_to_rgb (gdouble hue,
                        gdouble saturation,
                        gdouble brightness,
                        gdouble rgb[3]);

/* With @lightness from 0 to 1. It is clipped to sRGB. */
void
dapple_oklab_to_rgb (gdouble lightness, gdouble a, gdouble b, gdouble rgb[3]);

/* In an ICC @profile, or with NULL in sRGB. It is clipped to sRGB. */
gboolean dapple_palette_append_in_profile (DapplePalette *palette,
                                           const gdouble  rgb[3],
                                           GBytes        *profile,
                                           GError       **error);

/* CIELAB under D50, with @lightness from 0 to 100. It is clipped to sRGB. */
gboolean dapple_palette_append_lab (DapplePalette *palette,
                                    gdouble        lightness,
                                    gdouble        a,
                                    gdouble        b,
                                    GError       **error);

/* For CMYK and spot inks, whose colour depends on a profile that the file does
 * not have. Returns FALSE.
 */
gboolean dapple_fail_as_ink (GError **error);

/* For a colour space that the file does not describe. Returns FALSE. */
gboolean dapple_fail_without_profile (GError **error);

/* Puts the entries, and @places with them, in the order of their places. Equal
 * ones keep theirs.
 */
void dapple_palette_sort_by_place (DapplePalette *palette, gdouble *places);
