/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/analysis.h"

#include "core/exact.h"
#include "core/sprite/chooser.h"
#include "core/sprite/matcher.h"
#include "core/sprite/materials.h"

/* Less of a picture than this makes no material of its own. */
#define LEAST_SHARE 0.004f

/* With this much in palette colours, a picture is drawn in the palette. */
#define DRAWN_SHARE 0.3f

#define N_ALTERNATIVES 8

typedef gboolean (*Filter) (const DappleSample *sample, gconstpointer data);

static DappleSamples *
select_samples (const DappleSurvey *survey, Filter filter, gconstpointer data)
{
  DappleSamples      *chosen = g_ptr_array_new ();
  gint                count = 0;
  const DappleSample *samples = survey ?
                                    dapple_survey_get_samples (survey, &count) :
                                    NULL;

  for (gint i = 0; i < count; i++)
    if (! filter || filter (&samples[i], data))
      g_ptr_array_add (chosen, (gpointer) &samples[i]);

  return chosen;
}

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

static DappleSamples *
select_unlisted (const DappleRamps  *ramps,
                 const DappleSurvey *survey,
                 Filter              filter,
                 Known              *known)
{
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);

  known->matcher = matcher;

  return select_samples (survey, filter, known);
}

/* One colour alone may be only the black or white behind a painting. */
static gboolean
is_drawn_in_palette (const DappleSurvey *survey,
                     const Known        *known,
                     gfloat              total)
{
  g_autoptr (GPtrArray) drawn = select_samples (survey, is_in_palette, known);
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
               const DappleSurvey  *survey,
               const DapplePalette *palette)
{
  g_autofree Known     *known = g_new0 (Known, 1);
  g_autoptr (GPtrArray) all = select_samples (survey, NULL, NULL);
  gfloat                total = weigh (all);
  gboolean              is_drawn;

  for (gint i = 0; i < palette->n_colors; i++)
    dapple_exact_add (&known->palette, palette->colors[i], i);
  is_drawn = is_drawn_in_palette (survey, known, total);

  while (ramps->count < DAPPLE_MAX_SPRITE_MATERIALS)
    {
      g_autoptr (GPtrArray) drawn = NULL;
      g_autoptr (GPtrArray) others = NULL;

      known->keeps_palette = FALSE;
      drawn = select_unlisted (ramps, is_drawn ? survey : NULL,
                               is_unlisted_in_palette, known);
      known->keeps_palette = is_drawn;
      others = select_unlisted (ramps, survey, is_unlisted, known);

      if (weigh (drawn) > total * LEAST_SHARE)
        add_kept_materials (ramps, drawn, total);
      else if (weigh (others) > total * LEAST_SHARE)
        dapple_ramps_add_materials (ramps, others, total);
      else
        return;
    }
}

/* Each ramp is chosen alone, and then again beside the others. */
static void
choose_missing_ramps (DappleRamps         *ramps,
                      const DappleSurvey  *survey,
                      const DapplePalette *palette)
{
  g_autoptr (DappleChooser) chooser = NULL;
  gint                      missing[DAPPLE_MAX_SPRITE_MATERIALS];
  gint                      n_missing = 0;

  for (gint i = 0; i < ramps->count; i++)
    if (ramps->materials[i].n_steps == 0)
      missing[n_missing++] = i;

  if (n_missing > 0)
    chooser = dapple_chooser_new (ramps, survey, palette);

  for (gint round = 0; round < 2; round++)
    for (gint i = 0; i < n_missing; i++)
      dapple_chooser_choose (chooser, missing[i], NULL);
}

void
dapple_ramps_complete (DappleRamps         *ramps,
                       const DappleSurvey  *survey,
                       const DapplePalette *palette)
{
  add_materials (ramps, survey, palette);

  /* An empty layer gets plain greys, for whatever is painted on it later. */
  if (ramps->count == 0)
    ramps->materials[ramps->count++] = (DappleSpriteMaterial) {
      .n_colors = 3,
      .colors = { { 0, 0, 0 }, { 128, 128, 128 }, { 255, 255, 255 } },
      .strength = DAPPLE_COMMON_STRENGTH,
    };

  choose_missing_ramps (ramps, survey, palette);
}

static gboolean
has_same_ramp (const DappleSpriteMaterial *a, const DappleSpriteMaterial *b)
{
  return a->n_steps == b->n_steps &&
         memcmp (a->ramp, b->ramp, a->n_steps * sizeof (DappleColor)) == 0;
}

/* Each try makes the colours of the last one dearer. */
void
dapple_ramps_try_next (DappleRamps         *ramps,
                       gint                 number,
                       const DappleSurvey  *survey,
                       const DapplePalette *palette)
{
  g_autoptr (DappleChooser) chooser = dapple_chooser_new (ramps, survey,
                                                          palette);
  g_autofree gfloat        *dislikes = g_new0 (gfloat, palette->n_colors);
  DappleSpriteMaterial     *material = &ramps->materials[number];
  DappleSpriteMaterial      current = *material, found[N_ALTERNATIVES];
  gint                      count = 0, next = 0;

  for (gint tries = 0; tries < 3 * N_ALTERNATIVES && count < N_ALTERNATIVES;
       tries++)
    {
      gboolean is_new = TRUE;

      dapple_chooser_choose (chooser, number, dislikes);

      for (gint i = 0; i < material->n_steps; i++)
        dislikes[dapple_palette_find (palette, material->ramp[i])] += 3;
      for (gint i = 0; i < count; i++)
        is_new = is_new && ! has_same_ramp (&found[i], material);

      if (is_new)
        found[count++] = *material;
      if (is_new && has_same_ramp (&current, material))
        next = count;
    }

  *material = found[next < count ? next : 0];
}

