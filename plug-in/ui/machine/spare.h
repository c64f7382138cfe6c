/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Ways to fill the `spare` argument without typing it. */

#pragma once

#include <gtk/gtk.h>

#include "core/tiles/tiled.h"
#include "ui/model/model.h"

/* A flag for each place of @tiled, from the config. */
guint8 *dapple_spare_get_flags (const DappleModel *model,
                                const DappleTiled *tiled);

/* Spares the places from one corner to the other, or stops sparing them. */
void dapple_spare_set_block (DappleModel       *model,
                             const DappleTiled *tiled,
                             GdkPoint           from,
                             GdkPoint           to,
                             gboolean           is_spared);

/* Spares the places that the image's selection reaches in the result. */
gboolean dapple_spare_selection (DappleModel       *model,
                                 const DappleTiled *tiled,
                                 GError           **error);
