/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings as an effect stores them: values, and never the name of a file.
 */

#pragma once

#include <libgimp/gimp.h>

#include "core/plan.h"

/* For a new @filter on @drawable. */
void dapple_filter_store (GimpDrawableFilter    *filter,
                          GimpDrawable          *drawable,
                          const DappleSettings  *settings,
                          const DappleResources *resources);