typedef struct
{
  const DappleMatcher *matcher;
  gint                 one, other;
} Members;

static gboolean
is_member (const DappleSample *sample, gconstpointer data)
{
  const Members *members = data;
  gint           own = dapple_matcher_find (members->matcher, sample->shade);

  return own == members->one || own == members->other;
}

/* How a sample differs from the others of its material: in tint, where it is
 * off the curve, and a little in lightness.
 */
static DappleVector
get_deviation (const DappleMatcher *matcher,
               gint                 number,
               const DappleSample  *sample)
{
  DappleVector deviation = sample->shade -
                           matcher->curves[(gint) sample->shade[0]][number];

  deviation[0] = sample->shade[0] / 16;

  return deviation;
}

/* It parts the samples across their principal axis, by power iteration. */
gboolean
dapple_ramps_split (DappleRamps         *ramps,
                    gint                 number,
                    const DappleSurvey  *survey,
                    const DapplePalette *palette)
{
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);
  g_autoptr (GPtrArray)     members = select_samples (
      survey, is_member, &(Members) { matcher, number, number });
  g_autoptr (GPtrArray) lower = g_ptr_array_new ();
  g_autoptr (GPtrArray) upper = g_ptr_array_new ();
  DappleSpriteMaterial *material = &ramps->materials[number];
  DappleVector          mean = { 0 }, axis = { 1, 0.7f, 0.4f, 0 };

  for (guint i = 0; i < members->len; i++)
    mean += (get_deviation (matcher, number, members->pdata[i]) - mean) /
            (gfloat) (i + 1);

  for (gint round = 0; round < 8; round++)
    {
      DappleVector sum = { 0 };

      for (guint i = 0; i < members->len; i++)
        {
          DappleVector offset =
              get_deviation (matcher, number, members->pdata[i]) - mean;

          sum += offset * dapple_vector_dot (offset, axis);
        }

      axis = sum / (sqrtf (dapple_vector_dot (sum, sum)) + 1e-9f);
    }

  for (guint i = 0; i < members->len; i++)
    g_ptr_array_add (
        dapple_vector_dot (
            get_deviation (matcher, number, members->pdata[i]) - mean, axis) >
                0 ?
            upper :
            lower,
        members->pdata[i]);

  if (lower->len == 0 || upper->len == 0 ||
      ramps->count == DAPPLE_MAX_SPRITE_MATERIALS)
    return FALSE;

  material->n_steps = 0;
  memmove (material + 1, material,
           (ramps->count++ - number) * sizeof *material);
  dapple_sprite_material_fit (material, lower);
  dapple_sprite_material_fit (material + 1, upper);
  choose_missing_ramps (ramps, survey, palette);

  return TRUE;
}

void
dapple_ramps_join (DappleRamps         *ramps,
                   gint                 number,
                   gint                 other,
                   const DappleSurvey  *survey,
                   const DapplePalette *palette)
{
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);
  g_autoptr (GPtrArray)     members =
      select_samples (survey, is_member, &(Members) { matcher, number, other });

  if (members->len > 0)
    dapple_sprite_material_fit (&ramps->materials[number], members);

  ramps->materials[number].n_steps = 0;
  memmove (&ramps->materials[other], &ramps->materials[other + 1],
           (--ramps->count - other) * sizeof (DappleSpriteMaterial));
  choose_missing_ramps (ramps, survey, palette);
}

/* Each colour's tint lies near the line between its darker and its lighter
 * neighbour.
 */
gboolean
dapple_palette_is_one_ramp (const DapplePalette *palette)
{
  DappleSpriteMaterial all = { 0 };
  guint16              entries[DAPPLE_MAX_COLORS];
  gint                 count = dapple_palette_list_distinct (palette, entries);

  if (count > DAPPLE_MAX_MATERIAL_COLORS)
    return FALSE;

  for (; all.n_colors < count; all.n_colors++)
    all.colors[all.n_colors] = palette->colors[entries[all.n_colors]];
  dapple_sprite_material_sort (&all);

  for (gint i = 1; i + 1 < count; i++)
    {
      DappleVector ends[2] = { dapple_color_to_shade (all.colors[i - 1]),
                               dapple_color_to_shade (all.colors[i + 1]) };
      DappleVector shade = dapple_color_to_shade (all.colors[i]);
      DappleVector offset = shade - dapple_curve_get (ends, 2, shade[0]);

      offset[0] = 0;
      if (dapple_vector_dot (offset, offset) > (count <= 5 ? 15 * 15 : 8 * 8))
        return FALSE;
    }

  return TRUE;
}
