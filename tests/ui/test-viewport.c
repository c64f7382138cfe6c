/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include "ui/preview/viewport.h"

static void
test_fit (void)
{
  DappleViewport sprite = { 600, 540, 16, 32, 0, 0, 0 };
  DappleViewport photo = { 600, 540, 4096, 4096, 0, 0, 0 };

  dapple_viewport_fit (&sprite, FALSE);
  g_assert_cmpfloat (sprite.zoom, ==, 16);
  g_assert_cmpint (sprite.x, ==, 172);
  g_assert_cmpint (sprite.y, ==, 14);

  dapple_viewport_fit (&photo, FALSE);
  g_assert_cmpfloat (photo.zoom, ==, 1);
  g_assert_cmpint (dapple_viewport_get_area (&photo, 0).width, ==, 600);

  dapple_viewport_fit (&photo, TRUE);
  g_assert_cmpint (dapple_viewport_get_shrink (&photo), ==, 8);
}

static void
check_span (gint    start,
            gint    length,
            gint    corner,
            gint    room,
            gint    size,
            gdouble zoom)
{
  g_assert_cmpint (length, >, 0);
  g_assert_cmpint (start, >=, 0);
  g_assert_cmpint (start + length, <=, size);

  /* All that is in view, and less than a dot more at either end. */
  g_assert_cmpfloat_with_epsilon (corner + (start + 0.5) * zoom,
                                  MAX (corner, 0), zoom / 2 + 1e-9);
  g_assert_cmpfloat_with_epsilon (corner + (start + length - 0.5) * zoom,
                                  MIN (corner + size * zoom, room),
                                  zoom / 2 + 1e-9);
}

static void
test_wandering (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gint round = 0; round < 500; round++)
    {
      DappleViewport view = {
        .width = g_rand_int_range (rand, 320, 4000),
        .height = g_rand_int_range (rand, 320, 2000),
        .picture_width = (gint) exp2 (g_rand_double_range (rand, 0, 19)),
        .picture_height = (gint) exp2 (g_rand_double_range (rand, 0, 19)),
      };

      dapple_viewport_fit (&view, g_rand_boolean (rand));

      for (gint step = 0; step < 40; step++)
        {
          GeglRectangle area;

          dapple_viewport_zoom (&view, g_rand_boolean (rand),
                                g_rand_double (rand) * view.width,
                                g_rand_double (rand) * view.height);
          dapple_viewport_move (&view,
                                view.x + g_rand_int_range (rand, -900, 900),
                                view.y + g_rand_int_range (rand, -900, 900));
          area = dapple_viewport_get_area (&view, 0);

          g_assert_cmpfloat (
              fmod (view.zoom * dapple_viewport_get_shrink (&view), 1), ==, 0);
          g_assert_cmpint (area.x % dapple_viewport_get_shrink (&view), ==, 0);
          check_span (area.x, area.width, view.x, view.width,
                      view.picture_width, view.zoom);
          check_span (area.y, area.height, view.y, view.height,
                      view.picture_height, view.zoom);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/viewport/fit", test_fit);
  g_test_add_func ("/viewport/wandering", test_wandering);

  return g_test_run ();
}
