/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `output` `indexed`: every layer is dithered whole, and the palette becomes
 * the image's colormap, entry for entry.
 */

#pragma once

#include <libgimp/gimp.h>

#include "image/reader.h"

/* Whether dapple_indexed_apply() would take the image. It changes nothing. */
gboolean
dapple_indexed_check (const DapplePlan *plan, GimpImage *image, GError **error);

/* The @job is decided, and takes the place of any Dapple effect on the @layers.
 * The image's other layers keep the colours that they show, as far as the
 * palette has them.
 */
gboolean dapple_indexed_apply (DappleJob               *job,
                               const DappleLayerReader *reader,
                               GimpImage               *image,
                               GimpDrawable           **layers,
                               GError                 **error);
