/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `output` `indexed`: every layer is dithered whole, and the palette becomes
 * the image's colormap, entry for entry.
 */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* As dapple_source_init_from_drawable(), but with no selection. */
void dapple_source_init_from_whole_drawable (DappleSource *source,
                                             GimpDrawable *drawable,
                                             DappleAnchor  anchor);

/* Whether dapple_indexed_apply() would take the image. It changes nothing. */
gboolean dapple_indexed_check (const DapplePalette *palette,
                               DappleAlpha          alpha,
                               GimpImage           *image,
                               GError             **error);

/* One undo step. It checks first, so a refusal changes nothing. */
gboolean dapple_indexed_apply (const DappleSettings  *settings,
                               const DappleResources *resources,
                               GimpImage             *image,
                               GError               **error);
