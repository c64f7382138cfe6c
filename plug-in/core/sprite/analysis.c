/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/analysis.h"

#include "core/sprite/matcher.h"
#include "core/sprite/materials.h"
#include "core/sprite/solids.h"

/* Less of a picture than this makes no material of its own. */
#define LEAST_SHARE 0.004f

/* But one pixel does, if it is this far from every material. */
#define ACCENT 13.0f

static gboolean
is_listed (const DappleBin *bin)
{
  return bin->misfit < DAPPLE_RESEMBLANCE * DAPPLE_RESEMBLANCE;
}

/* How far the picture is from the materials, and they from the picture. */
static gfloat
measure_misfit (const DappleRamps *ramps, const DappleRampsInput *input)
{
  g_auto (DappleSamples) samples = dapple_ramps_get_samples (ramps, input);
  gfloat                 of_bins = 0, of_colors = 0, n_colors = 0;

  for (gint i = 1; i < samples.n_bins; i++)
    of_bins += samples.bins[i].trust *
               MIN (sqrtf (samples.bins[i].misfit), DAPPLE_RESEMBLANCE);

  for (gint number = 0; number < ramps->count; number++)
    for (gint n = 0; n < ramps->materials[number].n_colors; n++, n_colors++)
      {
        DappleVector shade =
            dapple_color_to_shade (ramps->materials[number].colors[n]);
        gfloat least = 30 * 30;

        for (gint i = 1; i < samples.n_bins; i++)
          if (samples.bins[i].trust >= 1)
            least = MIN (
                least, dapple_vector_distance2 (shade, samples.bins[i].shade));

        of_colors += sqrtf (least);
      }

  return of_bins / MAX (samples.trust, 1) / 2 + of_colors / n_colors;
}

/* A text that does not say may name its colours before the tone adjustments or
 * after them. Only the picture can tell.
 */
static void
settle_tones (DappleRamps *ramps, const DappleRampsInput *input)
{
  gfloat after;

  if (ramps->count == 0 ||
      (input->sampler &&
       ! dapple_settings_use (input->settings, DAPPLE_ADJUSTS_TONE)))
    ramps->matches_original = TRUE;

  if (ramps->matches_original || ! input->sampler)
    return;

  after = measure_misfit (ramps, input);
  ramps->matches_original = TRUE;
  ramps->matches_original = measure_misfit (ramps, input) < after;
}

/* The least colour of the guide that has no material, as a word, or 0. */
static guint32
find_new_guide (const DappleRamps *ramps, const DappleSamples *samples)
{
  guint32 least = 0;

  for (gint i = 1; i < samples->n_bins; i++)
    {
      const DappleBin *bin = &samples->bins[i];

      if (bin->guide && bin->trust > 0 && (! least || bin->guide < least) &&
          dapple_ramps_find_guided (ramps, bin->guide) < 0)
        least = bin->guide;
    }

  return least;
}

static void
add_guided_materials (DappleRamps *ramps, const DappleSamples *samples)
{
  guint32 guide;

  while (ramps->count < DAPPLE_MAX_SPRITE_MATERIALS &&
         (guide = find_new_guide (ramps, samples)))
    {
      DappleSpriteMaterial *material = &ramps->materials[ramps->count++];
      g_autoptr (GPtrArray) beneath = g_ptr_array_new ();

      for (gint i = 1; i < samples->n_bins; i++)
        if (samples->bins[i].guide == guide)
          g_ptr_array_add (beneath, &samples->bins[i]);

      *material = (DappleSpriteMaterial) {
        .strength = DAPPLE_COMMON_STRENGTH,
        .has_guide = TRUE,
        .guide = { (guint8) guide, (guint8) (guide >> 8),
                   (guint8) (guide >> 16) }
      };
      dapple_sprite_material_fit (material, beneath);
    }
}

/* A pixel that was pencilled in a palette colour needs no material. */
static gboolean
is_pencilled (const DappleBin        *bin,
              const DappleRamps      *ramps,
              const DappleRampsInput *input)
{
  return bin->is_pure && ramps->count > 0 &&
         ramps->materials[bin->material].keeps_drawn &&
         ! dapple_settings_use (input->settings, DAPPLE_ADJUSTS_TONE) &&
         dapple_palette_find (input->palette,
                              dapple_levels_to_color (bin->color)) >= 0;
}

