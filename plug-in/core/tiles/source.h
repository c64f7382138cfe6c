/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The picture that colours are chosen for: as the settings leave it just before
 * it would be dithered.
 */

#pragma once

#include "core/tiles/conversion.h"

/* Fills the conversion's source with the @layers, evenly spaced, and resets the
 * settings that it has applied: alpha, sharpening, tones, outline and
 * background.
 */
gboolean dapple_source_read (DappleConversion *conversion,
                             const DappleView *layers,
                             gint              n_layers,
                             GError          **error);
