/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A guide: a picture on which each colour marks a part of a layer.
 *
 * As the job takes it, it is an RGBA8 view with its layer's rectangle, and each
 * pixel is opaque or all zeros.
 */

#pragma once

#include "core/picture.h"
#include "core/size.h"

/* The rest of the materials are left for the analysis. */
#define DAPPLE_MAX_GUIDE_COLORS 24

/* What an artist calls it in an image. It is never translated. */
#define DAPPLE_GUIDE_NAME "Dapple guide"

/* Makes the @guide for a @layer from what was @painted, soft edges and all.
 *
 * A picture the size of one cell serves every cell. Otherwise one that
 * @is_in_place, as a layer of the same image is, marks what lies beneath it,
 * and any other is scaled to the layer if it has its shape.
 */
gboolean dapple_guide_init (DappleOwnedView      *guide,
                            const DappleView     *painted,
                            gboolean              is_in_place,
                            DappleRect            layer,
                            const DappleSettings *settings,
                            GError              **error);

/* Fills @result with the part that most of each pixel's visible source is. */
void dapple_guide_reduce (const DappleView   *guide,
                          const DappleView   *layer,
                          const DappleLayout *layout,
                          const DappleView   *result);

/* As an effect stores it: “3 2 ff004d 29adff: 2a1_3b”, which is the size, the
 * colours, and runs of those or of nothing. Parsed, it starts at 0, 0.
 */
gchar *dapple_guide_to_text (const DappleView *guide);
gboolean
dapple_guide_parse (DappleOwnedView *guide, const gchar *text, GError **error);
