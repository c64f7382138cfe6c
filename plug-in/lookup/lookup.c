/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/lookup.h"

#include "core/palette.h"
#include "image/arguments.h"

const DappleFinders dapple_lookup_finders = { dapple_lookup_palette,
                                              dapple_lookup_pattern };

gboolean
dapple_lookup_resources (const DappleSettings *settings,
                         DappleResources      *resources,
                         GError              **error)
{
  return dapple_resources_update (resources, settings, &dapple_lookup_finders,
                                  error);
}

gboolean
dapple_lookup_same_palette (const gchar *text, const gchar *other)
{
  DapplePalette a, b;

  return dapple_lookup_palette (text, &a, NULL) &&
         dapple_lookup_palette (other, &b, NULL) &&
         dapple_palettes_agree (&a, &b);
}

DappleJob *
dapple_lookup_job (GimpProcedureConfig    *config,
                   const DappleJobOptions *options,
                   GError                **error)
{
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };

  dapple_settings_init_from_config (&settings, config);

  return dapple_lookup_resources (&settings, &resources, error) ?
             dapple_job_new (&settings, &resources, options, error) :
             NULL;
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
