/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What `auto` comes to: one rule for dialogs and scripts. */

#include <math.h>

#include "core/applies.h"
#include "core/sprite/analysis.h"
#include "core/traits.h"

/* The share of a figure that is its rim, for one about 100 and one about 700
 * pixels across. It is the same for a sheet of such figures.
 */
#define SPRITE_RIM   0.05
#define PAINTING_RIM 0.008

/* Fewer colours than this in the sample were chosen by hand. */
#define FEW_COLORS 48

/* Below this chroma in Oklab, a colour passes for grey. */
#define NEUTRAL 2.5f

/* No palette that has more colours is taken for a ramp. */
#define MAX_RAMP DAPPLE_MAX_MATERIAL_COLORS

/* In Oklab. The blends of a picture's own palette miss its pixels by no more
 * than this share of their chroma, and each colour is this near to the mean of
 * its pixels or to one of them.
 */
#define OWN_SHARE 0.3f
#define NEAR_MEAN 5.0f
#define NEAR_ONE  1.0f

static gboolean
exceeds (gint64 part, gdouble share, gint64 whole)
{
  return (gdouble) part > share * (gdouble) whole;
}

/* It stops just past FEW_COLORS. */
static gint
count_colors (const DappleTraits *traits)
{
  DapplePalette seen = { 0 };

  for (gint i = 0;
       i < dapple_traits_count_samples (traits) && seen.n_colors <= FEW_COLORS;
       i++)
    dapple_palette_add (&seen, traits->colors[i]);

  return seen.n_colors;
}

/* Stars on a black sky are no figure, though sparks on a clear layer are. */
static gboolean
has_figure (const DappleTraits *traits, gdouble rim)
{
  return exceeds (traits->n_rim, rim, traits->n_figure) &&
         (! traits->has_opaque_backdrop ||
          ! exceeds (traits->n_rim, 1.2, traits->n_figure));
}

/* A small figure, or pixel art: a few colours with many edges, or no more than
 * the palette has.
 */
static gboolean
is_drawn (const DappleTraits *traits, gint n_entries)
{
  gint n_colors = count_colors (traits);

  return has_figure (traits, SPRITE_RIM) ||
         (n_colors <=
              MIN (FEW_COLORS, dapple_traits_count_samples (traits) / 4) &&
          traits->n_edges > traits->n_soft &&
          (n_colors <= n_entries ||
           exceeds (traits->n_edges, 0.05, traits->n_visible)));
}

/* Whether one colour fills much of a picture that has edges too, as in a
 * cartoon and a plain 3D render. Only a photograph's black and white can do
 * that.
 */
static gboolean
has_fill (const DappleTraits *traits)
{
  gint count = dapple_traits_count_samples (traits), most = 0;

  for (gint i = 0; i < count; i += 16)
    {
      guint32 rgb = dapple_color_pack (traits->colors[i]);
      gint    n_same = 0;

      for (gint j = 0; rgb != 0 && rgb != 0xffffff && j < count; j++)
        n_same += dapple_color_pack (traits->colors[j]) == rgb;
      most = MAX (most, n_same);
    }

  return exceeds (traits->n_edges, 0.003, traits->n_visible) &&
         (exceeds (most, 0.125, count) ||
          (exceeds (traits->n_flat, 0.6, traits->n_visible) &&
           traits->n_soft < 4 * traits->n_edges));
}

/* Painted tiles meet themselves or have flat spots, as no photograph does.
 * Noise meets itself too, but is all edges. */
static gboolean
is_texture (const DappleTraits *traits)
{
  return (exceeds (traits->n_seamless, 0.5, traits->n_visible) ||
          (exceeds (traits->n_small, 0.5, traits->n_visible) &&
           exceeds (traits->n_flat, 0.2, traits->n_visible) &&
           traits->n_soft < 12 * traits->n_edges)) &&
         exceeds (traits->n_edges, 0.01, traits->n_visible) &&
         ! exceeds (traits->n_edges, 0.85, traits->n_visible);
}

/* A photograph with a clear margin fills its box. */
static gboolean
is_painted_figure (const DappleTraits *traits)
{
  return has_figure (traits, PAINTING_RIM) &&
         ! exceeds (traits->n_figure, 0.9, traits->n_boxed);
}

static gboolean
is_in_palette (const DappleTraits *traits, const DapplePalette *palette)
{
  gint count = dapple_traits_count_samples (traits), n_missing = 0;

  for (gint i = 0; i < count && n_missing <= count / 10; i++)
    n_missing += dapple_palette_find (palette, traits->colors[i]) < 0;

  return n_missing <= count / 10;
}

static DappleVector
to_oklab (DappleColor color)
{
  return dapple_linear_to_oklab (dapple_color_to_linear (color));
}

static gfloat
get_chroma2 (DappleVector lab)
{
  return lab[1] * lab[1] + lab[2] * lab[2];
}

static gboolean
is_grey (const DappleTraits *traits)
{
  gint n_tinted = 0;

  for (gint i = 0; i < dapple_traits_count_samples (traits); i++)
    n_tinted += get_chroma2 (to_oklab (traits->colors[i])) > 1;

  return n_tinted <= dapple_traits_count_samples (traits) / 50;
}

/* A palette of up to four colours is meant as steps from dark to light, however
 * its hue wanders, unless it is black and white with inks beside them.
 */
static gboolean
is_ramp (const DapplePalette *palette)
{
  DappleColor dark, light;

  dapple_palette_find_ends (palette, &dark, &light);

  return dapple_palette_is_one_ramp (palette) ||
         (palette->n_colors <= 4 &&
          MAX (get_chroma2 (to_oklab (dark)), get_chroma2 (to_oklab (light))) >
              NEUTRAL * NEUTRAL);
}

