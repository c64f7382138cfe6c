/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Only luma is sharpened, because a halo of another hue would bring in palette
 * colours that the picture does not have. Neighbours count by their alpha, so
 * the edge of a figure gets no halo at all.
 */

#include "core/steps/sharpen.h"

#include <math.h>

/* How often the difference from the blur is added, at an amount of 1. */
#define FULL_GAIN 2.5

/* By how much the pixel at @x, @y is lighter than a binomial blur round it. */
static gdouble
get_detail (const DapplePatch *patch, const gint32 *lumas, gint x, gint y)
{
  gint   width = patch->rect.width;
  gint32 own = lumas[(gsize) y * width + x];
  gint64 sum = 0;
  gint64 weights = 0;

  for (gint v = MAX (y - 1, 0); v < MIN (y + 2, patch->rect.height); v++)
    for (gint u = MAX (x - 1, 0); u < MIN (x + 2, width); u++)
      {
        gsize  place = (gsize) v * width + u;
        gint64 weight = (gint64) patch->pixels[place].a
                        << ((u == x) + (v == y));

        sum += weight * (own - lumas[place]);
        weights += weight;
      }

  return (gdouble) sum / (gdouble) (1000 * weights);
}

static inline guint16
shift (guint16 value, glong change)
{
  return (guint16) CLAMP (value + change, 0, DAPPLE_FULL);
}

void
dapple_sharpen (DapplePatch *patch, gdouble amount)
{
  gsize              area = dapple_rect_get_area (patch->rect);
  g_autofree gint32 *lumas = g_new0 (gint32, area);
  DapplePixel       *pixel = patch->pixels;

  for (gsize i = 0; i < area; i++)
    lumas[i] = dapple_pixel_get_luma (patch->pixels[i]);

  for (gint y = 0; y < patch->rect.height; y++)
    for (gint x = 0; x < patch->rect.width; x++, pixel++)
      if (pixel->a > 0)
        {
          glong change =
              lrint (get_detail (patch, lumas, x, y) * amount * FULL_GAIN);

          *pixel = (DapplePixel) { shift (pixel->r, change),
                                   shift (pixel->g, change),
                                   shift (pixel->b, change), pixel->a };
        }
}
