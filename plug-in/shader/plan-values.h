/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the shader's body needs to know of a plan, spelt as GLSL. */

#pragma once

#include "core/shader/tables.h"
#include "shader/template.h"

/* The @plan recolours by `source-palette` if it @swaps. */
void dapple_values_add_plan (DappleValues             *values,
                             const DapplePlan         *plan,
                             const DappleShaderTables *tables,
                             gboolean                  swaps);
