/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What each property is called, holds and looks like in GIMP's own dialog. */

#pragma once

#include <glib-object.h>

/* The `mapping` property is this plus a DappleMapping. Lower numbers are those
 * that releases 0.1 and 0.2 stored, which are taken and never given.
 */
#define DAPPLE_FIRST_MAPPING 6

/* Floating GParamSpecs, in the dialog's order. It registers the enums, so call
 * it once. */
GPtrArray *dapple_specs_new (void);

/* GIMP's dialog for the operation would show a label's mnemonic: an underscore,
 * or "(_P)" in languages without that letter. The result is interned.
 */
const gchar *dapple_strip_mnemonic (const gchar *label);
