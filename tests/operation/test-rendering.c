/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The operation shows the renderer's pixels, however it is asked and painted
 * on. */

#include "graph.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/pattern/diffusion.h"

#ifdef __SANITIZE_THREAD__
#define FINDS_RACES TRUE
#else
#define FINDS_RACES FALSE
#endif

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
  gboolean diffuses = dapple_diffusion_kernel_find (dapple_choice_find (
                          dapple_setting_find ("pattern")->choices, pattern)) !=
                      NULL;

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
test_input_changes_during_passthrough (void)
{
  GeglRectangle  bounds = { -5, -70, 50, 200 };
  g_auto (Graph) graph = graph_new (bounds, "R'G'B'A u8");

  set_choice (graph.dither, "pattern", "floyd-steinberg");
  assert_shows_fresh_result (&graph, bounds);
  gegl_node_set_passthrough (graph.dither, TRUE);
  paint_noise (graph.pixels, (GeglRectangle) { 0, -60, 20, 20 });
  gegl_node_set_passthrough (graph.dither, FALSE);
  assert_shows_fresh_result (&graph, bounds);
}

static void
test_gaps (void)
{
  for (gint round = 0; round < 40; round++)
    {
      GeglRectangle  bounds = { -3, sometimes (-700, 70, 0), 24, 900 };
      g_auto (Graph) graph =
          graph_new (bounds, formats[round % G_N_ELEMENTS (formats)]);

      pick_settings (graph.dither, round % 2 ? "atkinson" : "floyd-steinberg");
      gegl_node_set (graph.dither, "pixel-size", sometimes (2, 65, 1),
                     "outline", sometimes (1, 3, 0), "background",
                     round % 5 ? "" : "808080", "alpha-threshold",
                     round % 7 ? 0.5 : 0.0, NULL);

      for (gint stroke = 0; stroke < 3; stroke++)
        {
          GeglRectangle          gap = pick_area (&bounds);
          g_autoptr (GeglBuffer) fresh = NULL;

          gegl_buffer_clear (
              graph.pixels,
              GEGL_RECTANGLE (bounds.x, gap.y, bounds.width, gap.height));
          fresh = render_afresh (&graph);
          assert_shows (&graph, fresh, pick_area (&bounds));
          assert_shows (&graph, fresh, bounds);
          paint_noise (graph.pixels,
                       (GeglRectangle) { gap.x, gap.y + gap.height / 2, 1, 1 });
        }
    }
}

/* In any order, so that a view lands in what an earlier one leapt over. */
static void
test_views_below_gaps (void)
{
  for (gint round = 0; round < 30; round++)
    {
      GeglRectangle          bounds = { -3, -2500, 12, 3000 };
      g_autoptr (GeglBuffer) fresh = NULL;
      g_auto (Graph)         graph =
          graph_new (bounds, formats[round % G_N_ELEMENTS (formats)]);

      pick_settings (graph.dither, round % 2 ? "atkinson" : "floyd-steinberg");
      gegl_node_set (graph.dither, "pixel-size", sometimes (2, 65, 1),
                     "outline", sometimes (1, 3, 0), "background",
                     round % 5 ? "" : "808080", NULL);

      for (gint gap = 0; gap < 4; gap++)
        gegl_buffer_clear (graph.pixels,
                           GEGL_RECTANGLE (bounds.x, pick_area (&bounds).y,
                                           bounds.width,
                                           g_test_rand_int_range (100, 500)));

      fresh = render_afresh (&graph);
      for (gint view = 0; view < 6; view++)
        {
          GeglRectangle area = pick_area (&bounds);
          GeglRectangle dab = { bounds.x, 0, bounds.width, 1 };

          area.height = MIN (area.height, 300);
          assert_shows (&graph, fresh, area);

          /* A dab a little above, perhaps just beyond the gap. */
          dab.y = MAX (area.y - g_test_rand_int_range (0, 900), bounds.y);
          paint_noise (graph.pixels, dab);
          g_object_unref (fresh);
          fresh = render_afresh (&graph);
          assert_shows (&graph, fresh, area);
          assert_shows (&graph, fresh, dab);
        }
    }
}

static guint64
count_cached_bytes (void)
{
  guint64 total;

  g_object_get (gegl_stats (), "tile-cache-total", &total, NULL);

  return total;
}

