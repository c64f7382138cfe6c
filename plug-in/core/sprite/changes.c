/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The artist's changes that need samples: another ramp, a split and a join. */

#include "core/sprite/analysis.h"

#include "core/sprite/matcher.h"
#include "core/sprite/materials.h"

#define N_ALTERNATIVES 8

/* A ramp still serves a material that a join has widened by this much
 * lightness. */
#define RAMP_STRETCH 20

/* A split is tried between any two of so many slices. */
#define N_SLICES        100
#define SLICES_PER_TINT 2

/* As shares of the material. They keep a split from taking off only a speck. */
#define LEAST_HALF    0.02f
#define LEAST_CROSSED 0.01f

static gboolean
has_same_ramp (const DappleSpriteMaterial *a, const DappleSpriteMaterial *b)
{
  return a->n_steps == b->n_steps &&
         memcmp (a->ramp, b->ramp, a->n_steps * sizeof (DappleColor)) == 0;
}

/* Each try makes the colours of the last one dearer. */
void
dapple_ramps_try_next (DappleRamps            *ramps,
                       gint                    number,
                       const DappleRampsInput *input)
{
  g_autoptr (DappleChooser) chooser = dapple_chooser_new (ramps, input);
  g_autofree gfloat    *dislikes = g_new0 (gfloat, input->palette->n_colors);
  DappleSpriteMaterial *material = &ramps->materials[number];
  DappleSpriteMaterial  current = *material, found[N_ALTERNATIVES];
  gint                  count = 0, next = 0;

  for (gint tries = 0; tries < 3 * N_ALTERNATIVES && count < N_ALTERNATIVES;
       tries++)
    {
      gboolean is_new = TRUE;

      dapple_chooser_choose (chooser, number, dislikes);
      dapple_chooser_apply (chooser, ramps);

      for (gint i = 0; i < material->n_steps; i++)
        dislikes[dapple_palette_find (input->palette, material->ramp[i])] += 3;
      for (gint i = 0; i < count; i++)
        is_new = is_new && ! has_same_ramp (&found[i], material);

      if (is_new)
        found[count++] = *material;
      if (is_new && has_same_ramp (&current, material))
        next = count;
    }

  *material = found[next < count ? next : 0];
}

void
dapple_ramps_recolor (DappleRamps            *ramps,
                      gint                    number,
                      DappleColor             color,
                      const DappleRampsInput *input)
{
  g_autoptr (DappleChooser) chooser = dapple_chooser_new (ramps, input);

  dapple_chooser_recolor (chooser, number, color);
  dapple_chooser_choose (chooser, number, NULL);
  dapple_chooser_apply (chooser, ramps);
}

typedef struct
{
  const DappleSamples *samples;
  const DappleMatcher *matcher;
  gint                 number;
} Members;

static gboolean
is_member (const Members *members, gint bin)
{
  return bin > 0 && members->samples->bins[bin].material == members->number;
}

/* A plane that parts a material's shades. Its @axis is that of lightness, or of
 * a change in tint from the material's curve.
 */
typedef struct
{
  DappleVector axis;
  gint         first_above; /* a slice */
  gfloat       cost;
} Parting;

static gint
get_slice (const Members *members, DappleVector axis, gint bin)
{
  DappleVector             shade = members->samples->bins[bin].shade;
  gint                     curve = members->matcher->firsts[members->number];
  const DappleCurvePoints *points =
      dapple_matcher_get_points (members->matcher, shade) + curve / 4;
  DappleVector offset = shade - (DappleVector) { 0, points->a[curve % 4],
                                                 points->b[curve % 4] };

  offset *= SLICES_PER_TINT;
  offset[0] = shade[0] - 50;

  return CLAMP ((gint) (dapple_vector_dot (offset, axis) + N_SLICES / 2.0f), 0,
                N_SLICES - 1);
}

/* A normalized cut: a good parting runs between few neighbouring pixels for the
 * size of its halves. Noise or the blur of an edge would part many.
 */
static void
try_axis (Parting *best, const Members *members, DappleVector axis)
{
  gfloat weights[N_SLICES] = { 0 }, changes[N_SLICES] = { 0 };
  gfloat total = 0, below = 0, crossed = 0;

  for (gint i = 0; i < members->samples->count; i++)
    {
      const DappleSample *sample = &members->samples->pixels[i];
      gfloat              weight = (gfloat) sample->weight;
      gint                own;

      if (! is_member (members, sample->bin))
        continue;

      own = get_slice (members, axis, sample->bin);
      weights[own] += weight;
      total += weight;

      for (gint n = 0; n < DAPPLE_N_TOUCHING; n++)
        if (is_member (members, sample->neighbors[n]))
          {
            gint other = get_slice (members, axis, sample->neighbors[n]);

            changes[MIN (own, other)] += weight;
            changes[MAX (own, other)] -= weight;
          }
    }

  for (gint slice = 0; slice + 1 < N_SLICES; slice++)
    {
      gfloat share, cost;

      below += weights[slice];
      crossed += changes[slice];
      share = below / total;
      if (! (share > LEAST_HALF && share < 1 - LEAST_HALF))
        continue;

      cost = (crossed / total + LEAST_CROSSED) / (share * (1 - share));
      if (cost < best->cost)
        *best = (Parting) { axis, slice + 1, cost };
    }
}

