/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The palettes in palettes/, compiled in. */

#pragma once

#include "core/palette.h"

typedef struct
{
  const gchar *id;
  const gchar *name;
  const gchar *credit;
  const gchar *colors; /* a hex list */
} DappleBundled;

/* In the order of palettes/meson.build, and ending with a NULL id. */
extern const DappleBundled dapple_bundled_palettes[];

/* NULL if no palette has that id. */
const DappleBundled *dapple_bundled_find (const gchar *id);
