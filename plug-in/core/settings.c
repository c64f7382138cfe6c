/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/settings.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* Up to this many colours, `auto` by the palette alone is `ramp`. */
#define MAX_AUTO_RAMP 4

DappleMapping
dapple_mapping_resolve (DappleMapping mapping, const DapplePalette *palette)
{
  if (mapping != DAPPLE_MAPPING_AUTO)
    return mapping;

  return dapple_palette_list_distinct (palette, NULL) <= MAX_AUTO_RAMP ?
             DAPPLE_MAPPING_RAMP :
             DAPPLE_MAPPING_COLOR;
}

DappleMapping
dapple_mapping_migrate (const gchar *name, const DapplePalette *palette)
{
  if (g_str_equal (name, "auto-legacy") && palette)
    return dapple_mapping_resolve (DAPPLE_MAPPING_AUTO, palette);

  return g_str_equal (name, "color-legacy") ? DAPPLE_MAPPING_COLOR :
                                              DAPPLE_MAPPING_AUTO;
}

void
dapple_settings_init (DappleSettings *settings)
{
  dapple_arguments_init (dapple_settings_table, settings);
}

void
dapple_settings_init_copy (DappleSettings       *settings,
                           const DappleSettings *other)
{
  *settings = *other;
  dapple_arguments_unshare (dapple_settings_table, settings);
}

void
dapple_settings_clear (DappleSettings *settings)
{
  dapple_arguments_clear (dapple_settings_table, settings);
}

gboolean
dapple_settings_check (const DappleSettings *settings, GError **error)
{
  DappleColor key;

  if (! dapple_arguments_check (dapple_settings_table, settings, error))
    return FALSE;

  if ((gfloat) settings->black_point >= (gfloat) settings->white_point)
    return dapple_fail_at (error, "white-point", DAPPLE_ERROR_INVALID,
                           _("The black point is not below the white point. "
                             "Lower “black-point” or raise “white-point”."));

  if (! dapple_text_is_blank (settings->key_color) &&
      ! dapple_settings_get_key (settings, &key))
    return dapple_fail_at (
        error, "key-color", DAPPLE_ERROR_INVALID,
        _("Set “key-color” to six hex digits, such as ff00ff, or leave it empty."));

  return TRUE;
}

gboolean
dapple_settings_use (const DappleSettings *settings, DappleArgumentFlags flags)
{
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & flags && ! dapple_argument_is_default (row, settings))
      return TRUE;

  return FALSE;
}

void
dapple_settings_reset (DappleSettings *settings, DappleArgumentFlags flags)
{
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & flags)
      dapple_argument_reset (row, settings);
}

gboolean
dapple_settings_have_background (const DappleSettings *settings)
{
  return ! dapple_text_is_blank (settings->background);
}

gboolean
dapple_settings_get_key (const DappleSettings *settings, DappleColor *key)
{
  g_autofree gchar *text = NULL;

  if (dapple_text_is_blank (settings->key_color))
    return FALSE;

  text = g_strstrip (g_strdup (settings->key_color));

  return dapple_color_parse_hex (text, key);
}

gboolean
dapple_settings_change_alpha (const DappleSettings *settings)
{
  return settings->alpha != DAPPLE_ALPHA_KEEP ||
         settings->outline == DAPPLE_OUTLINE_OUTSIDE ||
         ! dapple_text_is_blank (settings->key_color) ||
         dapple_settings_have_background (settings);
}

DappleAlpha
dapple_settings_get_hard_alpha (const DappleSettings *settings)
{
  return settings->alpha == DAPPLE_ALPHA_KEEP &&
                 ! dapple_settings_have_background (settings) ?
             DAPPLE_ALPHA_THRESHOLD :
             settings->alpha;
}

const DappleArgument *
dapple_setting_find (const gchar *name)
{
  return dapple_arguments_find (dapple_settings_table, name);
}
