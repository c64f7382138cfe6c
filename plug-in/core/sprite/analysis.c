/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/analysis.h"

#include "core/exact.h"
#include "core/sprite/matcher.h"
#include "core/sprite/materials.h"

/* Less of a picture than this makes no material of its own. */
#define LEAST_SHARE 0.004f

/* But one pixel does, if it is this far from every material. */
#define ACCENT 13.0f

/* With this much in palette colours, a picture is drawn in the palette. */
#define DRAWN_SHARE 0.3f

static gfloat
weigh (const DappleSamples *samples)
{
  gfloat total = 0;

  for (guint i = 0; i < samples->len; i++)
    total += dapple_sample_get_trust (samples->pdata[i]);

  return total;
}

/* What is known of a picture while materials are added. */
typedef struct
{
  DappleExactColors palette;
  DappleMatcher    *matcher;
  gboolean          keeps_palette;
} Known;

static gboolean
is_in_palette (const DappleSample *sample, gconstpointer data)
{
  return dapple_exact_find (&((const Known *) data)->palette,
                            dapple_color_to_word (sample->color), -1) >= 0;
}

static gboolean
is_unlisted (const DappleSample *sample, gconstpointer data)
{
  const Known *known = data;

  if (known->keeps_palette && is_in_palette (sample, known))
    return FALSE;

  return known->matcher->count == 0 ||
         ! dapple_matcher_resembles (
             known->matcher, sample->shade,
             dapple_matcher_find (known->matcher, sample->shade));
}

static gboolean
is_unlisted_in_palette (const DappleSample *sample, gconstpointer data)
{
  return is_in_palette (sample, data) && is_unlisted (sample, data);
}

/* A glint or a gem: however small, it is like nothing else in the picture. */
static gboolean
is_accent (const DappleSample *sample, gconstpointer data)
{
  const Known *known = data;

  return sample->weight > 0.9f && ! sample->is_blend &&
         dapple_matcher_measure (
             known->matcher, sample->shade,
             dapple_matcher_find (known->matcher, sample->shade)) >
             ACCENT * ACCENT &&
         is_unlisted (sample, known);
}

static DappleSamples *
select_unlisted (const DappleRamps   *ramps,
                 const DappleSampler *sampler,
                 DappleSampleFilter   filter,
                 Known               *known)
{
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);

  known->matcher = matcher;

  return dapple_samples_select (sampler, filter, known);
}

/* One colour alone may be only the black or white behind a painting. */
static gboolean
is_drawn_in_palette (const DappleSampler *sampler,
                     const Known         *known,
                     gfloat               total)
{
  g_autoptr (GPtrArray) drawn = dapple_samples_select (sampler, is_in_palette,
                                                       known);
  gboolean              has_tint = FALSE;

  for (guint i = 0; i < drawn->len; i++)
    has_tint |= ! dapple_color_is_grey (
        ((const DappleSample *) drawn->pdata[i])->color);

  return drawn->len > 0 &&
         weigh (drawn) >= total * (has_tint ? DRAWN_SHARE : 0.95f);
}

/* Adds materials whose ramps are their own colours, which change nothing but
 * can be edited.
 */
static void
add_kept_materials (DappleRamps         *ramps,
                    const DappleSamples *samples,
                    gfloat               total)
{
  DappleRamps               found = { 0 };
  g_autofree DappleMatcher *matcher = NULL;

  dapple_ramps_add_materials (&found, samples, total);
  matcher = dapple_matcher_new (&found);

  for (gint number = 0;
       number < found.count && ramps->count < DAPPLE_MAX_SPRITE_MATERIALS;
       number++)
    {
      DappleSpriteMaterial *material = &ramps->materials[ramps->count];
      DapplePalette         own = { 0 };

      for (guint i = 0; i < samples->len && own.n_colors < DAPPLE_MAX_STEPS;
           i++)
        {
          const DappleSample *sample = samples->pdata[i];

          if (dapple_palette_find (&own, sample->color) < 0 &&
              dapple_matcher_find (matcher, sample->shade) == number)
            dapple_palette_append (&own, sample->color, NULL);
        }

      *material = (DappleSpriteMaterial) { .n_colors = own.n_colors,
                                           .n_steps = own.n_colors,
                                           .strength = DAPPLE_COMMON_STRENGTH };
      memcpy (material->colors, own.colors, sizeof material->colors);
      dapple_sprite_material_sort (material);
      memcpy (material->ramp, material->colors, sizeof material->ramp);
      ramps->count += own.n_colors > 0;
    }
}

/* It stops only where a second call would stop at once. */
static void
add_materials (DappleRamps         *ramps,
               const DappleSampler *sampler,
               const DapplePalette *palette)
{
  g_autofree Known     *known = g_new0 (Known, 1);
  g_autoptr (GPtrArray) all = dapple_samples_select (sampler, NULL, NULL);
  gfloat                total = weigh (all);
  gboolean              is_drawn;

  for (gint i = 0; i < palette->n_colors; i++)
    dapple_exact_add (&known->palette, palette->colors[i], i);
  is_drawn = is_drawn_in_palette (sampler, known, total);

  while (ramps->count < DAPPLE_MAX_SPRITE_MATERIALS)
    {
      g_autoptr (GPtrArray) drawn = NULL;
      g_autoptr (GPtrArray) others = NULL;
      g_autoptr (GPtrArray) accents = NULL;

      known->keeps_palette = FALSE;
      drawn = select_unlisted (ramps, is_drawn ? sampler : NULL,
                               is_unlisted_in_palette, known);
      known->keeps_palette = is_drawn;
      others = select_unlisted (ramps, sampler, is_unlisted, known);

      accents = select_unlisted (
          ramps,
          ramps->count > 0 && ramps->count < DAPPLE_USUAL_MAX_MATERIALS ?
              sampler :
              NULL,
          is_accent, known);

      if (weigh (drawn) > total * LEAST_SHARE)
        add_kept_materials (ramps, drawn, total);
      else if (weigh (others) > total * LEAST_SHARE)
        dapple_ramps_add_materials (ramps, others, total);
      else if (accents->len > 0)
        dapple_ramps_add_materials (ramps, accents, total);
      else
        return;
    }
}

void
dapple_ramps_complete (DappleRamps *ramps, const DappleRampsInput *input)
{
  add_materials (ramps, input->sampler, input->palette);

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
  g_autofree Known     *known = g_new0 (Known, 1);
  g_autoptr (GPtrArray) all = dapple_samples_select (input->sampler, NULL,
                                                     NULL);
  g_autoptr (GPtrArray) others = select_unlisted (ramps, input->sampler,
                                                  is_unlisted, known);

  return all->len > 0 ? 1 - weigh (others) / weigh (all) : 1;
}
