/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/chooser.h"

#include "core/sprite/adjusted.h"
#include "core/sprite/inking.h"
#include "core/sprite/search.h"
#include "core/sprite/shade.h"
#include "core/sprite/solids.h"

/* The weight of a pair of pixels across a border, against that of one pixel. */
#define BORDER 0.2f

/* What such a pair pays on top if its colours differ, and get one paint. */
#define MERGED 3.3f

/* What a pixel pays for the main paint of a larger material of another hue. */
#define RIVAL 13

struct _DappleChooser
{
  const DappleRampsInput *input;
  DappleAdjustment        adjustment;
  DapplePaints           *paints;
  DappleProfile          *profiles;

  DappleRamps ramps; /* with their cuts before the adjustment */

  /* A bit for each material: those chosen for, and those as the artist asked.
   */
  guint32 chosen, asked;

  /* For each material: the colours that it must have, what does not depend on
   * its neighbours, and the entry that each of its levels has now, or -1.
   */
  DappleMusts       musts[DAPPLE_MAX_SPRITE_MATERIALS];
  DappleRampSearch *searches[DAPPLE_MAX_SPRITE_MATERIALS];
  gint16            drawn[DAPPLE_MAX_SPRITE_MATERIALS][DAPPLE_N_LEVELS];
};

static void
note_ramp (DappleChooser *chooser, gint number)
{
  const DappleSpriteMaterial *material = &chooser->ramps.materials[number];
  gfloat                      cuts[DAPPLE_MAX_STEPS - 1];
  gint                        level = 0;

  memset (chooser->drawn[number], -1, sizeof chooser->drawn[number]);
  if (material->n_steps > 0)
    dapple_sprite_material_get_cuts (material, cuts);

  for (gint step = 0; step < material->n_steps; step++)
    {
      gint entry = dapple_palette_find (chooser->input->palette,
                                        material->ramp[step]);

      while (level < DAPPLE_N_LEVELS &&
             (step + 1 == material->n_steps ||
              (gfloat) level * DAPPLE_LEVEL_SPAN < cuts[step]))
        chooser->drawn[number][level++] = (gint16) entry;
    }
}

/* A flat area that is in the palette already keeps its colour. */
static void
keep_palette_colors (DappleChooser *chooser, gint number)
{
  const DappleSpriteMaterial *material = &chooser->ramps.materials[number];

  for (gint i = 0; i < material->n_colors; i++)
    chooser->musts[number].entries[dapple_shade_get_level (
        dapple_color_to_shade (material->colors[i]))] =
        (guint16) (dapple_palette_find (chooser->input->palette,
                                        material->colors[i]) +
                   1);
}

DappleChooser *
dapple_chooser_new (const DappleRamps *ramps, const DappleRampsInput *input)
{
  DappleChooser         *chooser = g_new0 (DappleChooser, 1);
  g_auto (DappleSamples) samples = dapple_ramps_get_samples (ramps, input);

  chooser->input = input;
  chooser->ramps = *ramps;
  chooser->paints = dapple_paints_new (
      input->palette, ! dapple_palette_is_one_ramp (input->palette));
  dapple_ramps_get_adjustment (ramps, input, &chooser->adjustment);
  chooser->profiles = dapple_profiles_new (ramps, &samples,
                                           &chooser->adjustment);

  dapple_profiles_exaggerate (chooser->profiles, ramps->count);
  if (! chooser->paints->has_hues)
    dapple_profiles_fit_lightness (chooser->profiles, ramps->count,
                                   chooser->paints);

  for (gint i = 0; i < ramps->count; i++)
    {
      DappleSpriteMaterial *material = &chooser->ramps.materials[i];

      dapple_sprite_material_undo_tones (material, &chooser->adjustment);
      note_ramp (chooser, i);

      if (material->has_guide &&
          dapple_palette_find (input->palette, material->guide) >= 0)
        dapple_chooser_recolor (chooser, i, material->guide);
      else if (material->n_steps == 0 &&
               ! dapple_settings_use (input->settings, DAPPLE_ADJUSTS_TONE))
        keep_palette_colors (chooser, i);
    }

  return chooser;
}

void
dapple_chooser_free (DappleChooser *chooser)
{
  for (gint i = 0; i < chooser->ramps.count; i++)
    g_free (chooser->searches[i]);

  dapple_profiles_free (chooser->profiles, chooser->ramps.count);
  g_free (chooser->paints);
  g_free (chooser);
}

void
dapple_chooser_recolor (DappleChooser *chooser, gint number, DappleColor color)
{
  DappleProfile *profile = &chooser->profiles[number];

  dapple_profile_recolor (profile, color);
  chooser->asked |= 1u << number;
  chooser->musts[number] = (DappleMusts) { 0 };
  chooser->musts[number].entries[profile->middle] =
      (guint16) (dapple_palette_find (chooser->input->palette, color) + 1);
  g_clear_pointer (&chooser->searches[number], g_free);
}

/* What each paint costs at each level, beside the other materials as they are
 * drawn now.
 */
