/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "operation/properties.h"

#include "bundled/bundled.h"
#include "core/error.h"
#include "operation/names.h"

/* Where a property's value is. Enums, booleans and integers are all a gint. */
static gsize
find_offset (GParamSpec *pspec)
{
  static const struct
  {
    const gchar *name;
    gsize        offset;
  } own[] = {
    { "palette", offsetof (DappleProperties, palette) },
    { DAPPLE_PROPERTY_COLORS, offsetof (DappleProperties, colors) },
    { DAPPLE_PROPERTY_GUIDE, offsetof (DappleProperties, guide) },
    { DAPPLE_PROPERTY_ORIGIN_X, offsetof (DappleProperties, origin_x) },
    { DAPPLE_PROPERTY_ORIGIN_Y, offsetof (DappleProperties, origin_y) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (own); i++)
    if (g_str_equal (pspec->name, own[i].name))
      return own[i].offset;

  return offsetof (DappleProperties, settings) +
         dapple_setting_find (pspec->name)->offset;
}

void
dapple_properties_init (DappleProperties *properties)
{
  *properties = (DappleProperties) { .finders = &dapple_typed_finders };
  dapple_settings_init (&properties->settings);
}

void
dapple_properties_clear (DappleProperties *properties)
{
  dapple_settings_clear (&properties->settings);
  dapple_resources_clear (&properties->resources);
  g_clear_pointer (&properties->colors, g_free);
  g_clear_pointer (&properties->guide, g_free);
}

static void
set_mapping (DappleProperties *properties, GEnumClass *mappings, gint number)
{
  const gchar *name = g_enum_get_value (mappings, number)->value_nick;
  gint choice = dapple_choice_find (dapple_setting_find ("mapping")->choices,
                                    name);

  properties->settings.mapping = choice < 0 ?
                                     dapple_mapping_migrate (name, NULL) :
                                     (DappleMapping) choice;
  properties->is_auto_legacy = g_str_equal (name, "auto-legacy");

  /* Its file has no `lines`, and the default would draw some. */
  if (number < DAPPLE_FIRST_MAPPING && choice == DAPPLE_MAPPING_SPRITE)
    properties->settings.lines = 0;
}

/* The palette may be loaded after the mapping. */
static DappleMapping
get_mapping (DappleProperties *properties)
{
  g_autoptr (DapplePlan) plan = properties->is_auto_legacy ?
                                    dapple_properties_make_plan (properties,
                                                                 NULL) :
                                    NULL;

  return plan ? dapple_plan_get_settings (plan)->mapping :
                properties->settings.mapping;
}

void
dapple_properties_get (DappleProperties *properties,
                       GParamSpec       *pspec,
                       GValue           *value)
{
  gconstpointer member = G_STRUCT_MEMBER_P (properties, find_offset (pspec));

  if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, *(gchar *const *) member);
  else if (G_VALUE_HOLDS_DOUBLE (value))
    g_value_set_double (value, *(const gdouble *) member);
  else if (g_str_equal (pspec->name, "mapping"))
    g_value_set_enum (value, DAPPLE_FIRST_MAPPING + get_mapping (properties));
  else if (G_VALUE_HOLDS_ENUM (value))
    g_value_set_enum (value, *(const gint *) member);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, *(const gint *) member);
  else
    g_value_set_int (value, *(const gint *) member);
}

void
dapple_properties_set (DappleProperties *properties,
                       GParamSpec       *pspec,
                       const GValue     *value)
{
  gpointer member = G_STRUCT_MEMBER_P (properties, find_offset (pspec));

  if (G_VALUE_HOLDS_STRING (value))
    g_set_str (member,
               g_value_get_string (value) ? g_value_get_string (value) : "");
  else if (G_VALUE_HOLDS_DOUBLE (value))
    *(gdouble *) member = g_value_get_double (value);
  else if (g_str_equal (pspec->name, "mapping"))
    set_mapping (properties, G_PARAM_SPEC_ENUM (pspec)->enum_class,
                 g_value_get_enum (value));
  else if (G_VALUE_HOLDS_ENUM (value))
    *(gint *) member = g_value_get_enum (value);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    *(gint *) member = g_value_get_boolean (value);
  else
    *(gint *) member = g_value_get_int (value);
}

/* GIMP's own dialog changes the palette and leaves the ramps as they were. */
static DapplePlan *
plan_with_new_ramps (const DappleProperties *properties, GError **error)
{
  DappleSettings    settings = properties->settings;
  g_autofree gchar *materials = dapple_ramps_text_forget_steps (settings.ramps,
                                                                error);

  settings.ramps = materials;

  return materials ?
             dapple_plan_new (&settings, &properties->resources, error) :
             NULL;
}

DapplePlan *
dapple_properties_make_plan (DappleProperties *properties, GError **error)
{
  DappleSettings    *settings = &properties->settings;
  g_autoptr (GError) fault = NULL;
  DapplePlan        *plan;

  g_set_str (&settings->palette,
             properties->palette == 0 ?
                 properties->colors :
                 dapple_bundled_palettes[properties->palette - 1].colors);

  if (! dapple_resources_update (&properties->resources, settings,
                                 properties->finders, error))
    return NULL;

  plan = dapple_plan_new (settings, &properties->resources, &fault);

  if (g_strcmp0 (dapple_error_get_argument (fault), "ramps") == 0 &&
      fault->code == DAPPLE_ERROR_NOT_FOUND)
    return plan_with_new_ramps (properties, error);

  if (fault)
    g_propagate_error (error, g_steal_pointer (&fault));

  return plan;
}