/* It stops only where a second call would stop at once. */
static void
add_materials (DappleRamps            *ramps,
               DappleSamples          *samples,
               const DappleRampsInput *input)
{
  while (ramps->count < DAPPLE_MAX_SPRITE_MATERIALS)
    {
      g_autoptr (GPtrArray) others = g_ptr_array_new ();
      g_autoptr (GPtrArray) accents = g_ptr_array_new ();
      gfloat                trust = 0;

      dapple_samples_match (samples, ramps);

      for (gint i = 1; i < samples->n_bins; i++)
        {
          DappleBin *bin = &samples->bins[i];

          if (bin->trust == 0 || is_listed (bin) ||
              is_pencilled (bin, ramps, input))
            continue;

          trust += bin->trust;
          g_ptr_array_add (others, bin);

          /* A glint or a gem: however small, it is like nothing else. */
          if (bin->is_firm && bin->misfit > ACCENT * ACCENT)
            g_ptr_array_add (accents, bin);
        }

      if (trust > samples->trust * LEAST_SHARE)
        dapple_ramps_add_materials (ramps, samples, others);
      else if (accents->len > 0 && ramps->count < DAPPLE_USUAL_MAX_MATERIALS)
        dapple_ramps_add_materials (ramps, samples, accents);
      else
        return;
    }
}

/* Painting one part must not recolour the others. So they first get the ramps
 * that they would have with no guide, and those that it hides are dropped.
 */
static void
analyse_beneath_guide (DappleRamps            *ramps,
                       DappleSamples          *samples,
                       const DappleRampsInput *input)
{
  DappleRamps guided = *ramps;
  gfloat      shown[DAPPLE_MAX_SPRITE_MATERIALS] = { 0 };

  add_guided_materials (&guided, samples);
  if (guided.count == 0)
    return;

  add_materials (ramps, samples, input);
  dapple_ramps_choose_missing (ramps, input);
  dapple_samples_match (samples, ramps);

  for (gint i = 1; i < samples->n_bins; i++)
    if (! samples->bins[i].guide)
      shown[samples->bins[i].material] += samples->bins[i].trust;

  for (gint i = 0; i < ramps->count; i++)
    if (shown[i] > 0 && guided.count < DAPPLE_MAX_SPRITE_MATERIALS)
      guided.materials[guided.count++] = ramps->materials[i];

  *ramps = guided;
}

void
dapple_ramps_complete (DappleRamps *ramps, const DappleRampsInput *input)
{
  g_auto (DappleSamples) samples = { 0 };
  gboolean               is_art;

  ramps->seams_follow_figure |= ramps->count == 0;
  settle_tones (ramps, input);
  samples = dapple_ramps_get_samples (ramps, input);
  is_art = samples.tally && dapple_tally_is_pixel_art (samples.tally, input);

  if (ramps->count == 0 && input->sampler && ! is_art)
    analyse_beneath_guide (ramps, &samples, input);
  add_guided_materials (ramps, &samples);

  if (is_art)
    dapple_ramps_add_solids (ramps, samples.tally);
  else if (input->sampler)
    add_materials (ramps, &samples, input);

  /* An empty layer gets plain greys, for whatever is painted on it later. */
  if (ramps->count == 0)
    ramps->materials[ramps->count++] = (DappleSpriteMaterial) {
      .n_colors = 3,
      .colors = { { 0, 0, 0 }, { 128, 128, 128 }, { 255, 255, 255 } },
      .strength = DAPPLE_COMMON_STRENGTH,
    };

  dapple_ramps_choose_missing (ramps, input);
}

gfloat
dapple_ramps_measure_cover (const DappleRamps      *ramps,
                            const DappleRampsInput *input)
{
  DappleRamps            settled = *ramps;
  g_auto (DappleSamples) samples = { 0 };
  gfloat                 left = 0;

  settle_tones (&settled, input);
  samples = dapple_ramps_get_samples (&settled, input);

  for (gint i = 1; i < samples.n_bins; i++)
    left += is_listed (&samples.bins[i]) ? 0 : samples.bins[i].trust;

  return left > 0 ? 1 - left / samples.trust : 1;
}
