/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "operation/visibility.h"

#include "bundled/bundled.h"
#include "core/applies.h"
#include "operation/names.h"

/* With `auto`, the palette decides. The dialog cannot count custom colours, so
 * they get the settings of both mappings.
 */
static gchar *
describe_mapping (DappleMapping mapping)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "mapping {%s} | mapping {auto} & palette {%s",
                   mapping == DAPPLE_MAPPING_RAMP ? "ramp" : "color",
                   DAPPLE_CUSTOM_PALETTE);

  for (const DappleBundled *bundled = dapple_bundled_palettes; bundled->id;
       bundled++)
    {
      DapplePalette palette;

      if (dapple_palette_parse_hex (&palette, bundled->colors, NULL) &&
          dapple_mapping_resolve (DAPPLE_MAPPING_AUTO, &palette) == mapping)
        g_string_append_printf (text, ", %s", bundled->id);
    }

  return g_string_free (g_string_append_c (text, '}'), FALSE);
}

/* The choices of @other with which @setting applies, or NULL if they are all
 * alike. */
static gchar *
describe_choices (const DappleArgument *setting, const DappleArgument *other)
{
  g_auto (DappleSettings) settings = { 0 };
  g_autoptr (GString)     names = g_string_new (NULL);
  gboolean                always = TRUE;

  dapple_settings_init (&settings);

  for (gint i = 0; other->choices[i].name; i++)
    {
      dapple_argument_set_number (other, &settings, i);

      if (dapple_argument_applies (setting, &settings, NULL))
        g_string_append_printf (names, "%s%s", names->len ? ", " : "",
                                other->choices[i].name);
      else
        always = FALSE;
    }

  return always || names->len == 0 ?
             NULL :
             g_strdup_printf ("%s {%s}", other->name, names->str);
}

gchar *
dapple_describe_visibility (const DappleArgument *setting)
{
  gchar *text = NULL;

  /* It only records how the plug-in worked out the origin. */
  if (g_str_equal (setting->name, "anchor"))
    return g_strdup ("0");

  if (setting->when == DAPPLE_WHEN_SPRITE)
    return g_strdup ("mapping {sprite}");
  if (setting->when == DAPPLE_WHEN_RAMP)
    return describe_mapping (DAPPLE_MAPPING_RAMP);
  if (setting->when == DAPPLE_WHEN_COLOR)
    return describe_mapping (DAPPLE_MAPPING_COLOR);

  for (const DappleArgument *other = dapple_settings_table;
       other->name && ! text; other++)
    if (other->kind == DAPPLE_KIND_CHOICE &&
        ! g_str_equal (other->name, "mapping"))
      text = describe_choices (setting, other);

  return text;
}
