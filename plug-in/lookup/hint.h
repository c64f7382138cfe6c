/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a misspelt name may have meant. */

#pragma once

#include "lookup/catalog.h"

/* Up to three names from @catalog, nearest first, quoted and between commas.
 * NULL if none is close to @text.
 */
gchar *dapple_catalog_hint (const GPtrArray *catalog, const gchar *text);
