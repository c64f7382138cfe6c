/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "bundled/bundled.h"

const DappleBundled dapple_bundled_palettes[] = {
#include "bundled-palettes.inc"
  { 0 },
};

const DappleBundled *
dapple_bundled_find (const gchar *id)
{
  for (const DappleBundled *bundled = dapple_bundled_palettes; bundled->id;
       bundled++)
    if (g_ascii_strcasecmp (bundled->id, id) == 0)
      return bundled;

  return NULL;
}
