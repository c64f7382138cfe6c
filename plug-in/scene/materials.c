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

void
dapple_material_apply (const DappleLook *values, DappleSettings *settings)
{
  /* The main swap and the main ramps name colours of the main palette. */
  if (dapple_look_find (values, "palette"))
    {
      g_autofree gchar *materials =
          dapple_ramps_text_forget_steps (settings->ramps, NULL);

      g_set_str (&settings->source_palette, "");
      g_set_str (&settings->ramps, materials ? materials : "");
    }

  dapple_look_fill (values, dapple_settings_table, settings);
}

DappleLook *
dapple_materials_add (GArray *materials, DappleId id)
{
  DappleMaterial material = { id, dapple_look_new () };

  g_array_append_val (materials, material);

  return material.values;
}

DappleLook *
dapple_materials_find (const GArray *materials, DappleId id)
{
  for (guint i = 0; i < materials->len; i++)
    if (g_array_index (materials, DappleMaterial, i).id == id)
      return g_array_index (materials, DappleMaterial, i).values;

  return NULL;
}

static void
append_value (GString *text, const DappleLookValue *value)
{
  g_autoptr (GString) doubled = g_string_new (value->text);
  g_autofree gchar   *number = value->text ? NULL :
                                             dapple_argument_print_number (
                                               value->argument, value->number);

  g_string_replace (doubled, "\"", "\"\"", 0);
  g_string_append_printf (text, number ? " %s=%s" : " %s=\"%s\"",
                          value->argument->name,
                          number ? number : doubled->str);
}

gchar *
dapple_materials_to_text (const GArray *materials)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < materials->len; i++)
    {
      const DappleMaterial *material = &g_array_index (materials,
                                                       DappleMaterial, i);
      g_autofree gchar     *id = dapple_id_to_text (material->id);

      if (material->values->len > 0)
        g_string_append_printf (text, "%s%s:", text->len ? "\n" : "", id);

      for (const DappleArgument *row = dapple_settings_table; row->name; row++)
        if (dapple_look_find (material->values, row->name))
          append_value (text, dapple_look_find (material->values, row->name));
    }

  return g_string_free (text, FALSE);
}
