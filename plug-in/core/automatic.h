/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What `auto` comes to: one rule for dialogs and scripts. */

#pragma once

#include "core/settings.h"
#include "core/traits.h"

/* @palette holds the colours that may be used. It is NULL if a machine is to
 * choose them.
 */
DappleMapping dapple_pick_mapping (const DappleTraits   *traits,
                                   const DappleSettings *settings,
                                   const DapplePalette  *palette);
