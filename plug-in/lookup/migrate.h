/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Bringing what earlier releases left in GIMP's profile up to date. */

#pragma once

#include <libgimp/gimp.h>

/* Makes a look, once, of what the Save Settings button of 0.1 wrote for this
 * procedure. If the @call holds the last values, it replaces a mapping that is
 * gone.
 */
void dapple_migrate_stored (GimpProcedureConfig *call, GimpRunMode run_mode);
