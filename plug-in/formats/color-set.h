/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Gathering the different colours of a picture. */

#pragma once

#include "core/palette.h"

/* Start it as { 0 }, and declare it with g_auto(). */
typedef struct
{
  DapplePalette palette; /* in the order in which they were met */
  guint8       *seen;    /* a bit for each RGB value */
} DappleColorSet;

/* Adds those of the RGBA8 @pixels that are visible. Returns FALSE as soon as
 * there are more colours than a palette holds.
 */
gboolean
dapple_color_set_add (DappleColorSet *set, const guint8 *pixels, gsize count);

void dapple_color_set_clear (DappleColorSet *set);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleColorSet, dapple_color_set_clear)
