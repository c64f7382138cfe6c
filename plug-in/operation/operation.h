/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The GEGL operation dapple:dither. */

#pragma once

#include <gegl-plugin.h>

#define DAPPLE_OPERATION_TYPE_NAME "DappleOperation"

GType dapple_operation_get_type (void);
