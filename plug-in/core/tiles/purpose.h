/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Whether a picture is a sprite or a screen, when `purpose` leaves it open. */

#pragma once

#include "core/tiles/machine.h"
#include "core/view.h"

/* Whether a @layer on its @canvas is a figure on a clear backdrop. Unless it is
 * NULL, the @key counts as clear, and alpha does not.
 */
gboolean dapple_layer_is_figure (const DappleView    *layer,
                                 DappleRect           canvas,
                                 const DappleMachine *machine,
                                 const DappleColor   *key);
