/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/steps/background.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

gboolean
dapple_background_init (DappleBackground     *background,
                        const DappleSettings *settings,
                        const DappleUsable   *usable,
                        GError              **error)
{
  g_autofree gchar *text = g_strstrip (g_strdup (settings->background));
  gint              index;

  *background =
      (DappleBackground) { .active = dapple_settings_have_background (settings),
                           .palette = &usable->palette };

  if (! background->active)
    return TRUE;

  if (! dapple_color_parse_hex (text, &background->color))
    return dapple_fail_at (error, "background", DAPPLE_ERROR_INVALID,
                           _("Set “background” to six hex digits, such as "
                             "ffffff, or leave it empty."));

  index = dapple_usable_find (usable, background->color);
  background->index = index >= 0 ? (guint16) index : DAPPLE_UNDECIDED;

  return TRUE;
}

/* In linear light, as GIMP lays one layer on another. */
static DapplePixel
blend (DappleVector above, guint16 alpha, DappleVector below)
{
  DappleVector mix = below + (above - below) * ((gfloat) alpha / DAPPLE_FULL);

  return (DapplePixel) { dapple_srgb_encode (mix[0]),
                         dapple_srgb_encode (mix[1]),
                         dapple_srgb_encode (mix[2]), DAPPLE_FULL };
}

void
dapple_background_fill (const DappleBackground *background, DapplePatch *patch)
{
  DappleVector below = dapple_color_to_linear (background->color);

  for (gsize i = 0; i < dapple_rect_get_area (patch->rect); i++)
    {
      DapplePixel *pixel = &patch->pixels[i];
      guint16     *index = &patch->indices[i];

      if (pixel->a == 0)
        {
          *pixel = dapple_color_to_pixel (background->color);
          *index = background->index;
        }
      else if (pixel->a < DAPPLE_FULL)
        {
          *pixel = blend (
              *index == DAPPLE_UNDECIDED ?
                  dapple_pixel_to_linear (*pixel) :
                  dapple_color_to_linear (background->palette->colors[*index]),
              pixel->a, below);
          *index = DAPPLE_UNDECIDED;
        }
    }
}
