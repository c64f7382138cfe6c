/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/stored.h"

#include "bundled/bundled.h"
#include "image/arguments.h"
#include "image/drawable.h"
#include "image/effect/effect.h"
#include "image/effect/stack.h"
#include "operation/names.h"

void
dapple_filter_store (GimpDrawableFilter    *filter,
                     GimpDrawable          *drawable,
                     const DappleSettings  *settings,
                     const DappleResources *resources)
{
  GimpDrawableFilterConfig *config = gimp_drawable_filter_get_config (filter);
  const DappleBundled      *bundled = dapple_bundled_find (settings->palette);
  g_autofree gchar *colors = dapple_palette_to_hex (&resources->palette);
  g_autofree gchar *sources =
      dapple_palette_to_hex (&resources->source_palette);
  g_auto (DappleSettings) stored = { 0 };
  gint                    x, y;

  dapple_settings_init_copy (&stored, settings);
  g_set_str (&stored.palette, bundled ? bundled->id : DAPPLE_CUSTOM_PALETTE);
  g_set_str (&stored.source_palette, sources);

  if (! dapple_matrix_is_typed (settings->custom_pattern))
    {
      g_free (stored.custom_pattern);
      stored.custom_pattern =
          resources->custom_pattern ?
              dapple_matrix_to_text (resources->custom_pattern) :
              g_strdup ("");
    }

  dapple_drawable_get_corner (drawable, settings->anchor, &x, &y);
  dapple_settings_write_to_config (&stored, (GimpProcedureConfig *) config);
  g_object_set (config, DAPPLE_PROPERTY_COLORS, colors,
                DAPPLE_PROPERTY_ORIGIN_X, x, DAPPLE_PROPERTY_ORIGIN_Y, y, NULL);
}

/* An XCF gives 0.3 back as 0.30000001. Both dither alike. */
static gdouble
shorten (gdouble number)
{
  gchar   text[G_ASCII_DTOSTR_BUF_SIZE];
  gdouble shorter = g_ascii_strtod (
      g_ascii_formatd (text, sizeof text, "%.6g", number), NULL);

  return (gfloat) shorter == (gfloat) number ? shorter : number;
}

gboolean
dapple_effect_read (GimpDrawable *drawable, DappleSettings *settings)
{
  GimpDrawableFilter       *filter = dapple_stack_get_ours (drawable);
  GimpDrawableFilterConfig *config;
  g_autofree gchar         *colors = NULL;

  if (! filter)
    return FALSE;

  config = gimp_drawable_filter_get_config (filter);
  dapple_settings_clear (settings);
  dapple_settings_init_from_config (settings, (GimpProcedureConfig *) config);

  g_object_get (config, DAPPLE_PROPERTY_COLORS, &colors, NULL);
  if (g_str_equal (settings->palette, DAPPLE_CUSTOM_PALETTE))
    g_set_str (&settings->palette, colors ? colors : "");

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    if (setting->kind == DAPPLE_KIND_DOUBLE)
      dapple_argument_set_number (
          setting, settings,
          shorten (dapple_argument_get_number (setting, settings)));

  return TRUE;
}
