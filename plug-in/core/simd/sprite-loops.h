/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The loops of core/sprite/planes.h, without branches. Each table of kernels
 * includes them, and the compiler makes vector code of them for that
 * instruction set.
 */

#pragma once

#include "core/sprite/planes.h"
#include "core/sprite/shade.h"

/* Neighbours that differ by this much do not smooth each other. */
#define NOISE 8.0f

/* One lane of the cube root in core/color.c. */
static inline gfloat
get_cube_root (gfloat value)
{
  union
  {
    gfloat number;
    gint32 bits;
  } root = { value };

  root.bits = (gint32) ((gfloat) root.bits * (1.0f / 3) + 709921077.0f);

  for (gint i = 0; i < 2; i++)
    {
      gfloat cube = root.number * root.number * root.number;

      root.number *= (cube + value + value) / (cube + cube + value);
    }

  return root.number;
}

static inline void
linear_to_shades (const DapplePixel *restrict pixels,
                  gint count,
                  gfloat *restrict first,
                  gfloat *restrict second,
                  gfloat *restrict third)
{
  for (gint i = 0; i < count; i++)
    {
      gfloat red = first[i], green = second[i], blue = third[i];
      gfloat l = get_cube_root (0.4122215f * red + 0.5363325f * green +
                                0.0514460f * blue + 1e-9f);
      gfloat m = get_cube_root (0.2119035f * red + 0.6806995f * green +
                                0.1073970f * blue + 1e-9f);
      gfloat s = get_cube_root (0.0883025f * red + 0.2817188f * green +
                                0.6299787f * blue + 1e-9f);
      gfloat lightness = dapple_shade_lightness (21.04543f * l + 79.36178f * m +
                                                 -0.40720f * s);
      gfloat a = 197.79985f * l + -242.85922f * m + 45.05937f * s;
      gfloat b = 2.59040f * l + 78.27718f * m + -80.86758f * s;
      gfloat gain = sqrtf (27 / (sqrtf (a * a + b * b) + 4));
      gboolean shows = dapple_pixels_get_channel (pixels, i, 3) > 0;

      first[i] = shows ? lightness : DAPPLE_NO_LIGHTNESS;
      second[i] = shows ? a * gain : 0;
      third[i] = shows ? b * gain : 0;
    }
}

/* Most pictures have 8 bits, and so need nothing between two levels. */
static inline void
sprite_to_shades (const DapplePixel *pixels, gint count, DapplePlanes shades)
{
  const guint16 *channels = &pixels->r;
  guint16        odd = 0;

  for (gint i = 0; i < 4 * count; i++)
    odd |= (guint16) ((channels[i] ^ channels[i] >> 8) & 0xff);

  for (gint i = 0; odd && i < count; i++)
    dapple_planes_set (shades, i, dapple_pixel_to_linear (pixels[i]));

  for (gint i = 0; ! odd && i < count; i++)
    {
      shades.lightness[i] = dapple_srgb_levels[pixels[i].r >> 8];
      shades.a[i] = dapple_srgb_levels[pixels[i].g >> 8];
      shades.b[i] = dapple_srgb_levels[pixels[i].b >> 8];
    }

  linear_to_shades (pixels, count, shades.lightness, shades.a, shades.b);
}

typedef struct
{
  gfloat lightness, a, b, weight;
} Pull;

static inline Pull
get_pull (DapplePlanes shades, gssize place, gssize offset, gfloat most)
{
  gfloat lightness = shades.lightness[place + offset] - shades.lightness[place];
  gfloat a = shades.a[place + offset] - shades.a[place];
  gfloat b = shades.b[place + offset] - shades.b[place];
  gfloat share = 1 - (lightness * lightness + a * a + b * b) / (NOISE * NOISE);
  gfloat weight = share > 0 ? share * share * most : 0;

  return (Pull) { lightness * weight, a * weight, b * weight, weight };
}

static inline Pull
add_pulls (Pull         sum,
           DapplePlanes shades,
           gssize       place,
           gssize       side,
           gssize       corner)
{
  Pull near = get_pull (shades, place, side, 1);
  Pull far = get_pull (shades, place, corner, 0.5f);

  return (Pull) { sum.lightness + (near.lightness + far.lightness),
                  sum.a + (near.a + far.a), sum.b + (near.b + far.b),
                  sum.weight + (near.weight + far.weight) };
}

/* Inlined, it would lose its `restrict`. */
static G_NO_INLINE void
smooth_into (DapplePlanes shades,
             gssize       width,
             gsize        count,
             gfloat *restrict lightness,
             gfloat *restrict a,
             gfloat *restrict b)
{
  for (gssize i = 0; i < (gssize) count; i++)
    {
      Pull sum = { .weight = 1.5f };

      sum = add_pulls (sum, shades, i, -1, -width - 1);
      sum = add_pulls (sum, shades, i, 1, width + 1);
      sum = add_pulls (sum, shades, i, -width, -width + 1);
      sum = add_pulls (sum, shades, i, width, width - 1);

      lightness[i] = shades.lightness[i] + sum.lightness / sum.weight;
      a[i] = shades.a[i] + sum.a / sum.weight;
      b[i] = shades.b[i] + sum.b / sum.weight;
    }
}

