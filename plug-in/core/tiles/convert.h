/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From pictures to ones that obey a machine, once all is decided. */

#pragma once

#include "core/stop.h"
#include "core/tiles/tiled.h"

/* Returns a DappleTiled for each layer of the DapplePrepared @pictures, and may
 * add to their warnings. Equal tiles stay equal. The tile limit is for all of
 * them if they @share_tiles, and otherwise for each layer.
 *
 * Once @stop is set, this soon returns NULL with no error.
 */
GPtrArray *dapple_tiled_convert (const DappleSetup *setup,
                                 const GPtrArray   *pictures,
                                 gboolean           share_tiles,
                                 const DappleStop  *stop,
                                 GError           **error);

/* Whether the @pictures would come through colour for colour. */
gboolean dapple_tiled_keeps_colors (const DappleSetup *setup,
                                    const GPtrArray   *pictures);
