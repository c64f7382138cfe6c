/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/solids.h"

#include "core/sprite/adjusted.h"
#include "core/sprite/assignment.h"
#include "core/sprite/matcher.h"

/* Colours that are nearer than this are steps of a gradient. */
#define GRADIENT 2.5f

/* Up to so many colours are few in a picture of any size. */
#define FEW_COLORS 16

/* A colour whose tint is further than this from a material starts another. */
#define SAME_TINT 6.0f

/* The text's cuts must be able to part two colours of a material. */
#define LEAST_RISE 0.25f

gboolean
dapple_tally_is_pixel_art (const DappleColorTally *tally,
                           const DappleRampsInput *input)
{
  const DappleColor *colors;
  gint               count = dapple_tally_get_colors (tally, &colors);
  DappleVector       shades[DAPPLE_MAX_TALLIED];
  guint64            n_pixels = 0, n_contacts = 0, n_smooth = 0;
  gint               n_scattered = 0;
  gboolean           is_in_palette = TRUE;

  for (gint i = 0; i < count; i++)
    {
      shades[i] = dapple_color_to_shade (colors[i]);
      n_pixels += dapple_tally_count_pixels (tally, i);
      n_scattered += dapple_tally_is_scattered (tally, i);
      is_in_palette = is_in_palette &&
                      dapple_palette_find (input->palette, colors[i]) >= 0;

      for (gint j = 0; j < i; j++)
        {
          guint32 contacts = dapple_tally_count_contacts (tally, i, j);

          n_contacts += contacts;
          if (dapple_vector_distance2 (shades[i], shades[j]) <
              GRADIENT * GRADIENT)
            n_smooth += contacts;
        }
    }

  if (is_in_palette)
    return TRUE;

  /* `spread` asks for dots, and two colours need lines to keep more apart. */
  if (input->settings->spread > 0 ||
      (input->settings->lines > 0 && count > 2 &&
       dapple_palette_list_distinct (input->palette, NULL) == 2))
    return FALSE;

  /* A program's anti-aliasing scatters many colours along the edges. */
  return n_smooth * 4 <= n_contacts &&
         (count <= FEW_COLORS || ((guint64) count * count <= 4 * n_pixels &&
                                  n_scattered * 3 <= count * 2));
}

static gboolean
has_material (DappleColor          color,
              const DappleRamps   *ramps,
              const DappleMatcher *matcher)
{
  for (gint i = 0; i < matcher->count; i++)
    {
      const DappleSpriteMaterial *material = &ramps->materials[i];

      for (gint n = 0; material->is_solid && n < material->n_colors; n++)
        if (dapple_color_pack (material->colors[n]) ==
            dapple_color_pack (color))
          return TRUE;

      if (! material->is_solid && ! material->has_guide &&
          dapple_matcher_resembles (matcher, dapple_color_to_shade (color), i))
        return TRUE;
    }

  return FALSE;
}

static gint
compare_colors (gconstpointer one, gconstpointer other)
{
  DappleColor a = *(const DappleColor *) one, b = *(const DappleColor *) other;
  gfloat rise = dapple_color_to_shade (b)[0] - dapple_color_to_shade (a)[0];

  return (rise != 0 ? rise > 0 :
                      dapple_color_pack (a) < dapple_color_pack (b)) ?
             -1 :
             1;
}

/* Puts @color at the light end of the material from @first on that leads up to
 * it best.
 */