static gboolean
split_samples (const DappleRamps      *ramps,
               gint                    number,
               const DappleRampsInput *input,
               DappleSpriteMaterial   *halves)
{
  static const DappleVector axes[] = {
    { 0, 1, 0 },        { 0, 0.7f, 0.7f }, { 0, 0, 1 },
    { 0, -0.7f, 0.7f }, { 1, 0, 0 },
  };
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);
  g_auto (DappleSamples)    samples = dapple_ramps_get_samples (ramps, input);
  Members                   members = { &samples, matcher, number };
  g_autoptr (GPtrArray)     lower = g_ptr_array_new ();
  g_autoptr (GPtrArray)     upper = g_ptr_array_new ();
  Parting                   best = { .cost = G_MAXFLOAT };

  for (gsize i = 0; i < G_N_ELEMENTS (axes); i++)
    try_axis (&best, &members, axes[i]);

  if (best.first_above == 0)
    return FALSE;

  for (gint i = 1; i < samples.n_bins; i++)
    if (is_member (&members, i))
      g_ptr_array_add (
          get_slice (&members, best.axis, i) < best.first_above ? lower : upper,
          &samples.bins[i]);

  dapple_sprite_material_fit (&halves[0], lower);
  dapple_sprite_material_fit (&halves[1], upper);

  return TRUE;
}

/* What was joined last comes off first. */
static void
split_parts (const DappleSpriteMaterial *material, DappleSpriteMaterial *halves)
{
  gint n_parts = dapple_sprite_material_count_parts (material);

  for (gint part = 0; part < n_parts; part++)
    {
      DappleColor colors[DAPPLE_MAX_MATERIAL_COLORS];
      gint count = dapple_sprite_material_get_part (material, part, colors);

      dapple_sprite_material_add_part (&halves[part + 1 == n_parts], colors,
                                       count);
    }
}

/* Pixel art parts between its darker and its lighter colours. */
static void
split_solid (const DappleSpriteMaterial *material, DappleSpriteMaterial *halves)
{
  gint middle = material->n_colors / 2;

  dapple_sprite_material_add_part (&halves[0], material->colors, middle);
  dapple_sprite_material_add_part (&halves[1], material->colors + middle,
                                   material->n_colors - middle);
}

gboolean
dapple_ramps_split (DappleRamps            *ramps,
                    gint                    number,
                    const DappleRampsInput *input)
{
  DappleSpriteMaterial *material = &ramps->materials[number];
  DappleSpriteMaterial  halves[2] = { *material };

  if (ramps->count == DAPPLE_MAX_SPRITE_MATERIALS || material->has_guide ||
      (material->is_solid && material->n_colors == 1))
    return FALSE;

  dapple_sprite_material_forget_steps (&halves[0]);
  halves[0].n_colors = 0;
  halves[1] = halves[0];

  if (dapple_sprite_material_count_parts (material) > 1)
    split_parts (material, halves);
  else if (material->is_solid)
    split_solid (material, halves);
  else if (! split_samples (ramps, number, input, halves))
    return FALSE;

  memmove (material + 1, material,
           (ramps->count++ - number) * sizeof *material);
  memcpy (material, halves, sizeof halves);
  dapple_ramps_choose_missing (ramps, input);

  return TRUE;
}

/* Takes the parts of @from, each thinned evenly to @most colours. */
static void
take_parts (DappleSpriteMaterial       *to,
            const DappleSpriteMaterial *from,
            gint                        most)
{
  for (gint part = 0; part < dapple_sprite_material_count_parts (from); part++)
    {
      DappleColor colors[DAPPLE_MAX_MATERIAL_COLORS];
      gint        count = dapple_sprite_material_get_part (from, part, colors);
      gint        kept = MIN (MIN (count, most),
                              DAPPLE_MAX_MATERIAL_COLORS - to->n_colors);

      for (gint i = 0; i < kept; i++)
        colors[i] = colors[kept > 1 ? i * (count - 1) / (kept - 1) : count / 2];

      dapple_sprite_material_add_part (to, colors, kept);
    }
}

static gfloat
get_span (const DappleSpriteMaterial *material)
{
  return dapple_color_to_shade (material->colors[material->n_colors - 1])[0] -
         dapple_color_to_shade (material->colors[0])[0];
}

void
dapple_ramps_join (DappleRamps            *ramps,
                   gint                    number,
                   gint                    other,
                   const DappleRampsInput *input)
{
  DappleSpriteMaterial *kept = &ramps->materials[number];
  DappleSpriteMaterial *gone = &ramps->materials[other];
  DappleSpriteMaterial  joined = *kept;
  gint                  most = DAPPLE_MAX_MATERIAL_COLORS;

  if (kept->n_colors + gone->n_colors > most)
    most = MAX (most / (dapple_sprite_material_count_parts (kept) +
                        dapple_sprite_material_count_parts (gone)),
                1);

  dapple_sprite_material_get_cuts (kept, joined.cuts);
  joined.has_cuts = joined.n_steps > 1;
  joined.n_colors = 0;
  take_parts (&joined, kept, most);
  take_parts (&joined, gone, most);

  if (get_span (&joined) > get_span (kept) + RAMP_STRETCH)
    dapple_sprite_material_forget_steps (&joined);

  *kept = joined;
  memmove (gone, gone + 1, (--ramps->count - other) * sizeof *gone);
  dapple_ramps_choose_missing (ramps, input);
}
