/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Telling a script's author of arguments that may not do what was meant. A
 * dialog shows the same as hints.
 */

#pragma once

#include <libgimp/gimp.h>

/* Shows a message for each doubt about those settings that @config has. */
void dapple_config_warn (GimpProcedureConfig *config);

/* Whether `custom-pattern` is given, and nothing will use it. */
gboolean dapple_config_ignores_custom_pattern (GimpProcedureConfig *config);
