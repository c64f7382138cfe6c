/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/choose/choose.h"
#include "core/error.h"
#include "kit.h"

#define N_PIXELS 60

static DapplePalette
parse (const gchar *text)
{
  DapplePalette palette = { 0 };

  g_assert_true (dapple_palette_parse_hex (&palette, text, NULL));

  return palette;
}

static void
assert_chooses (const DapplePaletteRequest *request,
                const gchar                *pixels,
                const gchar                *expected)
{
  DapplePalette     picture = parse (pixels), result;
  g_autofree gchar *text = NULL;

  dapple_palette_choose (request, picture.colors, picture.n_colors, &result);
  text = dapple_palette_to_hex (&result);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_examples (void)
{
  DapplePaletteRequest request = { .count = 2 };

  assert_chooses (&request, "f00000 100000 f40000 140000", "120000 f20000");

  /* The kept colour serves the reds, so the other is left for the darks. */
  request.keep = parse ("ff0000");
  assert_chooses (&request, "f00000 100000 f40000 140000", "120000 ff0000");

  request.keep.n_colors = 0;
  request.from = parse (PICO_8);
  assert_chooses (&request, "f00040 202850 f80050 182050", "1d2b53 ff004d");
}

static void
test_promises (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (16);

  for (gint round = 0; round < 48; round++)
    {
      DapplePaletteRequest request = { .count = g_rand_int_range (rand, 1, 7),
                                       .method = round % 2 };
      guint32              mask = round % 3 ? 0xffffff : 0x0101ff;
      gint                 n_pixels = g_rand_int_range (rand, 1, N_PIXELS);
      DappleColor          pixels[N_PIXELS];
      DapplePalette        result, tidied;

      for (gint i = 0; i < n_pixels; i++)
        pixels[i] = dapple_color_unpack (g_rand_int (rand) & mask);
      for (gint i = g_rand_int_range (rand, 0, request.count + 1); i > 0; i--)
        request.keep.colors[request.keep.n_colors++] =
            dapple_color_unpack (g_rand_int (rand) & mask);
      if (round % 4 > 1)
        {
          request.from = request.keep;
          for (gint i = g_rand_int_range (rand, 1, 12); i > 0; i--)
            request.from.colors[request.from.n_colors++] =
                dapple_color_unpack (g_rand_int (rand) & 0xc0c0c0);
        }

      g_assert_true (dapple_palette_request_check (&request, NULL));
      dapple_palette_choose (&request, pixels, n_pixels, &result);

      g_assert_cmpint (result.n_colors, >, 0);
      g_assert_cmpint (result.n_colors, <=, request.count);
      for (gint i = 0; i < request.keep.n_colors; i++)
        g_assert_cmpint (dapple_palette_find (&result, request.keep.colors[i]),
                         >=, 0);

      if (request.from.n_colors > 0)
        g_assert_cmpint (result.n_colors, ==,
                         MIN (request.count, dapple_palette_list_distinct (
                                                 &request.from, NULL)));
      for (gint i = 0; request.from.n_colors > 0 && i < result.n_colors; i++)
        g_assert_cmpint (dapple_palette_find (&request.from, result.colors[i]),
                         >=, 0);

      tidied = result;
      dapple_palette_tidy (&tidied);
      g_assert_cmpmem (tidied.colors, tidied.n_colors * sizeof (DappleColor),
                       result.colors, result.n_colors * sizeof (DappleColor));
    }
}

static void
test_impossible_requests (void)
{
  DapplePaletteRequest requests[] = {
    { .count = 1, .keep = parse (BW) },
    { .count = 4, .keep = parse (BW), .from = parse (PICO_8) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (requests); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (dapple_palette_request_check (&requests[i], &error));
      g_assert_cmpstr (dapple_error_get_argument (error), ==, "keep");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/choose/examples", test_examples);
  g_test_add_func ("/choose/promises", test_promises);
  g_test_add_func ("/choose/impossible-requests", test_impossible_requests);

  return g_test_run ();
}
