/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/fog.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

gboolean
dapple_fog_init (DappleFog                *fog,
                 const DappleSceneOptions *options,
                 const DapplePalette      *palette,
                 GError                  **error)
{
  g_autofree gchar *name = g_strstrip (
      g_ascii_strdown (options->fog_color ? options->fog_color : "", -1));
  DappleColor dark, light;

  dapple_palette_find_ends (palette, &dark, &light);
  *fog = (DappleFog) { options->fog_start, options->fog_end,
                       options->fog_background, dark, FALSE };

  if (g_str_equal (name, "light"))
    fog->color = light;
  else if (*name && ! g_str_equal (name, "dark") &&
           ! dapple_color_parse_hex (name, &fog->color))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“fog-color” cannot be “%s”. Write dark, light, or "
                          "six hex digits."),
                        options->fog_color);

  fog->is_light = 2 * dapple_color_get_luma (fog->color) >
                  dapple_color_get_luma (dark) + dapple_color_get_luma (light);

  return TRUE;
}

static gdouble
get_density (const DappleFog *fog, const DappleHit *hit)
{
  if (hit->is_background)
    return fog->covers_background;
  if (hit->distance >= fog->end)
    return 1;
  if (hit->distance <= fog->start)
    return 0;

  return (hit->distance - fog->start) / (fog->end - fog->start);
}

/* Low thresholds are the first to turn light. Light fog takes those and dark
 * fog the others, so fog and shading make one pattern between them, not two
 * that clash.
 */
gboolean
dapple_fog_covers (const DappleFog *fog,
                   const DappleHit *hit,
                   guint16         *threshold)
{
  gdouble  density = get_density (fog, hit);
  gdouble  cut = DAPPLE_THRESHOLD_ONE * (fog->is_light ? density : 1 - density);
  gboolean is_low = *threshold < cut;
  gdouble  stretched = DAPPLE_THRESHOLD_ONE *
                      (is_low ?
                           *threshold / cut :
                           (*threshold - cut) / (DAPPLE_THRESHOLD_ONE - cut));

  *threshold = (guint16) CLAMP (stretched, 1, DAPPLE_THRESHOLD_ONE - 1);

  return is_low == fog->is_light;
}