/* A group with a layer parked far above the canvas. */
static void
test_gaps_take_no_memory (void)
{
  GeglRectangle  canvas = { 0, 0, 512, 64 };
  g_auto (Graph) graph = graph_new (canvas, "R'G'B'A u8");
  guint64        before = count_cached_bytes ();

  gegl_buffer_set_extent (graph.pixels, GEGL_RECTANGLE (0, -8000, 512, 8064));
  paint_noise (graph.pixels, (GeglRectangle) { 0, -8000, 16, 16 });
  set_choice (graph.dither, "pattern", "floyd-steinberg");
  g_bytes_unref (read_node (graph.dither, canvas));

  g_assert_cmpuint (count_cached_bytes () - before, <, 512 * 8000 / 2);

  /* A group would make all that is asked for. */
  g_assert_cmpint (gegl_operation_get_required_for_output (
                       gegl_node_get_gegl_operation (graph.dither), "input",
                       GEGL_RECTANGLE (0, -4000, 512, 64))
                       .height,
                   <=, 256);
}

/* What GEGL cannot swap out, or 0 where the C library does not tell. */
static gint64
count_bytes_beside_tiles (void)
{
#ifdef __GLIBC__
  struct mallinfo2 heap = mallinfo2 ();
  guint64          tiles;

  g_object_get (gegl_stats (), "tile-alloc-total", &tiles, NULL);
  if (heap.uordblks > 0)
    return (gint64) (heap.uordblks + heap.hblkhd - tiles);
#endif

  return 0;
}

static void
test_diffusion_keeps_only_tiles (void)
{
  GeglRectangle  bounds = { 0, 0, 512, 4096 };
  g_auto (Graph) graph = graph_new (bounds, "R'G'B'A u8");
  gint64         before, growth;

  set_choice (graph.dither, "pattern", "floyd-steinberg");
  g_bytes_unref (read_node (graph.dither, (GeglRectangle) { 0, 0, 8, 8 }));
  before = count_bytes_beside_tiles ();
  g_bytes_unref (read_node (graph.dither, (GeglRectangle) { 0, 4088, 8, 8 }));
  growth = count_bytes_beside_tiles () - before;

  if (before == 0)
    g_test_skip ("The size of the heap is unknown");

  g_test_message ("%f bytes a pixel",
                  (gdouble) growth / bounds.width / bounds.height);
  g_assert_cmpint (growth, <, bounds.width * bounds.height / 10);
}

/* Pixels of 16 bits have a way of their own, with no floats. */
static void
test_16_bits_equal_floats (void)
{
  GeglRectangle       bounds = { 0, 0, 256, 256 };
  const Babl         *words = babl_format ("R'G'B'A u16");
  g_auto (Graph)      deep = graph_new (bounds, "R'G'B'A u16");
  g_auto (Graph)      floats = graph_new (bounds, "R'G'B'A float");
  gsize               count = (gsize) 256 * 256 * 4;
  g_autofree guint16 *values = g_new (guint16, count);
  g_autofree guint16 *expected = g_new (guint16, count);

  for (gint alpha = 0; alpha < 3; alpha++)
    {
      /* Each channel takes every value. */
      for (gsize i = 0; i < count; i++)
        values[i] = (guint16) (i / 4 * (i % 4 * 7918 + 1));

      gegl_buffer_set (deep.pixels, NULL, 0, words, values,
                       GEGL_AUTO_ROWSTRIDE);
      gegl_buffer_set (floats.pixels, NULL, 0, words, values,
                       GEGL_AUTO_ROWSTRIDE);
      gegl_node_set (deep.dither, "alpha", alpha, NULL);
      gegl_node_set (floats.dither, "alpha", alpha, NULL);
      gegl_node_blit (deep.dither, 1, &bounds, words, values,
                      GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
      gegl_node_blit (floats.dither, 1, &bounds, words, expected,
                      GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
      g_assert_cmpmem (values, count * 2, expected, count * 2);
    }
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
  g_auto (Graph) graph = graph_new ((GeglRectangle) { 0, 0, 8, 8 },
                                    "R'G'B' u8");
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
  g_test_add_func ("/rendering/passthrough",
                   test_input_changes_during_passthrough);

  g_test_add_func ("/rendering/16-bits-equal-floats",
                   test_16_bits_equal_floats);
  g_test_add_func ("/rendering/input-changes-shape", test_input_changes_shape);
  g_test_add_func ("/rendering/8-bit-stays-8-bit", test_8_bit_stays_8_bit);

  /* These tall pictures are diffused, which takes only one thread. */
  if (! FINDS_RACES)
    {
      g_test_add_func ("/rendering/gaps", test_gaps);
      g_test_add_func ("/rendering/views-below-gaps", test_views_below_gaps);
      g_test_add_func ("/rendering/gaps-take-no-memory",
                       test_gaps_take_no_memory);
      g_test_add_func ("/rendering/diffusion-keeps-only-tiles",
                       test_diffusion_keeps_only_tiles);
    }

  return g_test_run ();
}
