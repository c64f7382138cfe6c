/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What no shader can do. */

#pragma once

#include "core/settings.h"

/* The error has a line for each such setting, with the nearest that works. */
gboolean dapple_shader_check_settings (const DappleSettings *settings,
                                       gboolean              has_machine,
                                       GError              **error);
