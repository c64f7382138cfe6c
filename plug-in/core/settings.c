/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/settings.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

DappleMapping
dapple_mapping_upgrade (DappleMapping mapping)
{
  if (mapping == DAPPLE_MAPPING_AUTO_LEGACY)
    return DAPPLE_MAPPING_AUTO;

  return mapping == DAPPLE_MAPPING_COLOR_LEGACY ? DAPPLE_MAPPING_COLOR :
                                                  mapping;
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

void
dapple_settings_round (DappleSettings *settings)
{
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->kind == DAPPLE_KIND_DOUBLE)
      dapple_argument_set_number (
          row, settings, (gfloat) dapple_argument_get_number (row, settings));
}

gboolean
dapple_settings_check (const DappleSettings *settings, GError **error)
{
  if (! dapple_arguments_check (dapple_settings_table, settings, error))
    return FALSE;

  if ((gfloat) settings->black_point >= (gfloat) settings->white_point)
    return dapple_fail_at (error, "white-point", DAPPLE_ERROR_INVALID,
                           _("The black point is not below the white point. "
                             "Lower “black-point” or raise “white-point”."));

  return TRUE;
}

gboolean
dapple_settings_adjust_tones (const DappleSettings *settings)
{
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    if (row->flags & DAPPLE_ADJUSTS_TONE &&
        ! dapple_argument_is_default (row, settings))
      return TRUE;

  return FALSE;
}

gboolean
dapple_settings_have_background (const DappleSettings *settings)
{
  return settings->background[strspn (settings->background, " \t\r\n")] != '\0';
}

gboolean
dapple_settings_change_alpha (const DappleSettings *settings)
{
  return settings->alpha != DAPPLE_ALPHA_KEEP ||
         settings->outline == DAPPLE_OUTLINE_OUTSIDE ||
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

gboolean
dapple_setting_applies (const DappleArgument *setting,
                        const DappleSettings *settings,
                        DappleMapping         mapping)
{
  switch (setting->when)
    {
    case DAPPLE_WHEN_RAMP:
      return dapple_mapping_upgrade (mapping) != DAPPLE_MAPPING_COLOR &&
             mapping != DAPPLE_MAPPING_SPRITE;
    case DAPPLE_WHEN_COLOR:
      return mapping != DAPPLE_MAPPING_RAMP && mapping != DAPPLE_MAPPING_SPRITE;
    case DAPPLE_WHEN_SPRITE:
      return mapping == DAPPLE_MAPPING_SPRITE;
    case DAPPLE_WHEN_DITHERED:
      return settings->pattern != DAPPLE_PATTERN_NONE;
    case DAPPLE_WHEN_BAYER:
      return settings->pattern == DAPPLE_PATTERN_BAYER;
    case DAPPLE_WHEN_NOISE:
      return settings->pattern == DAPPLE_PATTERN_BLUE_NOISE ||
             settings->pattern == DAPPLE_PATTERN_WHITE_NOISE;
    case DAPPLE_WHEN_CUSTOM:
      return settings->pattern == DAPPLE_PATTERN_CUSTOM;
    case DAPPLE_WHEN_ALPHA_CUT:
      return settings->alpha == DAPPLE_ALPHA_THRESHOLD;
    case DAPPLE_WHEN_OUTLINED:
      return settings->outline != DAPPLE_OUTLINE_NONE;
    case DAPPLE_WHEN_CELLS:
      return settings->cell_width > 0 || settings->cell_height > 0;
    case DAPPLE_WHEN_ALWAYS:
      break;
    }

  return TRUE;
}
