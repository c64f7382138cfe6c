/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/warn.h"

#include <glib/gi18n-lib.h>

#include "lookup/lookup.h"

/* Empty if the procedure has no such argument. */
static gchar *
get_text (GimpProcedureConfig *config, const gchar *name)
{
  gchar *text = NULL;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (config), name))
    g_object_get (config, name, &text, NULL);

  return text ? text : g_strdup ("");
}

static void
warn_of_palette (GimpProcedureConfig *config, const gchar *name)
{
  g_autofree gchar *text = get_text (config, name);
  g_autofree gchar *warning = dapple_lookup_palette_warning (text);

  if (warning)
    gimp_message (warning);
}

/* A material may choose `custom` for itself, and take the main pattern. */
gboolean
dapple_config_ignores_custom_pattern (GimpProcedureConfig *config)
{
  g_autofree gchar *custom = get_text (config, "custom-pattern");
  g_autofree gchar *pattern = get_text (config, "pattern");
  g_autofree gchar *materials = get_text (config, "materials");

  return *g_strstrip (custom) && ! g_str_equal (pattern, "custom") &&
         ! g_regex_match_simple ("=\\W*custom", materials, G_REGEX_CASELESS, 0);
}

void
dapple_config_warn (GimpProcedureConfig *config)
{
  warn_of_palette (config, "palette");
  warn_of_palette (config, "source-palette");

  if (dapple_config_ignores_custom_pattern (config))
    gimp_message (_(
        "“custom-pattern” is ignored. To use it, set “pattern” to “custom”."));
}
