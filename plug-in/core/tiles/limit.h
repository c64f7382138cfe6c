/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Bringing a picture's different tiles down to the machine's limit. */

#pragma once

#include "core/tiles/conversion.h"

/* Changes the conversion's tiles, so that all its layers together have at most
 * @max_tiles. Fails if too much is spared.
 */
gboolean dapple_limit_tiles (DappleConversion *conversion,
                             gint              max_tiles,
                             GError          **error);
