/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/lookup.h"

gboolean
dapple_lookup_resources (const DappleSettings *settings,
                         DappleResources      *resources,
                         GError              **error)
{
  static const DappleFinders finders = { dapple_lookup_palette,
                                         dapple_lookup_pattern };

  return dapple_resources_update (resources, settings, &finders, error);
}

DapplePlan *
dapple_lookup_plan (const DappleSettings *settings, GError **error)
{
  g_auto (DappleResources) resources = { 0 };

  if (! dapple_lookup_resources (settings, &resources, error))
    return NULL;

  return dapple_plan_new (settings, &resources, error);
}
