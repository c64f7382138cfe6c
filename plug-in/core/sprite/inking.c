/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/inking.h"

#include "core/sprite/fading.h"
#include "core/sprite/shade.h"
#include "core/sprite/steps.h"
#include "core/sprite/tones.h"

/* Two steps that are further apart get a line between them, if there is a
 * colour.
 */
#define STEEP 25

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
  DappleColor first = material->ramp[0],
              last = material->ramp[material->n_steps - 1];

  material->n_lines = 0;

  for (gint i = 0; i < material->n_steps; i++)
    {
      DappleColor color = material->ramp[i];
      gfloat      drop = i > 0 ? get_lightness (color) -
                                get_lightness (material->ramp[i - 1]) :
                                 0;

      if (i == 0 || drop > STEEP)
        add_line (material, dapple_palette_step (palette, color, -1));
      if (material->n_steps > 1)
        add_line (material, color);
    }

  /* Inside black, only a lighter line can show. */
  if (get_lightness (first) - get_lightness (material->lines[0]) <=
          DAPPLE_VISIBLE &&
      get_lightness (last) - get_lightness (first) <= DAPPLE_VISIBLE)
    add_line (material, dapple_palette_step (palette, first, 1));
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
