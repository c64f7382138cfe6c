/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What each property is called, holds and looks like in GIMP's own dialog. */

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

#include "bundled/bundled.h"
#include "core/applies.h"
#include "operation/names.h"
#include "operation/properties.h"

#define FLAGS (G_PARAM_READWRITE | G_PARAM_CONSTRUCT)

/* A slider stops here, though a larger number can be typed. */
#define SLIDER_END 128

/* Beyond any layer's offsets, and far from overflow. */
#define MAX_ORIGIN (1 << 24)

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

/* An expression for GEGL's `visible` key, or NULL for always. Free it with
 * g_free(). */
static gchar *
describe_visibility (const DappleArgument *setting)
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

const gchar *
dapple_strip_mnemonic (const gchar *label)
{
  g_auto (GStrv) parts = g_regex_split_simple (" ?[(（]_.[)）]|_", label, 0, 0);
  g_autofree gchar *plain = g_strjoinv ("", parts);

  return g_intern_string (plain);
}

static const gchar *
translate_label (const gchar *label)
{
  return dapple_strip_mnemonic (_(label));
}

static GArray *
values_new (void)
{
  return g_array_new (TRUE, FALSE, sizeof (GEnumValue));
}

/* GEGL takes a value's name as its label. */
static void
values_add (GArray *values, gint number, const gchar *name, const gchar *label)
{
  GEnumValue value = { number, label, name };

  g_array_append_val (values, value);
}

static GParamSpec *
new_enum (const DappleArgument *setting,
          const gchar          *help,
          GArray               *values,
          gint                  initial)
{
  g_autofree gchar *name = g_strconcat ("DappleDither-", setting->name, NULL);
  GType             type = g_enum_register_static (name,
                                                   (gpointer) g_array_free (values, FALSE));

  return gegl_param_spec_enum (setting->name, translate_label (setting->label),
                               help, type, initial, FLAGS);
}

static GParamSpec *
new_palette (const DappleArgument *setting)
{
  GArray *values = values_new ();

  values_add (values, 0, DAPPLE_CUSTOM_PALETTE, _("Custom"));
  for (const DappleBundled *bundled = dapple_bundled_palettes; bundled->id;
       bundled++)
    values_add (values, (gint) values->len, bundled->id, bundled->name);

  return new_enum (setting, _("A bundled palette, or colours of your own"),
                   values,
                   1 + (gint) (dapple_bundled_find (setting->initial_text) -
                               dapple_bundled_palettes));
}

/* GEGL resets a number that the enum lacks, and GIMP lists only those from its
 * minimum up.
 */
static GParamSpec *
new_mapping (const DappleArgument *setting)
{
  static const gchar *const earlier[DAPPLE_FIRST_MAPPING] = {
    "auto-legacy", "ramp", "color-legacy", "auto", "color", "sprite"
  };
  GArray     *values = values_new ();
  GParamSpec *pspec;

  for (gint i = 0; setting->choices[i].name; i++)
    values_add (values, DAPPLE_FIRST_MAPPING + i, setting->choices[i].name,
                _(setting->choices[i].label));
  for (gint i = 0; i < DAPPLE_FIRST_MAPPING; i++)
    values_add (values, i, earlier[i], earlier[i]);

  pspec = new_enum (
      setting,
      _("Ramp places each pixel’s tone on the palette, Colour mixes colours to match it, and Sprite gives each material a ramp. Automatic is Ramp for up to four colours, and otherwise Colour."),
      values, DAPPLE_FIRST_MAPPING + DAPPLE_MAPPING_AUTO);
  G_PARAM_SPEC_ENUM (pspec)->enum_class->minimum = DAPPLE_FIRST_MAPPING;

  return pspec;
}

static GParamSpec *
new_choice (const DappleArgument *setting)
{
  GArray *values = values_new ();

  for (const DappleChoice *choice = setting->choices; choice->name; choice++)
    values_add (values, (gint) values->len, choice->name, _(choice->label));

  /* Following the content would make each stroke depend on the whole layer. */
  if (g_str_equal (setting->name, "anchor"))
    g_array_set_size (values, DAPPLE_ANCHOR_CONTENT);

  return new_enum (setting, _(setting->help), values, (gint) setting->initial);
}

