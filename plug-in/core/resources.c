/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/resources.h"

#include "core/error.h"

static gboolean
parse_palette (const gchar *text, DapplePalette *palette, GError **error)
{
  return dapple_palette_parse_hex (palette, text, error);
}

const DappleFinders dapple_typed_finders = { parse_palette,
                                             dapple_matrix_parse };

static gboolean
update_palette (DapplePalette       *palette,
                gchar              **found,
                const gchar         *text,
                const DappleFinders *finders,
                GError             **error)
{
  DapplePalette colors = { 0 };

  if (g_strcmp0 (text, *found) == 0)
    return TRUE;

  if (! finders->palette (text, &colors, error))
    return FALSE;

  *palette = colors;
  g_set_str (found, text);

  return TRUE;
}

static gboolean
update_pattern (DappleResources     *resources,
                const gchar         *text,
                const DappleFinders *finders,
                GError             **error)
{
  DappleMatrix *matrix;

  if (g_strcmp0 (text, resources->pattern_text) == 0)
    return TRUE;

  if (! (matrix = finders->pattern (text, error)))
    return FALSE;

  g_free (resources->custom_pattern);
  resources->custom_pattern = matrix;
  g_set_str (&resources->pattern_text, text);

  return TRUE;
}

gboolean
dapple_resources_update (DappleResources      *resources,
                         const DappleSettings *settings,
                         const DappleFinders  *finders,
                         GError              **error)
{
  if (! update_palette (&resources->palette, &resources->palette_text,
                        settings->palette, finders, error))
    return dapple_blame (error, "palette");

  if (! *settings->source_palette)
    {
      resources->source_palette.n_colors = 0;
      g_clear_pointer (&resources->source_text, g_free);
    }
  else if (! update_palette (&resources->source_palette,
                             &resources->source_text, settings->source_palette,
                             finders, error))
    {
      return dapple_blame (error, "source-palette");
    }

  return settings->pattern != DAPPLE_PATTERN_CUSTOM ||
         update_pattern (resources, settings->custom_pattern, finders, error) ||
         dapple_blame (error, "custom-pattern");
}

void
dapple_resources_outdate (DappleResources *resources)
{
  g_clear_pointer (&resources->palette_text, g_free);
  g_clear_pointer (&resources->source_text, g_free);
  g_clear_pointer (&resources->pattern_text, g_free);
}

void
dapple_resources_clear (DappleResources *resources)
{
  dapple_resources_outdate (resources);
  g_clear_pointer (&resources->custom_pattern, g_free);
}
