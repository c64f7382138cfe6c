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

typedef enum
{
  DAPPLE_VEIL_NONE,
  DAPPLE_VEIL_HOLE,
  DAPPLE_VEIL_DOT,
} DappleVeil;

/* A quick look: without soft alpha, there is no veil. */
gboolean dapple_view_may_have_veil (const DappleView *view);

/* A DappleVeil for each pixel of @source, as DAPPLE_FORMAT_COVERAGE, or an
 * empty view if it has none. The dots are in the pattern of the @settings.
 */
DappleView dapple_find_veils (const DappleSettings  *settings,
                              const DappleResources *resources,
                              const DappleView      *source,
                              DappleRect             layer);
