/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/traits.h"

#include <math.h>

#include "core/pattern/matrix.h"
#include "core/plan.h"
#include "core/sprite/analysis.h"

#define MAX_ROWS 96

/* Neighbours that differ by more levels than this have an edge between them. */
#define EDGE 32

/* The share of a figure that is its rim, for one about 100 and one about 700
 * pixels across. It is the same for a sheet of such figures.
 */
#define SPRITE_RIM   0.05
#define PAINTING_RIM 0.008

/* Fewer colours than this in the sample were chosen by hand. */
#define FEW_COLORS 48

/* Below this chroma in Oklab, a colour passes for grey. */
#define NEUTRAL 2.5f

/* How near in Oklab a colour is to the mean of the pixels that it stands for.
 */
#define AMID 3.3f

/* No palette that has more colours is taken for a ramp. */
#define MAX_RAMP DAPPLE_MAX_MATERIAL_COLORS

static gboolean
is_visible (DapplePixel pixel)
{
  return pixel.a > DAPPLE_FULL / 2;
}

static gint
get_difference (DapplePixel a, DapplePixel b)
{
  return MAX (MAX (ABS (a.r - b.r), ABS (a.g - b.g)), ABS (a.b - b.b));
}

static gboolean
is_figure (DapplePixel pixel, DapplePixel backdrop)
{
  return is_visible (pixel) &&
         ! (is_visible (backdrop) && get_difference (pixel, backdrop) == 0);
}

/* The colour of both top corners and a third, or else a clear one. */
static DapplePixel
find_backdrop (const DapplePixel *top, const DapplePixel *bottom, gint width)
{
  if (is_figure (top[width - 1], *top) ||
      (is_figure (*bottom, *top) && is_figure (bottom[width - 1], *top)))
    return (DapplePixel) { 0 };

  return *top;
}

/* Reservoir sampling. */
static void
add_color (DappleTraits *traits, DapplePixel pixel)
{
  gint64 place = traits->n_visible++;

  if (place >= DAPPLE_N_TRAIT_COLORS)
    place = dapple_scramble ((guint32) place) % traits->n_visible;
  if (place < DAPPLE_N_TRAIT_COLORS)
    traits->colors[place] = (DappleColor) { pixel.r >> 8, pixel.g >> 8,
                                            pixel.b >> 8 };
}

static void
add_pixel (DappleTraits *traits,
           DapplePixel   pixel,
           DapplePixel   right,
           DapplePixel   below)
{
  gint difference = MAX (is_visible (right) ? get_difference (pixel, right) : 0,
                         is_visible (below) ? get_difference (pixel, below) :
                                              0);

  add_color (traits, pixel);
  traits->n_flat += difference == 0;
  traits->n_edges += difference > EDGE * DAPPLE_LEVEL;
}

void
dapple_traits_add (DappleTraits      *traits,
                   gint               width,
                   gint               height,
                   DapplePixelRowFunc read,
                   gconstpointer      layer)
{
  g_autofree DapplePixel *row = g_new (DapplePixel, width);
  g_autofree DapplePixel *below = g_new (DapplePixel, width);
  gint                    n_rows = MIN (height, MAX_ROWS);
  gint                    left = width, right = -1, top = n_rows, bottom = -1;
  DapplePixel             backdrop;

  read (layer, 0, row);
  read (layer, height - 1, below);
  backdrop = find_backdrop (row, below, width);

  for (gint i = 0; i < n_rows; i++)
    {
      /* Anywhere in its share of the height, or a sheet's rows might all be met
       * at one place.
       */
      gint y = i * height / n_rows +
               (gint) (dapple_scramble (i) % (guint) (height / n_rows));

      read (layer, y, row);
      read (layer, MIN (y + 1, height - 1), below);

      for (gint x = 0; x < width; x++)
        {
          DapplePixel next = row[MIN (x + 1, width - 1)];
          gboolean    is_inside = is_figure (row[x], backdrop);

          if (is_visible (row[x]))
            add_pixel (traits, row[x], next, below[x]);

          /* All sides count, since a bust may run off the others. */
          traits->n_rim += is_figure (next, backdrop) != is_inside ||
                           is_figure (below[x], backdrop) != is_inside;
          if (! is_inside)
            continue;

          traits->n_figure++;
          left = MIN (left, x);
          right = MAX (right, x);
          top = MIN (top, i);
          bottom = i;
        }
    }

  if (bottom >= 0)
    traits->n_boxed += (gint64) (right + 1 - left) * (bottom + 1 - top);
}

static gint
count_samples (const DappleTraits *traits)
{
  return (gint) MIN (traits->n_visible, DAPPLE_N_TRAIT_COLORS);
}

static gboolean
exceeds (gint64 part, gdouble share, gint64 whole)
{
  return (gdouble) part > share * (gdouble) whole;
}

