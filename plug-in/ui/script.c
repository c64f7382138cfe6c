/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/script.h"

#include "formats/look.h"
#include "ui/config.h"

static void
append_string (GString *script, const gchar *text)
{
  g_autoptr (GString) escaped = g_string_new (text);

  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, "\"", "\\\"", 0);
  g_string_replace (escaped, "\n", "\\n", 0);
  g_string_replace (escaped, "\r", "\\r", 0);
  g_string_append_printf (script, "\"%s\"", escaped->str);
}

static void
append_double (GString *script, gdouble number)
{
  g_autofree gchar *text = dapple_number_to_text (number);

  g_string_append (script, text);
}

static void
append_value (GString *script, const GValue *value)
{
  if (G_VALUE_HOLDS_STRING (value))
    append_string (script, g_value_get_string (value));
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_string_append (script, g_value_get_boolean (value) ? "TRUE" : "FALSE");
  else if (G_VALUE_HOLDS_INT (value))
    g_string_append_printf (script, "%d", g_value_get_int (value));
  else if (G_VALUE_HOLDS_DOUBLE (value))
    append_double (script, g_value_get_double (value));
  else
    g_string_append_printf (script, "%d",
                            gimp_item_get_id (g_value_get_object (value)));
}

gchar *
dapple_script_from_config (GimpProcedureConfig *config,
                           GimpImage           *image,
                           GimpDrawable       **drawables)
{
  GimpProcedure *procedure = gimp_procedure_config_get_procedure (config);
  gint           n_arguments;
  GParamSpec   **arguments = gimp_procedure_get_arguments (procedure,
                                                           &n_arguments);
  GString       *script = g_string_new (NULL);

  g_string_printf (script, "(%s", gimp_procedure_get_name (procedure));

  if (image)
    {
      g_string_append_printf (script, " #:image %d #:drawables (vector",
                              gimp_image_get_id (image));
      for (gsize i = 0; drawables[i]; i++)
        g_string_append_printf (script, " %d",
                                gimp_item_get_id (GIMP_ITEM (drawables[i])));
      g_string_append_c (script, ')');
    }

  for (gint i = 0; i < n_arguments; i++)
    {
      const gchar    *name = arguments[i]->name;
      g_auto (GValue) value = G_VALUE_INIT;

      if (g_strv_contains (
              (const gchar *[]) { "run-mode", "image", "drawables", NULL },
              name))
        continue;

      g_object_get_property (G_OBJECT (config), name, &value);
      if (dapple_config_is_default (G_OBJECT (config), arguments[i]) &&
          ! g_str_equal (name, "palette"))
        continue;

      g_string_append_printf (script, " #:%s ", name);
      append_value (script, &value);
    }

  return g_string_free (g_string_append_c (script, ')'), FALSE);
}