static inline void
sprite_smooth (DapplePlanes shades,
               gssize       width,
               gsize        count,
               DapplePlanes smooth)
{
  smooth_into (shades, width, count, smooth.lightness, smooth.a, smooth.b);
}

static inline void
turn_round (DappleVector *rows)
{
  DappleVector low[] = { __builtin_shufflevector (rows[0], rows[1], 0, 4, 1, 5),
                         __builtin_shufflevector (rows[2], rows[3], 0, 4, 1,
                                                  5) };
  DappleVector high[] = {
    __builtin_shufflevector (rows[0], rows[1], 2, 6, 3, 7),
    __builtin_shufflevector (rows[2], rows[3], 2, 6, 3, 7)
  };

  rows[0] = __builtin_shufflevector (low[0], low[1], 0, 1, 4, 5);
  rows[1] = __builtin_shufflevector (low[0], low[1], 2, 3, 6, 7);
  rows[2] = __builtin_shufflevector (high[0], high[1], 0, 1, 4, 5);
  rows[3] = __builtin_shufflevector (high[0], high[1], 2, 3, 6, 7);
}

/* Each shade meets four curves at once. Turned round, the distances then have a
 * lane for each shade.
 */
static inline DappleLanes
match_four (const DappleMatcher *matcher, DapplePlanes shades)
{
  const DappleCurvePoints *points[4];
  DappleVector             least = (DappleVector) { 0 } + G_MAXFLOAT;
  DappleLanes              nearest = { 0 }, curve = { 0 };

  for (gint i = 0; i < 4; i++)
    points[i] = dapple_matcher_get_points (
        matcher, (DappleVector) { MAX (shades.lightness[i], 0) });

  for (gint group = 0; group < matcher->n_searched; group++)
    {
      DappleVector distances[4];

      for (gint i = 0; i < 4; i++)
        {
          DappleVector a = shades.a[i] - points[i][group].a,
                       b = shades.b[i] - points[i][group].b;

          distances[i] = points[i][group].past2 + a * a + b * b;
        }

      turn_round (distances);

      for (gint i = 0; i < 4; i++, curve += 1)
        {
          DappleLanes is_less = distances[i] < least;

          nearest ^= (nearest ^ curve) & is_less;
          least = dapple_vector_choose (is_less, distances[i], least);
        }
    }

  return nearest;
}

static inline void
sprite_match (const DappleMatcher *matcher,
              DapplePlanes         shades,
              gint                 n_fours,
              guint8 *restrict materials)
{
  for (gint first = 0; first < 4 * n_fours; first += 4)
    {
      const gfloat *lightness = shades.lightness + first;
      DappleLanes   nearest;

      if (lightness[0] + lightness[1] + lightness[2] + lightness[3] ==
          4 * DAPPLE_NO_LIGHTNESS)
        continue;

      nearest = match_four (matcher, dapple_planes_from (shades, first));
      for (gint i = 0; i < 4; i++)
        materials[first + i] = matcher->owners[nearest[i]];
    }
}

typedef struct
{
  gfloat lightness, a, b;
} Step;

static inline Step
get_step (DapplePlanes shades, gssize from, gssize to)
{
  return (Step) { shades.lightness[to] - shades.lightness[from],
                  shades.a[to] - shades.a[from],
                  shades.b[to] - shades.b[from] };
}

static inline gfloat
multiply_steps (Step one, Step other, gfloat tint_weight)
{
  return one.lightness * other.lightness +
         tint_weight * (one.a * other.a + one.b * other.b);
}

/* Its sign says whether the neighbour is in the same band. */
static inline gfloat
get_band_pull (DapplePlanes      shades,
               const DappleSpot *spots,
               gssize            place,
               gssize            offset)
{
  Step   step = get_step (shades, place, place + offset);
  gfloat share = 1 - multiply_steps (step, step, 1) *
                         (1 / (DAPPLE_UNLIKE * DAPPLE_UNLIKE));

  share = MAX (share, 0);

  return share *
         (DAPPLE_SPOT_BAND (dapple_spots_get_word (spots, place) ^
                            dapple_spots_get_word (spots, place + offset)) ?
              -share :
              share);
}

static inline void
sprite_find_unsettled (DapplePlanes      shades,
                       const DappleSpot *spots,
                       gssize            width,
                       gsize             count,
                       guint8 *restrict marks)
{
  for (gssize i = 0; i < (gssize) count; i++)
    {
      guint32 word = dapple_spots_get_word (spots, i);
      gfloat  sides = get_band_pull (shades, spots, i, -1) +
                     get_band_pull (shades, spots, i, 1) +
                     get_band_pull (shades, spots, i, -width) +
                     get_band_pull (shades, spots, i, width);
      gfloat corners = get_band_pull (shades, spots, i, -width - 1) +
                       get_band_pull (shades, spots, i, width + 1) +
                       get_band_pull (shades, spots, i, -width + 1) +
                       get_band_pull (shades, spots, i, width - 1);

      marks[i] = (DAPPLE_SPOT_KIND (word) == DAPPLE_SPOT_FREE) &
                 ((DAPPLE_OWN_PULL + sides + DAPPLE_CORNER_PULL * corners <
                   DAPPLE_PULL_SLACK) |
                  ((DAPPLE_SPOT_FLAGS (word) & DAPPLE_SPOT_MOVED) != 0));
    }
}

