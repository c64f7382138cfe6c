/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/materials.h"

#include "core/sprite/ramps.h"

gchar *
dapple_id_to_text (DappleId id)
{
  return id & DAPPLE_ID_COLOR ?
             g_strdup_printf ("#%06x", id - DAPPLE_ID_COLOR) :
             g_strdup_printf ("%u", id);
}

DappleMaterial *
dapple_material_new (DappleId id)
{
  DappleMaterial *material = g_new0 (DappleMaterial, 1);

  material->id = id;
  dapple_settings_init (&material->settings);

  return material;
}

void
dapple_material_free (DappleMaterial *material)
{
  dapple_settings_clear (&material->settings);
  g_free (material);
}

static guint64
get_bit (const DappleArgument *setting)
{
  return G_GUINT64_CONSTANT (1) << (setting - dapple_settings_table);
}

gboolean
dapple_material_gives (const DappleMaterial *material,
                       const DappleArgument *setting)
{
  return (material->given & get_bit (setting)) != 0;
}

void
dapple_material_set_given (DappleMaterial       *material,
                           const DappleArgument *setting,
                           gboolean              given)
{
  material->given &= ~get_bit (setting);
  if (given)
    material->given |= get_bit (setting);
}

void
dapple_material_apply (const DappleMaterial *material, DappleSettings *settings)
{
  /* The main swap and the main ramps name colours of the main palette. */
  if (dapple_material_gives (material, dapple_setting_find ("palette")))
    {
      gchar *materials = dapple_ramps_text_forget_steps (settings->ramps, NULL);

      g_set_str (&settings->source_palette, "");
      g_set_str (&settings->ramps, materials ? materials : "");
      g_free (materials);
    }

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    {
      if (! dapple_material_gives (material, setting))
        continue;

      if (setting->kind == DAPPLE_KIND_TEXT)
        dapple_argument_set_text (
            setting, settings,
            dapple_argument_get_text (setting, &material->settings));
      else
        dapple_argument_set_number (
            setting, settings,
            dapple_argument_get_number (setting, &material->settings));
    }
}

DappleMaterial *
dapple_materials_find (const GPtrArray *materials, DappleId id)
{
  for (guint i = 0; i < materials->len; i++)
    if (((DappleMaterial *) materials->pdata[i])->id == id)
      return materials->pdata[i];

  return NULL;
}

static void
append_quoted (GString *text, const gchar *value)
{
  g_autoptr (GString) doubled = g_string_new (value);

  g_string_replace (doubled, "\"", "\"\"", 0);
  g_string_append_printf (text, "\"%s\"", doubled->str);
}

static void
append_value (GString              *text,
              const DappleArgument *setting,
              const DappleSettings *settings)
{
  g_autofree gchar *number = NULL;

  if (setting->kind == DAPPLE_KIND_TEXT)
    {
      append_quoted (text, dapple_argument_get_text (setting, settings));
      return;
    }

  number = dapple_argument_print_number (
      setting, dapple_argument_get_number (setting, settings));
  g_string_append (text, number);
}

gchar *
dapple_materials_to_text (const GPtrArray *materials)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < materials->len; i++)
    {
      const DappleMaterial *material = materials->pdata[i];
      g_autofree gchar     *id = dapple_id_to_text (material->id);

      if (! material->given)
        continue;

      g_string_append_printf (text, "%s%s:", text->len ? "\n" : "", id);

      for (const DappleArgument *setting = dapple_settings_table; setting->name;
           setting++)
        if (dapple_material_gives (material, setting))
          {
            g_string_append_printf (text, " %s=", setting->name);
            append_value (text, setting, &material->settings);
          }
    }

  return g_string_free (text, FALSE);
}
