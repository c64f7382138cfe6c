/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "figures.h"

#include <math.h>

static guint32
mix (guint32 from, guint32 to, gdouble share)
{
  guint32 mixed = 0;

  for (gint shift = 0; shift < 24; shift += 8)
    mixed |= (guint32) lrint ((from >> shift & 255) * (1 - share) +
                              (to >> shift & 255) * share)
             << shift;

  return mixed;
}

static Picture
picture_new_clear (gint width, gint height)
{
  Picture picture = picture_new (width, height);

  memset (picture.data, 0, (gsize) 4 * width * height);

  return picture;
}

void
draw_ball (Picture *picture, gint left, gint top, gint size, guint32 rgb)
{
  for (gint y = 0; y < size; y++)
    for (gint x = 0; x < size; x++)
      {
        gdouble u = (x + 0.5) / size, v = (y + 0.5) / size;
        gdouble shadow = hypot (u - 0.3, v - 0.3) / 0.8;

        if (hypot (u - 0.5, v - 0.5) > 0.5)
          continue;

        picture_set (picture, left + x, top + y,
                     mix (mix (rgb, 0xffffff, 0.1), 0, 0.7 * shadow));
        *picture_alpha (picture, left + x, top + y) = 255;
      }
}

Picture
picture_new_balls (void)
{
  Picture picture = picture_new_clear (80, 40);

  draw_ball (&picture, 0, 0, 40, RED);
  draw_ball (&picture, 42, 2, 36, GREEN);

  return picture;
}

Picture
picture_new_figure (guint32 seed, gint left, gint top, gint side)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Picture           picture = picture_new_clear (side, side);

  for (gint size = 48; size > 8; size -= 12)
    {
      gint x = left + g_rand_int_range (rand, 0, 64 - size);
      gint y = top + g_rand_int_range (rand, 0, 64 - size);

      draw_ball (&picture, x, y, size, g_rand_int (rand) >> 8 | 0x404040);
    }

  return picture;
}

Picture
picture_new_sky (gint width, gint height)
{
  Picture picture = picture_new_flat (0, width, height);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      picture_set (&picture, x, y,
                   mix (0x1e3c8c, 0xb4dcf5, (gdouble) y / (height - 1)));

  return picture;
}

Picture
dither_sprite (DapplePlan *plan, const Picture *source)
{
  g_autoptr (DapplePlan) analysed = kit_analyse (plan, source);

  return dither (analysed, source);
}
