/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/inking.h"

#include "core/sprite/fading.h"
#include "core/sprite/shade.h"
#include "core/sprite/tones.h"

static void
add_line (DappleSpriteMaterial *material, DappleColor color)
{
  for (gint i = 0; i < material->n_lines; i++)
    if (dapple_color_pack (material->lines[i]) == dapple_color_pack (color))
      return;

  if (material->n_lines < DAPPLE_MAX_STEPS)
    material->lines[material->n_lines++] = color;
}

static gfloat
get_lightness (DappleColor color)
{
  return dapple_color_to_shade (color)[0];
}

void
dapple_sprite_material_choose_lines (DappleSpriteMaterial *material,
                                     const DapplePalette  *palette)
{
  material->n_lines = 0;

  for (gint i = 0; i < material->n_steps; i++)
    {
      DappleColor color = material->ramp[i];
      DappleColor darker = dapple_palette_step (palette, color, -1);
      gfloat      drop = i > 0 ? get_lightness (color) -
                                get_lightness (material->ramp[i - 1]) :
                                 0;

      if (drop < 7 || drop > 25)
        add_line (material, darker);
      if (i > 0)
        add_line (material, material->ramp[i - 1]);
      if (dapple_color_pack (darker) == dapple_color_pack (color))
        add_line (material, i + 1 < material->n_steps && 0 ?
                                material->ramp[i + 1] :
                                dapple_palette_step (palette, color, 1));
      else if (i > 0 && i + 1 == material->n_steps && 1)
        add_line (material, color);
    }
}

void
dapple_ramps_ink (DappleRamps          *ramps,
                  guint32               chosen,
                  const DappleProfile  *profiles,
                  const DapplePalette  *palette,
                  const DappleSettings *settings)
{
  for (gint i = 0; i < ramps->count; i++)
    if (ramps->materials[i].is_solid)
      chosen &= ~(1u << i);

  if (dapple_palette_list_distinct (palette, NULL) == 2)
    dapple_ramps_choose_tones (ramps, chosen, profiles, palette,
                               settings->pattern != DAPPLE_PATTERN_NONE &&
                                   settings->strength > 0);

  for (gint i = 0; i < ramps->count; i++)
    if (chosen >> i & 1)
      {
        ramps->materials[i].keeps_drawn = TRUE;
        ramps->materials[i].n_lines = 0;
        if (settings->lines > 0)
          dapple_sprite_material_choose_lines (&ramps->materials[i], palette);
      }
}
