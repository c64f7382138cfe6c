/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "shader/refusals.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/pattern/diffusion.h"

gboolean
dapple_shader_check_settings (const DappleSettings *settings,
                              gboolean              has_machine,
                              GError              **error)
{
  const struct
  {
    gboolean     is_asked;
    const gchar *text;
  } limits[] = {
    { dapple_diffusion_kernel_find (settings->pattern) != NULL,
      N_("A shader cannot diffuse error, since it works out each pixel alone. “pattern” “blue-noise” looks most like it.") },
    { settings->mapping == DAPPLE_MAPPING_SPRITE,
      N_("A shader cannot use “mapping” “sprite”, which studies the whole figure. Take “color” or “ramp”, and draw the sprites with a batch beforehand.") },
    { has_machine,
      N_("A shader cannot keep to the tiles of a “machine”. Set it to “none”, and take a palette of its colours.") },
    { settings->outline != DAPPLE_OUTLINE_NONE,
      N_("A shader cannot draw an “outline”. Set it to “none”, and outline the sprites with a batch beforehand.") },
    { settings->pairs,
      N_("A shader cannot draw gradients in “pairs”. Switch that off.") },
    { settings->sharpen > 0,
      N_("A shader cannot “sharpen”. Set it to 0, and try “contrast”.") },
    { dapple_settings_have_background (settings),
      N_("A shader cannot add a “background”. Leave it empty, and clear the screen to that colour.") },
    { ! dapple_text_is_blank (settings->key_color),
      N_("A shader cannot remove a “key-color”. Leave it empty, and make that colour transparent with a batch beforehand.") },
    { settings->anchor == DAPPLE_ANCHOR_CONTENT,
      N_("A shader cannot find the content for its “anchor”. Take “layer”, and move the dots with the shader’s “scroll”.") },
  };
  g_autoptr (GString) lines = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    if (limits[i].is_asked)
      g_string_append_printf (lines, "%s\n", _(limits[i].text));

  return lines->len == 0 || dapple_fail (error, DAPPLE_ERROR_INVALID, "%s",
                                         g_strchomp (lines->str));
}
