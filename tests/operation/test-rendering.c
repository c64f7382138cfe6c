/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The operation shows the renderer's pixels, however it is asked and painted
 * on. */

#include "graph.h"

#include "core/settings.h"

static const gchar *const formats[] = { "R'G'B'A u8", "R'G'B'A u16",
                                        "RGBA float" };

static gint
sometimes (gint low, gint high, gint otherwise)
{
  return g_test_rand_bit () ? g_test_rand_int_range (low, high) : otherwise;
}

static void
pick_settings (GeglNode *dither, const gchar *pattern)
{
  set_choice (dither, "pattern", pattern);
  set_choice (dither, "palette", g_test_rand_bit () ? "gameboy" : "pico-8");
  gegl_node_set (dither, "custom-pattern", "0 2 4; 5 3 1", "pixel-size",
                 sometimes (2, 12, 1), "cell-width", sometimes (1, 40, 0),
                 "cell-height", sometimes (1, 150, 0), "origin-x",
                 sometimes (-99, 99, 0), "origin-y", sometimes (-99, 99, 0),
                 "offset-y", sometimes (-9, 9, 0), "alpha",
                 g_test_rand_int_range (0, 3), NULL);
}

static void
test_painting (gconstpointer pattern)
{
  gboolean diffuses = g_str_equal (pattern, "floyd-steinberg") ||
                      g_str_equal (pattern, "atkinson");

  for (gint round = 0; round < (diffuses ? 12 : 3); round++)
    {
      GeglRectangle  bounds = { sometimes (-70, 70, 0), sometimes (-70, 70, 0),
                                g_test_rand_int_range (1, 60),
                                g_test_rand_int_range (1, 300) };
      g_auto (Graph) graph =
          graph_new (bounds, formats[round % G_N_ELEMENTS (formats)]);

      pick_settings (graph.dither, pattern);

      for (gint dab = 0; dab < 4; dab++)
        {
          assert_shows_fresh_result (&graph, pick_area (&bounds));
          if (g_test_rand_bit ())
            assert_shows_fresh_result (&graph, bounds);
          paint_noise (graph.pixels, pick_area (&bounds));
        }

      assert_shows_fresh_result (&graph, bounds);
    }
}

/* The last block of one strip reads the first rows of the next. */
static void
test_dab_below_a_strip (void)
{
  GeglRectangle  bounds = { 0, 0, 200, 200 };
  g_auto (Graph) graph = graph_new (bounds, "R'G'B'A u8");

  set_choice (graph.dither, "pattern", "floyd-steinberg");
  gegl_node_set (graph.dither, "pixel-size", 7, NULL);
  assert_shows_fresh_result (&graph, bounds);
  paint_noise (graph.pixels, (GeglRectangle) { 0, 64, 200, 6 });
  assert_shows_fresh_result (&graph, bounds);
}

static gint
count_rows_required (Graph *graph, GeglRectangle area)
{
  return gegl_operation_get_required_for_output (
             gegl_node_get_gegl_operation (graph->dither), "input", &area)
      .height;
}

static void
test_diffusion_resumes (void)
{
  g_auto (Graph) graph = graph_new ((GeglRectangle) { 0, 0, 64, 2048 },
                                    "R'G'B'A u8");
  GeglRectangle  dab = { 8, 1500, 20, 20 };

  set_choice (graph.dither, "pattern", "floyd-steinberg");
  assert_shows_fresh_result (&graph, (GeglRectangle) { 0, 1472, 32, 128 });
  g_assert_cmpint (
      count_rows_required (&graph, (GeglRectangle) { 32, 1472, 32, 128 }), ==,
      0);
  g_assert_cmpint (
      count_rows_required (&graph, (GeglRectangle) { 0, 1600, 32, 128 }), ==,
      128);

  paint_noise (graph.pixels, dab);
  g_assert_cmpint (count_rows_required (&graph, dab), >=, dab.height);
  g_assert_cmpint (count_rows_required (&graph, dab), <=, 256);
}

static void
test_input_changes_shape (void)
{
  g_auto (Graph) graph = graph_new ((GeglRectangle) { 0, 0, 50, 150 },
                                    "R'G'B'A u8");
  GeglRectangle  bounds = { -9, -5, 70, 200 };

  set_choice (graph.dither, "pattern", "atkinson");
  assert_shows_fresh_result (&graph, *gegl_buffer_get_extent (graph.pixels));

  g_object_unref (graph.pixels);
  graph.pixels = gegl_buffer_new (&bounds, babl_format ("RGBA float"));
  paint_noise (graph.pixels, bounds);
  gegl_node_set (gegl_node_get_producer (graph.dither, "input", NULL), "buffer",
                 graph.pixels, NULL);
  assert_shows_fresh_result (&graph, bounds);
}

static void
test_8_bit_stays_8_bit (void)
{
  g_auto (Graph) graph = graph_new ((GeglRectangle) { 0, 0, 8, 8 }, "R'G'B' "
                                                                    "u8");
  GeglOperation *operation = gegl_node_get_gegl_operation (graph.dither);

  assert_shows_fresh_result (&graph, *gegl_buffer_get_extent (graph.pixels));
  g_assert_cmpstr (
      babl_get_name (gegl_operation_get_format (operation, "input")), ==,
      "R'G'B'A u8");
  g_assert_cmpstr (
      babl_get_name (gegl_operation_get_format (operation, "output")), ==,
      "R'G'B'A u8");
}

gint
main (gint argc, gchar **argv)
{
  start (&argc, &argv);

  for (const DappleChoice *pattern = dapple_setting_find ("pattern")->choices;
       pattern->name; pattern++)
    {
      g_autofree gchar *path = g_strconcat ("/rendering/painting/",
                                            pattern->name, NULL);

      g_test_add_data_func (path, pattern->name, test_painting);
    }

  g_test_add_func ("/rendering/dab-below-a-strip", test_dab_below_a_strip);
  g_test_add_func ("/rendering/diffusion-resumes", test_diffusion_resumes);
  g_test_add_func ("/rendering/input-changes-shape", test_input_changes_shape);
  g_test_add_func ("/rendering/8-bit-stays-8-bit", test_8_bit_stays_8_bit);

  return g_test_run ();
}
