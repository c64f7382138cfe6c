/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What each property is called, holds and looks like in GIMP's own dialog. */

#pragma once

#include <glib-object.h>

#include "core/settings.h"

/* Floating GParamSpecs, in the dialog's order. It registers the enums, so call
 * it once. */
GPtrArray *dapple_specs_new (void);

/* GIMP's dialog for the operation would show a label's mnemonic: an underscore,
 * or "(_P)" in languages without that letter. The result is interned.
 */
const gchar *dapple_strip_mnemonic (const gchar *label);

#define DAPPLE_N_STORED_MAPPINGS 6
extern const DappleMapping dapple_stored_mappings[DAPPLE_N_STORED_MAPPINGS];
