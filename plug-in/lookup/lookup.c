/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/lookup.h"

#include "core/usable.h"

gboolean
dapple_lookup_resources (const DappleSettings *settings,
                         DappleResources      *resources,
                         GError              **error)
{
  static const DappleFinders finders = { dapple_lookup_palette,
                                         dapple_lookup_pattern };

  return dapple_resources_update (resources, settings, &finders, error);
}

DappleMapping
dapple_lookup_successor (const gchar *mapping,
                         const gchar *palette,
                         const gchar *skip_colors)
{
  DapplePalette colors;
  DappleUsable  usable;
  gboolean      is_known = palette &&
                      dapple_lookup_palette (palette, &colors, NULL) &&
                      dapple_usable_init (&usable, &colors,
                                          skip_colors ? skip_colors : "", NULL);

  return dapple_mapping_migrate (mapping, is_known ? &usable.palette : NULL);
}
