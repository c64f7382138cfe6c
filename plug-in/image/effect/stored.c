/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/effect/stored.h"

#include "bundled/bundled.h"
#include "core/guide.h"
#include "core/palette.h"
#include "image/arguments.h"
#include "image/effect/stack.h"
#include "operation/names.h"
#include "render/buffer.h"

void
dapple_filter_store (GimpDrawableFilter    *filter,
                     const DappleSource    *source,
                     const DappleSettings  *settings,
                     const DappleResources *resources)
{
  GimpDrawableFilterConfig *config = gimp_drawable_filter_get_config (filter);
  const DappleBundled      *bundled = dapple_bundled_find (settings->palette);
  g_autofree gchar *colors = dapple_palette_to_hex (&resources->palette);
  g_autofree gchar *sources =
      dapple_palette_to_hex (&resources->source_palette);
  g_auto (DappleSettings)  stored = { 0 };
  g_auto (DappleOwnedView) parts = dapple_view_new_from_guide (
      source->guide, dapple_rect_from_gegl (&source->bounds));
  g_autofree gchar *guide = parts.data ? dapple_guide_to_text (&parts) :
                                         g_strdup ("");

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

  dapple_settings_write_to_config (&stored, (GimpProcedureConfig *) config);
  g_object_set (config, DAPPLE_PROPERTY_COLORS, colors, DAPPLE_PROPERTY_GUIDE,
                guide, DAPPLE_PROPERTY_ORIGIN_X,
                source->corner_x - source->bounds.x, DAPPLE_PROPERTY_ORIGIN_Y,
                source->corner_y - source->bounds.y, NULL);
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

/* What the operation works out from the palette, which GIMP's own dialog may
 * have changed.
 */
static void
follow_palette (DappleSettings *settings)
{
  const DappleBundled *bundled = dapple_bundled_find (settings->palette);
  DapplePalette        palette;
  DappleUsable         usable;
  DappleRamps          ramps;

  if (! dapple_palette_parse_hex (
          &palette, bundled ? bundled->colors : settings->palette, NULL) ||
      ! dapple_usable_init (&usable, &palette, settings->skip_colors, NULL))
    return;

  settings->mapping = dapple_mapping_resolve (settings->mapping,
                                              &usable.palette);

  if (! dapple_ramps_parse (&ramps, settings->ramps, &usable.palette, NULL) &&
      dapple_ramps_parse (&ramps, settings->ramps, NULL, NULL))
    {
      dapple_ramps_forget_steps (&ramps);
      g_free (settings->ramps);
      settings->ramps = dapple_ramps_to_text (&ramps);
    }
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

  follow_palette (settings);

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    if (setting->kind == DAPPLE_KIND_DOUBLE)
      dapple_argument_set_number (
          setting, settings,
          shorten (dapple_argument_get_number (setting, settings)));

  return TRUE;
}

void
dapple_filter_read_corner (GimpDrawableFilter *filter, DappleSource *source)
{
  GimpDrawableFilterConfig *config = gimp_drawable_filter_get_config (filter);
  g_autofree gchar         *anchor = NULL;

  g_object_get (config, "anchor", &anchor, NULL);
  if (g_strcmp0 (anchor, "layer") == 0)
    g_object_get (config, DAPPLE_PROPERTY_ORIGIN_X, &source->corner_x,
                  DAPPLE_PROPERTY_ORIGIN_Y, &source->corner_y, NULL);
}

GeglBuffer *
dapple_filter_read_guide (GimpDrawableFilter *filter)
{
  g_autofree gchar        *text = NULL;
  g_auto (DappleOwnedView) parts = { 0 };

  g_object_get (gimp_drawable_filter_get_config (filter), DAPPLE_PROPERTY_GUIDE,
                &text, NULL);

  return text && *text && dapple_guide_parse (&parts, text, NULL) ?
             dapple_buffer_new_from_guide (&parts) :
             NULL;
}
