/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "kit.h"
#include "render/buffer.h"
#include "render/render.h"

#define WIDTH  300
#define HEIGHT 150

static GeglBuffer *
new_buffer (GRand *rand, const gchar *format)
{
  gint tile_width = 8 << g_rand_int_range (rand, 0, 5);
  gint tile_height = 8 << g_rand_int_range (rand, 0, 5);

  return g_object_new (GEGL_TYPE_BUFFER, "width", WIDTH, "height", HEIGHT,
                       "tile-width", tile_width, "tile-height", tile_height,
                       "format", babl_format (format), NULL);
}

/* Whatever the tiles, the threads and the areas asked for, in whatever order.
 */
static void
test_pieces_equal_the_whole (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);

  for (gint round = 0; round < 80; round++)
    {
      g_autoptr (DapplePlan) plan = plan_new_random (rand);
      g_auto (Picture)       picture = picture_new_random (
          rand, dapple_plan_get_palette (plan), WIDTH, HEIGHT);
      g_auto (Picture)         expected = picture_new (WIDTH, HEIGHT);
      g_auto (Picture)         rendered = { 0 };
      g_auto (DappleOwnedView) coverage = { 0 };
      g_auto (DappleSource)    source = { .pixels = new_buffer (rand, "R'G'B'A "
                                                                         "u8"),
                                          .bounds = { 0, 0, WIDTH, HEIGHT } };
      g_autoptr (GeglBuffer)   result = new_buffer (rand, "R'G'B'A u8");
      DappleViews   views = { .source = picture, .result = expected };
      gint          x = g_rand_int_range (rand, 0, WIDTH);
      gint          y = g_rand_int_range (rand, 0, HEIGHT);
      GeglRectangle areas[] = { { x, y, WIDTH, HEIGHT },
                                { 0, y, x, HEIGHT },
                                { -9, -9, 2 * WIDTH, y + 9 } };

      g_object_set (gegl_config (), "threads", 1 + round % 4, NULL);
      gegl_buffer_set (source.pixels, NULL, 0, NULL, picture.data,
                       GEGL_AUTO_ROWSTRIDE);

      if (round % 3 == 0)
        {
          source.selection = new_buffer (rand, "Y u8");
          gegl_buffer_set (source.selection, NULL, 0, NULL, picture.data,
                           GEGL_AUTO_ROWSTRIDE);
          coverage = dapple_view_new_from_selection (source.selection,
                                                     picture.rect);
          views.selection = coverage;
        }

      for (gsize i = 0; i < G_N_ELEMENTS (areas); i++)
        g_assert_true (dapple_render (plan, &source, result, &areas[i], NULL));

      dapple_dither_whole (plan, &views, NULL);
      rendered = dapple_view_new_from_buffer (result, picture.rect);
      picture_assert_equal (&rendered, &expected);
    }
}

static gboolean
stop_half_way (gdouble fraction, gpointer data)
{
  g_assert_cmpfloat (fraction, >, *(gdouble *) data);
  *(gdouble *) data = fraction;

  return fraction < 0.5;
}

static void
test_progress_can_stop_it (void)
{
  static const gchar *const patterns[] = { "bayer", "atkinson" };

  g_object_set (gegl_config (), "threads", 2, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (BW, "pattern=%s", patterns[i]);
      g_auto (DappleSource)  source = { .bounds = { 0, 0, 4096, 4096 } };
      g_autoptr (GeglBuffer) result =
          gegl_buffer_new (&source.bounds, babl_format ("R'G'B'A u8"));
      gdouble reached = 0;

      source.pixels = gegl_buffer_dup (result);
      g_assert_false (
          dapple_render (plan, &source, result, &source.bounds,
                         &(DappleProgress) { stop_half_way, &reached }));
      g_assert_cmpfloat_with_epsilon (reached, 0.6, 0.15);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gegl_init (NULL, NULL);
  g_test_add_func ("/render/pieces-equal-the-whole",
                   test_pieces_equal_the_whole);
  g_test_add_func ("/render/progress-can-stop-it", test_progress_can_stop_it);

  return g_test_run ();
}
