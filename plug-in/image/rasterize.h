/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Vector and link layers, whose pixels GIMP 3.2 draws again when it likes. */

#pragma once

#include <libgimp/gimp.h>

gboolean dapple_drawable_needs_rasterizing (GimpDrawable *drawable);

/* Makes its pixels its own, if they are not. Undo takes that back. */
gboolean dapple_drawable_rasterize (GimpDrawable *drawable);

/* The same before a change of mode. It may put another @layer in its place. */
gboolean dapple_layer_rasterize_for_conversion (GimpLayer **layer);
