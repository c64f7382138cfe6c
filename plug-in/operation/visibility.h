/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Hiding from GIMP's own dialog the settings that make no difference. */

#pragma once

#include "core/settings.h"

/* An expression for GEGL's `visible` key, or NULL for always. Free it with
 * g_free(). */
gchar *dapple_describe_visibility (const DappleArgument *setting);