static void
find_border_costs (const DappleChooser *chooser,
                   gint                 number,
                   gfloat (*restrict costs)[DAPPLE_MAX_PAINTS])
{
  const DappleRampSearch *search = chooser->searches[number];
  const DappleProfile    *profile = &chooser->profiles[number];
  const DappleBorder     *border =
      (const DappleBorder *) (gpointer) profile->borders->data;
  gfloat color_weight = (gfloat) chooser->paints->has_hues;

  /* With no hues, only a step in lightness keeps two materials apart. */
  gfloat weight = chooser->paints->has_hues ? BORDER : 2.9f * BORDER;

  for (guint n = 0; n < profile->borders->len;)
    {
      DappleBorder first = border[n];
      gint         entry = chooser->drawn[first.other][first.other_level];
      DappleVector sum = { 0 }, source, drawn;
      gfloat       merged;

      for (; n < profile->borders->len && border[n].level == first.level &&
             border[n].other == first.other &&
             chooser->drawn[first.other][border[n].other_level] == entry;
           n++)
        sum +=
            (chooser->profiles[first.other].tints[border[n].other_level].lab +
             (DappleVector) { 0, 0, 0, 1 }) *
            border[n].weight;

      if (entry < 0)
        continue;

      source = sum / sum[3] - profile->tints[first.level].lab;
      drawn = chooser->paints->tints[entry].lab;

      merged = MERGED *
               CLAMP ((sqrtf (dapple_vector_dot (
                           source, source * (DappleVector) { 1, 4, 4, 0 })) -
                       6) /
                          8,
                      0, 1);

#pragma GCC unroll 1
      for (gint i = 0; i < DAPPLE_MAX_PAINTS; i++)
        {
          DappleVector step = { drawn[0] - search->labs[0][i],
                                drawn[1] - search->labs[1][i],
                                drawn[2] - search->labs[2][i] };

          costs[first.level][i] +=
              sum[3] *
              (weight * dapple_cost_of_step (source, step, color_weight) +
               (step[0] == 0 ? merged : 0));
        }
    }
}

/* A strawberry does not get the colour of its cake, though they do not touch.
 */
static void
add_rival_costs (const DappleChooser *chooser,
                 gint                 number,
                 gfloat (*restrict costs)[DAPPLE_MAX_PAINTS])
{
  const DappleRampSearch *search = chooser->searches[number];
  const DappleProfile    *profile = &chooser->profiles[number];
  const DappleTint       *own = &profile->tints[profile->middle];

  for (gint other = 0; other < chooser->ramps.count; other++)
    {
      const DappleProfile *rival = &chooser->profiles[other];
      const DappleTint    *taken = &rival->tints[rival->middle];
      gint                 entry = chooser->drawn[other][rival->middle];
      gfloat turn = fabsf (remainderf (own->hue - taken->hue, 360));
      gfloat cost = RIVAL * CLAMP (rival->total / profile->total - 0.7f, 0, 1) *
                    CLAMP (MIN (own->chroma, taken->chroma) / 5 - 1, 0, 1) *
                    CLAMP (turn / 10 - 1, 0, 1);

      for (gint i = 0; entry >= 0 && i < search->n_paints; i++)
        if (search->labs[0][i] == chooser->paints->tints[entry].lab[0])
          for (gint level = search->first; level < search->end; level++)
            costs[level][i] += cost * profile->weights[level];
    }
}

void
dapple_chooser_choose (DappleChooser *chooser,
                       gint           number,
                       const gfloat  *dislikes)
{
  DappleSpriteMaterial *material = &chooser->ramps.materials[number];
  DappleLevelCosts      costs = { 0 };

  if (dislikes)
    {
      chooser->asked |= 1u << number;
      g_clear_pointer (&chooser->searches[number], g_free);
    }

  if (! chooser->searches[number])
    chooser->searches[number] =
        dapple_search_new (&chooser->profiles[number], chooser->paints,
                           &chooser->musts[number], dislikes);

  find_border_costs (chooser, number, costs);
  if (chooser->paints->has_hues)
    add_rival_costs (chooser, number, costs);

  dapple_sprite_material_forget_steps (material);
  dapple_search_run (chooser->searches[number], costs, material);
  note_ramp (chooser, number);
  chooser->chosen |= 1u << number;
}

void
dapple_chooser_apply (const DappleChooser *chooser, DappleRamps *ramps)
{
  const DappleRampsInput *input = chooser->input;
  DappleRamps             inked = chooser->ramps;

  dapple_ramps_ink (&inked, chooser->chosen & ~chooser->asked,
                    chooser->profiles, input->palette, input->settings);

  for (gint i = 0; i < ramps->count; i++)
    if (chooser->chosen >> i & 1)
      {
        DappleSpriteMaterial *material = &ramps->materials[i];

        *material = inked.materials[i];
        material->keeps_drawn = TRUE;
        if (chooser->asked >> i & 1 && input->settings->lines > 0 &&
            ! material->is_solid)
          dapple_sprite_material_choose_lines (material, input->palette);

        dapple_sprite_material_redo_tones (material, &chooser->adjustment);
      }
}

/* Each ramp is chosen beside those before it, and then again beside all. */
void
dapple_ramps_choose_missing (DappleRamps *ramps, const DappleRampsInput *input)
{
  g_autoptr (DappleChooser) chooser = NULL;
  gint                      missing[DAPPLE_MAX_SPRITE_MATERIALS];
  gint                      n_missing = 0;

  dapple_ramps_choose_solids (ramps, input);

  for (gint i = 0; i < ramps->count; i++)
    if (ramps->materials[i].n_steps == 0)
      missing[n_missing++] = i;

  if (n_missing == 0)
    return;

  chooser = dapple_chooser_new (ramps, input);
  for (gint i = 0; i < 2 * n_missing - 1; i++)
    dapple_chooser_choose (chooser, missing[i % n_missing], NULL);

  dapple_chooser_apply (chooser, ramps);
}
