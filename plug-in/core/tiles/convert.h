/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From a picture to one that obeys a machine. */

#pragma once

#include "core/resources.h"
#include "core/stop.h"
#include "core/tiles/tiled.h"
#include "core/view.h"

/* Returns a DappleTiled for each of the @layers, which have one rectangle. They
 * share their sub-palettes, and each has the tile limit to itself.
 *
 * Once @stop is set, this soon returns NULL with
 * no error.
 */
GPtrArray *dapple_tiled_convert (const DappleSetup     *setup,
                                 const DappleSettings  *settings,
                                 const DappleResources *resources,
                                 const DappleView      *layers,
                                 gint                   n_layers,
                                 const DappleStop      *stop,
                                 GError               **error);
