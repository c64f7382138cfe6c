/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "enlarge.h"

#include <math.h>

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "core/reduce/reduce.h"

/* Takes the @pixbuf. */
static Picture
from_pixbuf (GdkPixbuf *pixbuf)
{
  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (pixbuf, FALSE, 0, 0, 0);
  DappleView            view = { gdk_pixbuf_get_pixels (rgba),
                                 { 0, 0, gdk_pixbuf_get_width (rgba),
                                   gdk_pixbuf_get_height (rgba) },
                                 DAPPLE_FORMAT_RGBA8 };

  g_object_unref (pixbuf);

  return dapple_view_copy (&view, view.rect);
}

Picture
load_picture (const gchar *path)
{
  return from_pixbuf (gdk_pixbuf_new_from_file (
      g_test_get_filename (G_TEST_DIST, path, NULL), NULL));
}

Picture
load_photo (gint number)
{
  static const gchar *const paths[] = { "../data/photos/astronaut.png",
                                        "../data/photos/cat.png",
                                        "../data/photos/coffee.png",
                                        "../data/photos/rocket.png" };

  return load_picture (paths[number % G_N_ELEMENTS (paths)]);
}

Picture
new_art (GRand *rand, const DapplePlan *plan)
{
  g_auto (Picture) photo = load_photo (g_rand_int_range (rand, 0, 3));
  gint             width = g_rand_int_range (rand, 24, 56);
  g_auto (Picture) small = picture_new (width, g_rand_int_range (rand, 24, 56));

  dapple_resample (&photo, photo.rect, DAPPLE_AVERAGE_LIGHT, &small);

  return dither (plan, &small);
}

/* For each new pixel, where its centre lies among the @count old ones. */
static GArray *
list_places (gint count, gdouble times, gdouble drift, GRand *rand)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (gdouble));
  gdouble start = 0;

  times = round (count * times) / count;
  for (gint cell = 0; cell < count; cell++)
    {
      gdouble width = times * (1 + drift * g_rand_double_range (rand, -1, 1));

      while (places->len + 0.5 < start + width)
        g_array_append_vals (
            places, &(gdouble) { cell + (places->len + 0.5 - start) / width },
            1);
      start += width;
    }

  return places;
}

static gdouble
get_weight (gdouble place, gint cell, gboolean is_bicubic)
{
  gdouble away = fabs (place - 0.5 - cell);

  if (! is_bicubic)
    return cell == (gint) place;

  return away < 1 ? (1.5 * away - 2.5) * away * away + 1 :
         away < 2 ? ((2.5 - 0.5 * away) * away - 4) * away + 2 :
                    0;
}

Picture
enlarge (const Picture *art,
         gdouble        times,
         gboolean       is_bicubic,
         gdouble        drift,
         GRand         *rand)
{
  g_autoptr (GArray) across = list_places (art->rect.width, times, drift, rand);
  g_autoptr (GArray) down = list_places (art->rect.height, times, drift, rand);
  Picture            large = picture_new ((gint) across->len, (gint) down->len);
  guint8            *bytes = large.data;

  for (guint i = 0; i < across->len * down->len; i++)
    {
      gdouble x = g_array_index (across, gdouble, i % across->len);
      gdouble y = g_array_index (down, gdouble, i / across->len);
      gdouble sums[4] = { 0 };
      gint    reach = is_bicubic ? 2 : 0;

      for (gint v = (gint) y - reach; v <= (gint) y + reach; v++)
        for (gint u = (gint) x - reach; u <= (gint) x + reach; u++)
          {
            gdouble weight = get_weight (x, u, is_bicubic) *
                             get_weight (y, v, is_bicubic);
            const guint8 *old =
                dapple_view_at (art, CLAMP (u, 0, art->rect.width - 1),
                                CLAMP (v, 0, art->rect.height - 1));

            for (gint channel = 0; channel < 4; channel++)
              sums[channel] += weight * old[channel];
          }

      for (gint channel = 0; channel < 4; channel++)
        *bytes++ = (guint8) CLAMP (sums[channel] + 0.5, 0, 255);
    }

  return large;
}

void
compress_as_jpeg (Picture *picture)
{
  gint width = picture->rect.width, height = picture->rect.height;
  g_autoptr (GdkPixbuf)    rgb = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8,
                                                 width, height);
  g_autoptr (GInputStream) stream = NULL;
  gchar                   *file;
  gsize                    size;

  for (gsize y = 0; y < (gsize) height; y++)
    for (gsize x = 0; x < (gsize) width; x++)
      memcpy (gdk_pixbuf_get_pixels (rgb) + y * gdk_pixbuf_get_rowstride (rgb) +
                  3 * x,
              dapple_view_at (picture, (gint) x, (gint) y), 3);

  g_assert_true (gdk_pixbuf_save_to_buffer (rgb, &file, &size, "jpeg", NULL,
                                            "quality", "75", NULL));
  stream = g_memory_input_stream_new_from_data (file, (gssize) size, g_free);

  picture_clear (picture);
  *picture = from_pixbuf (gdk_pixbuf_new_from_stream (stream, NULL, NULL));
}
