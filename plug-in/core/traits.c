/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/traits.h"

#include "core/pattern/matrix.h"

#define MAX_ROWS 96

/* Neighbours that differ by more levels than this have an edge between them. */
#define EDGE 32

/* Up to this many, they are part of a gradient, or noise. */
#define SOFT 4

/* GIMP hands out whole tiles, so of a tall layer only a few bands are read. */
#define TALL    1024
#define N_BANDS 4
#define BAND    128

/* How many levels the noise of a backdrop may have. */
#define NOISE 16

/* No side of a game's tile is longer, nor that of a texture. */
#define MAX_TILE    128
#define MAX_TEXTURE 512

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
  traits->n_soft += difference > 0 && difference <= SOFT * DAPPLE_LEVEL;
  traits->n_edges += difference > EDGE * DAPPLE_LEVEL;
}

/* Anywhere in its share of the height, or a sheet's rows might all be met at
 * one place.
 */
static gint
pick_row (gint number, gint n_rows, gint height)
{
  gint in_band = MAX_ROWS / N_BANDS;

  if (height <= TALL)
    return number * height / n_rows +
           (gint) (dapple_scramble (number) % (guint) (height / n_rows));

  return (2 * (number / in_band) + 1) * (height / BAND) / (2 * N_BANDS) * BAND +
         number % in_band * (BAND / in_band);
}

static gboolean
is_near (DapplePixel pixel, DapplePixel other)
{
  return is_visible (pixel) &&
         get_difference (pixel, other) <= NOISE * DAPPLE_LEVEL;
}

/* How much pixels differ across the seam where a layer meets itself, and from
 * their neighbours on their own side of it.
 */
typedef struct
{
  gint64 across, beside;
} Seam;

/* A plain margin meets itself too, and tells nothing. */
static gboolean
is_hidden (Seam seam, gint length)
{
  return seam.beside > (gint64) length * SOFT / 2 * DAPPLE_LEVEL &&
         seam.across <= 2 * seam.beside;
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
  gint64                  n_before = traits->n_visible;
  Seam                    sides = { 0 }, ends = { 0 };

  read (layer, 0, row);
  read (layer, height - 1, below);
  backdrop = find_backdrop (row, below, width);
  traits->has_opaque_backdrop |= is_visible (backdrop);

  if (is_visible (*row) && is_near (row[width - 1], *row) &&
      (is_near (*below, *row) || is_near (below[width - 1], *row)))
    traits->corner = *row;

  for (gint x = 0; x < width; x++)
    ends.across += get_difference (row[x], below[x]);

  read (layer, MIN (1, height - 1), below);
  for (gint x = 0; x < width; x++)
    ends.beside += get_difference (row[x], below[x]);

  for (gint i = 0; i < n_rows; i++)
    {
      gint y = pick_row (i, n_rows, height);

      read (layer, y, row);
      read (layer, MIN (y + 1, height - 1), below);
      sides.across += get_difference (row[0], row[width - 1]);
      sides.beside += get_difference (row[0], row[MIN (1, width - 1)]);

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

  if (MAX (width, height) <= MAX_TILE)
    traits->n_small += traits->n_visible - n_before;
  if (MAX (width, height) <= MAX_TEXTURE && is_hidden (sides, n_rows) &&
      is_hidden (ends, width))
    traits->n_seamless += traits->n_visible - n_before;
  if (bottom >= 0)
    traits->n_boxed += (gint64) (right + 1 - left) * (bottom + 1 - top);
}

gint
dapple_traits_count_samples (const DappleTraits *traits)
{
  return (gint) MIN (traits->n_visible, DAPPLE_N_TRAIT_COLORS);
}

gboolean
dapple_key_suggest (const DappleTraits *traits, DappleColor *key)
{
  gint count = dapple_traits_count_samples (traits), n_near = 0;
  gint sums[3] = { 0 };

  for (gint i = 0; is_visible (traits->corner) && i < count; i++)
    if (is_near (dapple_color_to_pixel (traits->colors[i]), traits->corner))
      {
        n_near++;
        sums[0] += traits->colors[i].r;
        sums[1] += traits->colors[i].g;
        sums[2] += traits->colors[i].b;
      }

  if (n_near == 0 || n_near <= count / 8 || n_near == count)
    return FALSE;

  *key = (DappleColor) { (guint8) ((sums[0] + n_near / 2) / n_near),
                         (guint8) ((sums[1] + n_near / 2) / n_near),
                         (guint8) ((sums[2] + n_near / 2) / n_near) };

  return TRUE;
}
