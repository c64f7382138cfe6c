/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "shader/template.h"

static const struct
{
  const gchar *name, *text;
} templates[] = {
#include "templates.inc"
};

DappleValues *
dapple_values_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
}

void
dapple_values_set (DappleValues *values,
                   const gchar  *name,
                   const gchar  *format,
                   ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_hash_table_insert (values, (gpointer) name,
                       g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static void
add_line (GString *text, const gchar *line, DappleValues *values)
{
  g_auto (GStrv) parts = g_strsplit (line, "@", -1);

  for (gint i = 0; parts[i]; i++)
    g_string_append (text,
                     i % 2 ? g_hash_table_lookup (values, parts[i]) : parts[i]);

  g_string_append_c (text, '\n');
}

gchar *
dapple_template_fill (const gchar *name, DappleValues *values)
{
  GString       *text = g_string_new (NULL);
  g_auto (GStrv) lines = NULL;
  guint unmet = 0; /* a bit for each open condition, the innermost lowest */

  for (gsize i = 0; ! lines && i < G_N_ELEMENTS (templates); i++)
    if (g_str_equal (templates[i].name, name))
      lines = g_strsplit (templates[i].text, "\n", -1);

  for (gchar **line = lines; line && *line; line++)
    if (g_str_has_prefix (*line, "@if "))
      unmet = unmet << 1 |
              ! g_hash_table_contains (values, *line + strlen ("@if "));
    else if (g_str_equal (*line, "@else"))
      unmet ^= 1;
    else if (g_str_equal (*line, "@end"))
      unmet >>= 1;
    else if (! unmet)
      add_line (text, *line, values);

  return g_strchomp (g_string_free (text, FALSE));
}