static void
add_color (DappleRamps *ramps, gint first, DappleColor color)
{
  DappleVector          shade = dapple_color_to_shade (color);
  gfloat                least = ramps->count < DAPPLE_MAX_SPRITE_MATERIALS ?
                                    SAME_TINT * SAME_TINT :
                                    G_MAXFLOAT;
  DappleSpriteMaterial *best = NULL;

  for (gint i = first; i < ramps->count; i++)
    {
      DappleSpriteMaterial *material = &ramps->materials[i];
      DappleVector          step =
          (shade -
           dapple_color_to_shade (material->colors[material->n_colors - 1])) *
          (DappleVector) { 0.125f, 1, 1, 0 };

      if (material->n_colors < DAPPLE_MAX_MATERIAL_COLORS &&
          step[0] * 8 > LEAST_RISE && dapple_vector_dot (step, step) < least)
        {
          least = dapple_vector_dot (step, step);
          best = material;
        }
    }

  if (best)
    best->colors[best->n_colors++] = color;
  else if (ramps->count < DAPPLE_MAX_SPRITE_MATERIALS)
    ramps->materials[ramps->count++] =
        (DappleSpriteMaterial) { .n_colors = 1,
                                 .colors = { color },
                                 .strength = DAPPLE_COMMON_STRENGTH,
                                 .is_solid = TRUE };
}

void
dapple_ramps_add_solids (DappleRamps *ramps, const DappleColorTally *tally)
{
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);
  const DappleColor        *colors;
  gint                      count = dapple_tally_get_colors (tally, &colors);
  DappleColor               others[DAPPLE_MAX_TALLIED];
  gint                      n_others = 0;

  for (gint i = 0; i < count; i++)
    if (! has_material (colors[i], ramps, matcher))
      others[n_others++] = colors[i];

  qsort (others, n_others, sizeof *others, compare_colors);
  for (gint i = 0; i < n_others; i++)
    add_color (ramps, matcher->count, others[i]);
}

/* The entry that a material with a ramp gives to @color. */
static gint
get_entry (const DappleSpriteMaterial *material,
           DappleColor                 color,
           const DapplePalette        *palette)
{
  gfloat cuts[DAPPLE_MAX_STEPS - 1];
  gint   step = 0;

  dapple_sprite_material_get_cuts (material, cuts);
  while (step + 1 < material->n_steps &&
         cuts[step] <= dapple_color_to_shade (color)[0])
    step++;

  return dapple_palette_find (palette, material->ramp[step]);
}

void
dapple_ramps_choose_solids (DappleRamps *ramps, const DappleRampsInput *input)
{
  DappleArtColor
      colors[DAPPLE_MAX_SPRITE_MATERIALS * DAPPLE_MAX_MATERIAL_COLORS];
  g_auto (DappleSamples) samples = { 0 };
  DappleAdjustment       adjustment;
  gboolean               is_missing = FALSE;
  gint                   count = 0;

  for (gint i = 0; i < ramps->count; i++)
    is_missing |= ramps->materials[i].is_solid &&
                  ramps->materials[i].n_steps == 0;

  if (! is_missing)
    return;

  dapple_ramps_get_adjustment (ramps, input, &adjustment);
  samples = dapple_sampler_get_samples (input->sampler);

  for (const DappleSpriteMaterial *material = ramps->materials;
       material < ramps->materials + ramps->count; material++)
    for (gint n = 0; material->is_solid && n < material->n_colors; n++)
      {
        DappleColor color = dapple_color_adjust (material->colors[n],
                                                 &adjustment);

        colors[count++] = (DappleArtColor) {
          .color = color,
          .number = samples.tally ?
                        dapple_tally_find (samples.tally, material->colors[n]) :
                        -1,
          .entry = material->n_steps > 0 ?
                       get_entry (material, color, input->palette) :
                       -1,
        };
      }

  dapple_assign_colors (colors, count, samples.tally, input->palette,
                        adjustment.active);

  for (gint i = 0, next = 0; i < ramps->count; i++)
    {
      DappleSpriteMaterial *material = &ramps->materials[i];

      if (material->is_solid && material->n_steps == 0)
        {
          for (; material->n_steps < material->n_colors; material->n_steps++)
            material->ramp[material->n_steps] =
                input->palette->colors[colors[next + material->n_steps].entry];

          material->keeps_drawn = TRUE;
          dapple_sprite_material_redo_tones (material, &adjustment);
        }

      next += material->is_solid ? material->n_colors : 0;
    }
}
