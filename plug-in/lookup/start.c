/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/start.h"

#include "image/arguments.h"
#include "image/drawable.h"
#include "image/effect/stored.h"
#include "image/guide.h"
#include "lookup/look-config.h"
#include "lookup/lookup.h"

void
dapple_config_find_guide (GimpProcedureConfig *config, GimpDrawable *drawable)
{
  if (! dapple_config_get_guide (config))
    g_object_set (config, "guide", dapple_drawable_find_guide (drawable), NULL);
}

gboolean
dapple_config_start_from_effect (GimpProcedureConfig *config,
                                 GimpDrawable        *drawable)
{
  g_auto (DappleSettings) settings = { 0 };

  dapple_settings_init (&settings);
  if (! dapple_effect_read (drawable, &settings))
    return FALSE;

  dapple_settings_write_to_config (&settings, config);
  dapple_config_find_guide (config, drawable);
  g_object_set (config, "mapping-picked", FALSE, NULL);

  return TRUE;
}

gboolean
dapple_config_start_from_result (GimpProcedureConfig *config,
                                 GimpDrawable        *drawable)
{
  g_autofree gchar      *colors = dapple_result_get_palette (drawable);
  g_autofree gchar      *last = NULL;
  g_autoptr (DappleLook) defaults = dapple_look_new ();

  if (! colors)
    return FALSE;

  g_object_get (config, "palette", &last, NULL);
  for (gsize i = 0; dapple_look_tables[i]; i++)
    for (const DappleArgument *row = dapple_look_tables[i]; row->name; row++)
      if (! (row->flags & DAPPLE_SHAPES_PATTERN))
        dapple_config_set_from_look (config, row, defaults);

  g_object_set (config, "palette",
                last && dapple_lookup_same_palette (last, colors) ? last :
                                                                    colors,
                "guide", NULL, NULL);

  return TRUE;
}
