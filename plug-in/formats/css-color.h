/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Colours as CSS spells them with a function, such as rgb(255 0 77). */

#pragma once

#include "core/color.h"

/* The length of a colour function at @text, to its closing bracket, or 0. */
gsize dapple_css_measure_function (const gchar *text);

/* Reads rgb() and hsl() with plain numbers. The others are an error. */
gboolean dapple_css_parse_function (const gchar *function,
                                    DappleColor *color,
                                    GError     **error);
