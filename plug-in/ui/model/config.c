/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/model/config.h"

#include <libgimp/gimpui.h>

typedef struct
{
  GObject    *config;
  GHashTable *typed;
  GParamSpec *subject; /* the argument that was named last */
} Wording;

/* An empty string is sometimes NULL. */
gboolean
dapple_config_is_default (GObject *config, GParamSpec *pspec)
{
  const GValue   *initial = g_param_spec_get_default_value (pspec);
  g_auto (GValue) value = G_VALUE_INIT;
  const gchar    *text, *initial_text;

  g_object_get_property (config, pspec->name, &value);
  if (! G_VALUE_HOLDS_STRING (&value))
    return g_param_values_cmp (pspec, &value, initial) == 0;

  text = g_value_get_string (&value);
  initial_text = g_value_get_string (initial);

  return g_str_equal (text ? text : "", initial_text ? initial_text : "");
}

void
dapple_config_set_colors (GimpProcedureConfig *config,
                          const gchar         *name,
                          const DapplePalette *colors)
{
  g_autofree gchar *text = dapple_palette_to_hex (colors);

  g_object_set (config, name, text, NULL);
}

gboolean
dapple_config_has_output (GimpProcedureConfig *config, const gchar *name)
{
  g_autofree gchar *output = NULL;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (config), "output"))
    g_object_get (config, "output", &output, NULL);

  return g_strcmp0 (output, name) == 0;
}

static const gchar *
find_choice_label (GParamSpec *pspec, const gchar *name)
{
  GimpChoice *choice = pspec && GIMP_IS_PARAM_SPEC_CHOICE (pspec) ?
                           gimp_param_spec_choice_get_choice (pspec) :
                           NULL;

  return choice && g_list_find_custom (gimp_choice_list_nicks (choice), name,
                                       (GCompareFunc) g_strcmp0) ?
             gimp_choice_get_label (choice, name) :
             NULL;
}

static const gchar *
find_label (Wording *wording, const gchar *name)
{
  GObjectClass *class = G_OBJECT_GET_CLASS (wording->config);
  guint                   count;
  g_autofree GParamSpec **all = g_object_class_list_properties (class, &count);
  GParamSpec             *pspec = g_object_class_find_property (class, name);
  const gchar            *label = find_choice_label (wording->subject, name);

  if (! label && pspec)
    {
      wording->subject = pspec;
      return g_param_spec_get_nick (pspec);
    }

  for (guint i = 0; i < count && ! label; i++)
    label = find_choice_label (all[i], name);

  return label;
}

static gboolean
replace_name (const GMatchInfo *match, GString *text, gpointer data)
{
  Wording          *wording = data;
  g_autofree gchar *name = g_match_info_fetch (match, 0);
  const gchar      *label = g_hash_table_contains (wording->typed, name) ?
                                NULL :
                                find_label (wording, name);
  g_autofree gchar *plain = label ? gimp_strip_uline (label) : NULL;

  g_string_append (text, plain ? plain : name);

  return FALSE;
}

static GHashTable *
list_typed (GObject *config, GimpDrawable **drawables)
{
  GHashTable *typed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                             NULL);
  guint       count;
  g_autofree GParamSpec **all =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (config), &count);

  for (guint i = 0; i < count; i++)
    {
      gchar *text = NULL;

      if (G_IS_PARAM_SPEC_STRING (all[i]) &&
          ! GIMP_IS_PARAM_SPEC_CHOICE (all[i]))
        g_object_get (config, all[i]->name, &text, NULL);
      if (text)
        g_hash_table_add (typed, g_strstrip (text));
    }

  for (; *drawables; drawables++)
    g_hash_table_add (typed, gimp_item_get_name (GIMP_ITEM (*drawables)));

  return typed;
}

gchar *
dapple_config_reword (GObject       *config,
                      GimpDrawable **drawables,
                      const gchar   *message)
{
  g_autoptr (GRegex) quoted = g_regex_new (
      "(?<=[“„«「]|«\\h)[a-z][a-z0-9-]*(?=\\h?[”“»」])", 0, 0, NULL);
  g_autofree gchar      *valid = g_utf8_make_valid (message, -1);
  g_autoptr (GHashTable) typed = NULL;

  if (! g_regex_match (quoted, valid, 0, NULL))
    return g_steal_pointer (&valid);

  typed = list_typed (config, drawables);

  return g_regex_replace_eval (quoted, valid, -1, 0, 0, replace_name,
                               &(Wording) { config, typed, NULL }, NULL);
}