static gboolean
has_few_colors (const DappleTraits *traits)
{
  DapplePalette seen = { 0 };
  gint          limit = MIN (FEW_COLORS, count_samples (traits) / 4);

  for (gint i = 0; i < count_samples (traits) && seen.n_colors <= limit; i++)
    if (dapple_palette_find (&seen, traits->colors[i]) < 0)
      seen.colors[seen.n_colors++] = traits->colors[i];

  return seen.n_colors <= limit;
}

/* A small figure, or flat colours with edges. A gradient has no edges. */
static gboolean
is_drawn (const DappleTraits *traits)
{
  return exceeds (traits->n_rim, SPRITE_RIM, traits->n_figure) ||
         (exceeds (traits->n_edges, 0.003, traits->n_visible) &&
          exceeds (traits->n_flat, 0.6, traits->n_visible)) ||
         (exceeds (traits->n_edges, 0.05, traits->n_visible) &&
          has_few_colors (traits));
}

/* A photograph with a clear margin fills its box. */
static gboolean
is_painted_figure (const DappleTraits *traits)
{
  return exceeds (traits->n_rim, PAINTING_RIM, traits->n_figure) &&
         ! exceeds (traits->n_figure, 0.9, traits->n_boxed);
}

static gboolean
is_in_palette (const DappleTraits *traits, const DapplePalette *palette)
{
  gint count = count_samples (traits), n_missing = 0;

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

  for (gint i = 0; i < count_samples (traits); i++)
    n_tinted += get_chroma2 (to_oklab (traits->colors[i])) > 1;

  return n_tinted <= count_samples (traits) / 50;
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

/* Whether the palette comes much nearer to the picture than greys would, as a
 * gradient's ends do. Lightness counts for little.
 */
static gboolean
has_the_tints (const DappleTraits *traits, const DapplePalette *palette)
{
  const DappleVector weights = { 0.25f, 1, 1, 0 };
  DappleVector       colors[MAX_RAMP];
  gfloat             to_greys = 0, to_palette = 0;

  for (gint i = 0; i < palette->n_colors; i++)
    colors[i] = to_oklab (palette->colors[i]) * weights;

  for (gint i = 0; i < count_samples (traits); i++)
    {
      DappleVector lab = to_oklab (traits->colors[i]) * weights;

      to_greys += sqrtf (get_chroma2 (lab));
      to_palette += sqrtf (measure_to_blends (lab, colors, palette->n_colors));
    }

  return to_palette < 0.45f * to_greys;
}

/* Colours that were taken from a picture lie amid the pixels nearest to them.
 */
static gboolean
holds_the_means (const DappleTraits *traits, const DapplePalette *palette)
{
  DappleVector colors[MAX_RAMP], pulls[MAX_RAMP] = { 0 };
  gfloat       total = 0;

  for (gint i = 0; i < palette->n_colors; i++)
    colors[i] = to_oklab (palette->colors[i]);

  for (gint i = 0; i < count_samples (traits); i++)
    {
      DappleVector lab = to_oklab (traits->colors[i]);
      gint         nearest = 0;

      for (gint j = 1; j < palette->n_colors; j++)
        if (dapple_vector_distance2 (lab, colors[j]) <
            dapple_vector_distance2 (lab, colors[nearest]))
          nearest = j;

      pulls[nearest] += lab - colors[nearest];
    }

  for (gint i = 0; i < palette->n_colors; i++)
    total += sqrtf (dapple_vector_dot (pulls[i], pulls[i]));

  return total < AMID * (gfloat) count_samples (traits);
}

DappleMapping
dapple_traits_pick_mapping (const DappleTraits  *traits,
                            const DapplePalette *palette)
{
  DapplePalette distinct = { 0 };
  guint16       entries[DAPPLE_MAX_COLORS];
  gint          count = dapple_palette_list_distinct (palette, entries);
  gboolean      is_small = count <= MAX_RAMP;

  if (traits->n_visible == 0)
    return dapple_mapping_resolve (DAPPLE_MAPPING_AUTO, palette);
  if (is_drawn (traits))
    return DAPPLE_MAPPING_SPRITE;

  for (; distinct.n_colors < count; distinct.n_colors++)
    distinct.colors[distinct.n_colors] =
        palette->colors[entries[distinct.n_colors]];

  /* A ramp would move the palette's own greys. */
  if (is_in_palette (traits, &distinct))
    return DAPPLE_MAPPING_COLOR;

  if (is_small && is_grey (traits) &&
      (is_ramp (&distinct) || is_ramp_but_for_one (&distinct)))
    return DAPPLE_MAPPING_RAMP;
  if (is_painted_figure (traits))
    return DAPPLE_MAPPING_SPRITE;

  return is_small && is_ramp (&distinct) &&
                 ! holds_the_means (traits, &distinct) &&
                 ! has_the_tints (traits, &distinct) ?
             DAPPLE_MAPPING_RAMP :
             DAPPLE_MAPPING_COLOR;
}