static GParamSpec *
new_setting (const DappleArgument *setting)
{
  const gchar *label = translate_label (setting->label);
  GParamSpec  *pspec = NULL;

  switch (setting->kind)
    {
    case DAPPLE_KIND_TEXT:
      return g_param_spec_string (
          setting->name, label,
          _(setting->typed_help ? setting->typed_help : setting->help),
          setting->initial_text, FLAGS);
    case DAPPLE_KIND_CHOICE:
      return g_str_equal (setting->name, "mapping") ? new_mapping (setting) :
                                                      new_choice (setting);
    case DAPPLE_KIND_BOOLEAN:
      return g_param_spec_boolean (setting->name, label, _(setting->help),
                                   setting->initial != 0, FLAGS);
    case DAPPLE_KIND_INT:
      return gegl_param_spec_int (
          setting->name, label, _(setting->help), (gint) setting->minimum,
          (gint) setting->maximum, (gint) setting->initial,
          MAX ((gint) setting->minimum, -SLIDER_END),
          MIN ((gint) setting->maximum, SLIDER_END), 1, FLAGS);
    case DAPPLE_KIND_DOUBLE:
      pspec = gegl_param_spec_double (setting->name, label, _(setting->help),
                                      setting->minimum, setting->maximum,
                                      setting->initial, setting->minimum,
                                      setting->maximum, 1, FLAGS);
      gegl_param_spec_double_set_steps (GEGL_PARAM_SPEC_DOUBLE (pspec), 0.01,
                                        0.1);
      gegl_param_spec_double_set_digits (GEGL_PARAM_SPEC_DOUBLE (pspec), 3);
      break;
    case DAPPLE_KIND_DRAWABLE:
      g_return_val_if_reached (NULL);
    }

  return pspec;
}

static GParamSpec *
new_origin (const gchar *name)
{
  return g_param_spec_int (name, DAPPLE_MODULE_MARK,
                           _("The anchor’s corner, where the pattern and the "
                             "cells start"),
                           -MAX_ORIGIN, MAX_ORIGIN, 0, FLAGS);
}

static void
add (GPtrArray *specs, GParamSpec *pspec, const gchar *visible)
{
  if (visible)
    gegl_param_spec_set_property_key (pspec, "visible", visible);

  g_ptr_array_add (specs, pspec);
}

static void
add_settings (GPtrArray *specs, DappleRevision revision)
{
  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    if (setting->revision == revision &&
        setting != dapple_setting_find ("palette"))
      {
        g_autofree gchar *visible = describe_visibility (setting);

        add (specs, new_setting (setting), visible);
      }
}

void
dapple_properties_install (GObjectClass *object_class)
{
  g_autoptr (GPtrArray) specs = g_ptr_array_new ();

  add (specs, new_palette (dapple_setting_find ("palette")), NULL);
  add (specs,
       g_param_spec_string (DAPPLE_PROPERTY_COLORS, _("Colours"),
                            _("Hex colours, with spaces or commas between "
                              "them"),
                            "000000 ffffff", FLAGS),
       "palette {" DAPPLE_CUSTOM_PALETTE "}");

  add_settings (specs, DAPPLE_REVISION_0_1);
  add (specs, new_origin (DAPPLE_PROPERTY_ORIGIN_X), "0");
  add (specs, new_origin (DAPPLE_PROPERTY_ORIGIN_Y), "0");

  for (DappleRevision revision = DAPPLE_REVISION_0_2;
       revision < DAPPLE_N_REVISIONS; revision++)
    add_settings (specs, revision);

  add (specs,
       g_param_spec_string (DAPPLE_PROPERTY_GUIDE, _("Guide"),
                            _("The painted guide, as the plug-in writes it"),
                            "", FLAGS),
       "0");

  for (guint i = 0; i < specs->len; i++)
    g_object_class_install_property (object_class, i + 1, specs->pdata[i]);
}