static gboolean
is_ramp_but_for_one (const DapplePalette *palette)
{
  for (gint i = 0; palette->n_colors > 4 && i < palette->n_colors; i++)
    {
      DapplePalette rest = *palette;

      rest.colors[i] = rest.colors[--rest.n_colors];
      if (is_ramp (&rest))
        return TRUE;
    }

  return FALSE;
}

/* The square of the distance to the nearest blend of two of the @colors. */
static gfloat
measure_to_blends (DappleVector lab, const DappleVector *colors, gint count)
{
  gfloat least = G_MAXFLOAT;

  for (gint i = 0; i < count; i++)
    for (gint j = i; j < count; j++)
      {
        DappleVector span = colors[j] - colors[i];
        gfloat       share = dapple_vector_dot (lab - colors[i], span) /
                       (dapple_vector_dot (span, span) + 1e-6f);
        gfloat distance = dapple_vector_distance2 (
            lab, colors[i] + span * CLAMP (share, 0, 1));

        least = MIN (least, distance);
      }

  return least;
}

/* Whether the palette is the picture's own, as colours that were extracted from
 * it and the ends of a gradient are: each has its pixels, and their blends have
 * the picture's tints. Lightness counts for little.
 */
static gboolean
is_own_palette (const DappleTraits *traits, const DapplePalette *palette)
{
  const DappleVector weights = { 0.25f, 1, 1, 0 };
  DappleVector       colors[MAX_RAMP], weighted[MAX_RAMP];
  DappleVector       pulls[MAX_RAMP] = { 0 };
  gboolean           is_present[MAX_RAMP] = { 0 };
  gint               n_nearest[MAX_RAMP] = { 0 };
  gint               count = dapple_traits_count_samples (traits);
  gfloat             excess = 0;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      colors[i] = to_oklab (palette->colors[i]);
      weighted[i] = colors[i] * weights;
    }

  for (gint i = 0; i < count; i++)
    {
      DappleVector lab = to_oklab (traits->colors[i]);
      gint         nearest = 0;

      for (gint j = 1; j < palette->n_colors; j++)
        if (dapple_vector_distance2 (lab, colors[j]) <
            dapple_vector_distance2 (lab, colors[nearest]))
          nearest = j;

      n_nearest[nearest]++;
      pulls[nearest] += lab - colors[nearest];
      is_present[nearest] |= dapple_vector_distance2 (lab, colors[nearest]) <
                             NEAR_ONE * NEAR_ONE;
      excess += sqrtf (measure_to_blends (lab * weights, weighted,
                                          palette->n_colors)) -
                OWN_SHARE * sqrtf (get_chroma2 (lab));
    }

  for (gint i = 0; i < palette->n_colors; i++)
    if (n_nearest[i] * palette->n_colors * 16 < count ||
        (! is_present[i] && sqrtf (dapple_vector_dot (pulls[i], pulls[i])) >
                                NEAR_MEAN * (gfloat) n_nearest[i]))
      return FALSE;

  return excess < 0;
}

DappleMapping
dapple_pick_mapping (const DappleTraits   *traits,
                     const DappleSettings *settings,
                     const DapplePalette  *palette)
{
  DappleMapping asked = dapple_settings_ask_for_mapping (settings,
                                                         traits->has_guide);

  /* A picture of one colour is a tone to be dithered, and never art. */
  gboolean may_draw = dapple_settings_allow_sprite (settings) &&
                      count_colors (traits) > 1;
  DapplePalette distinct;
  gint          count;
  gboolean      is_steps;

  if (asked != DAPPLE_MAPPING_AUTO)
    return asked;

  /* A machine fits flat art and screens to its tiles by itself. */
  if (! palette)
    return may_draw && has_figure (traits, PAINTING_RIM) &&
                   ! traits->has_opaque_backdrop &&
                   (is_drawn (traits, 0) || is_painted_figure (traits)) ?
               DAPPLE_MAPPING_SPRITE :
               DAPPLE_MAPPING_COLOR;

  if (traits->n_visible == 0)
    return dapple_mapping_resolve (DAPPLE_MAPPING_AUTO, palette);

  distinct = *palette;
  dapple_palette_drop_repeats (&distinct);
  count = distinct.n_colors;
  is_steps = count <= MAX_RAMP && is_ramp (&distinct);

  /* With steps from dark to light, anything larger than a tile is a scene. */
  if (may_draw &&
      (is_drawn (traits, count) ||
       ((! is_steps || exceeds (traits->n_small, 0.5, traits->n_visible)) &&
        (has_fill (traits) || is_texture (traits)))))
    return DAPPLE_MAPPING_SPRITE;

  /* A ramp would move the palette's own greys. */
  if (is_in_palette (traits, &distinct))
    return DAPPLE_MAPPING_COLOR;

  if (is_grey (traits) &&
      (is_steps || (count <= MAX_RAMP && is_ramp_but_for_one (&distinct))))
    return DAPPLE_MAPPING_RAMP;

  /* A large thing on a plain backdrop is as likely a render or a photograph. */
  if (may_draw && is_painted_figure (traits) &&
      ! (is_steps && traits->has_opaque_backdrop))
    return DAPPLE_MAPPING_SPRITE;

  return is_steps && ! is_own_palette (traits, &distinct) ?
             DAPPLE_MAPPING_RAMP :
             DAPPLE_MAPPING_COLOR;
}