/* Tint counts double in an edge, to make up for a shade's compressed chroma,
 * but less in the dark, where a level or two of noise changes it.
 */
static inline gfloat
get_tint_weight (gfloat lightness)
{
  return 2 * CLAMP ((lightness - 25) * (1.0f / 25), 0.1f, 1);
}

static inline gint32
to_byte (gfloat contrast)
{
  return (gint32) MIN (contrast * DAPPLE_CONTRAST_ONE, G_MAXUINT8);
}

static inline void
sprite_find_edges (DapplePlanes      shades,
                   const DappleSpot *spots,
                   gssize            way,
                   gsize             count,
                   guint8 *restrict contrasts,
                   guint8 *restrict strengths)
{
  for (gssize i = 0; i < (gssize) count; i++)
    {
      Step   own = get_step (shades, i, i + way);
      Step   before = get_step (shades, i - way, i);
      Step   after = get_step (shades, i + way, i + 2 * way);
      gfloat tint = get_tint_weight (shades.lightness[i]);
      gfloat own2 = multiply_steps (own, own, tint);
      gfloat before2 = multiply_steps (before, before, tint);
      gfloat after2 = multiply_steps (after, after, tint);
      gint32 is_open = dapple_spots_is_open (spots, i) &
                       dapple_spots_is_open (spots, i + way);
      gint32 has_before = dapple_spots_is_open (spots, i - way);
      gint32 has_after = dapple_spots_is_open (spots, i + 2 * way);
      gfloat leads = (has_before & (multiply_steps (own, before, 1) > 0)) ? 1 :
                                                                            0;
      gfloat trails = (has_after & (multiply_steps (own, after, 1) > 0)) ? 1 :
                                                                           0;
      Step   wide = { own.lightness + leads * before.lightness +
                          trails * after.lightness,
                      own.a + leads * before.a + trails * after.a,
                      own.b + leads * before.b + trails * after.b };
      gint32 is_peak = (own2 > leads * before2) & (own2 >= trails * after2) &
                       (own2 >= 3 * 3);
      guint32 near = dapple_spots_get_word (spots, i) ^
                     dapple_spots_get_word (spots, i + way);
      guint32 far = dapple_spots_get_word (spots, i - way) ^
                    dapple_spots_get_word (spots, i + 2 * way);
      gint32 parts_materials = (DAPPLE_SPOT_MATERIAL (near) != 0) &
                               (DAPPLE_SPOT_MATERIAL (far) != 0);
      gfloat contrast = sqrtf (own2), strength = contrast, softness;

      /* A thin stroke has lost some contrast to anti-aliasing, and a soft edge
       * goes on for a pixel to each side.
       */
      strength *=
          4 * MAX (before2 * (1 - leads), after2 * (1 - trails)) > own2 ? 1.2f :
                                                                          1;
      softness = sqrtf (multiply_steps (wide, wide, tint)) - strength;
      strength += 0.45f * MAX (softness, 0);

      /* The figure's rim is the outline's affair. */
      strength *= (has_before & has_after) ? 1 : 0.4f;
      strength *= parts_materials ? 1.4f : 1;

      contrasts[i] = (guint8) (to_byte (contrast) & -is_open);
      strengths[i] = (guint8) (to_byte (strength) & -(is_open & is_peak));
    }
}

/* Shading is rough if a pixel is this far from the plane of its neighbours. */
#define ROUGH 1.3f

static inline void
sprite_measure_slopes (const gfloat *lightness,
                       const gfloat *smooth,
                       gssize        width,
                       gsize         count,
                       gfloat *restrict slopes2)
{
  const gssize ways[] = { 1, width, width + 1, width - 1 };

  for (gssize i = 0; i < (gssize) count; i++)
    {
      gfloat bends = 0, n_lines = 0, slope2 = 0;

      for (gint n = 0; n < 4; n++)
        {
          gfloat before = lightness[i - ways[n]],
                 after = lightness[i + ways[n]];
          gfloat rise = smooth[i + ways[n]] - smooth[i - ways[n]];
          gfloat shows = MIN (before, after) > 0 ? 1 : 0;

          bends += shows * fabsf ((before + after) / 2 - lightness[i]);
          rise = shows * rise * rise / (n < 2 ? 4.0f : 8.0f);
          slope2 = MAX (slope2, rise);
          n_lines += shows;
        }

      slopes2[i] = bends < ROUGH * n_lines ? slope2 : G_MAXFLOAT;
    }
}

#define SPRITE_KERNELS                                                         \
  { sprite_to_shades,      sprite_smooth,     sprite_match,                    \
    sprite_find_unsettled, sprite_find_edges, sprite_measure_slopes }
