/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "kit.h"

#define ALL 4096 /* the pixels that count_in_flat() counts */

static const gchar *const palettes[] = {
  (PICO_8),
  "336699",                                    /* one colour */
  "ff0000 00ff00 ff0000 0000ff 00ff00 000000", /* repeats */
  "000000 444444 454545 888888 ffffff",        /* greys */
  "000000 400000 800000 c00000 ff0000",        /* a line in linear light */
  "102030 304050 506070 708090 90a0b0",        /* a line in encoded values */
  "808080 818080 808180 808081 7f7f7f",        /* one level apart */
};

static void
test_auto (void)
{
  g_autoptr (DapplePlan) four = plan_new (HOLLOW " " HOLLOW, "mapping=auto");
  g_autoptr (DapplePlan) five = plan_new (HOLLOW " 000000", "mapping=auto");

  g_assert_cmpint (dapple_plan_get_settings (four)->mapping, ==,
                   DAPPLE_MAPPING_RAMP);
  g_assert_cmpint (dapple_plan_get_settings (five)->mapping, ==,
                   DAPPLE_MAPPING_COLOR);
}

static void
test_palette_colors_stay (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (gsize i = 0; i < G_N_ELEMENTS (palettes); i++)
    for (const DappleChoice *pattern = all_patterns (); pattern->name;
         pattern++)
      {
        g_autoptr (DapplePlan) plan =
            plan_new (palettes[i], "mapping=color pattern=%s threshold=%g",
                      pattern->name, g_rand_double (rand));
        const DapplePalette *palette = dapple_plan_get_palette (plan);
        g_auto (Picture) source = picture_new_random (rand, palette, 27, 27);
        g_auto (Picture) result = dither (plan, &source);

        for (gint y = 0; y < 27; y++)
          for (gint x = 0; x < 27; x++)
            if (dapple_palette_find (palette, dapple_color_unpack (picture_get (
                                                  &source, x, y))) >= 0)
              g_assert_cmphex (picture_get (&result, x, y), ==,
                               picture_get (&source, x, y));
      }
}

static void
test_no_dither_is_nearest (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (4);
  g_autoptr (DapplePlan) whites = plan_new ("ffe300 ffffff", "mapping=color "
                                                             "pattern=none");
  g_autoptr (DapplePlan) greys = plan_new ("808080 808000", "mapping=color "
                                                            "pattern=none");

  g_assert_cmpint (count_in_flat (whites, 0xfefefe, 0xffffff), ==, ALL);
  g_assert_cmpint (count_in_flat (greys, 0x828278, 0x808080), ==, ALL);

  for (gsize i = 0; i < G_N_ELEMENTS (palettes); i++)
    for (const DappleChoice *pattern = all_patterns (); pattern->name;
         pattern++)
      {
        g_autoptr (DapplePlan) plan =
            plan_new (palettes[i], "mapping=color pattern=%s strength=%d",
                      pattern->name, g_str_equal (pattern->name, "none"));
        const DapplePalette *palette = dapple_plan_get_palette (plan);
        g_auto (Picture) source = picture_new_random (rand, palette, 500, 1);
        g_auto (Picture) result = dither (plan, &source);

        for (gint x = 0; x < 500; x++)
          for (gint other = 0; other < palette->n_colors; other++)
            {
              DappleVector lab = get_lab (picture_get (&source, x, 0));

              g_assert_cmpfloat (
                  dapple_vector_distance2 (
                      lab, get_lab (picture_get (&result, x, 0))),
                  <=,
                  dapple_vector_distance2 (lab, get_lab (dapple_color_pack (
                                                    palette->colors[other]))));
            }
      }
}

static void
test_no_strength_is_flat (void)
{
  for (const DappleChoice *pattern = all_patterns (); pattern->name; pattern++)
    for (gint ramp = 0; ramp < 2; ramp++)
      {
        g_autoptr (DapplePlan) plan =
            plan_new (PICO_8, "mapping=%s pattern=%s strength=0 threshold=0.4",
                      ramp ? "ramp" : "color", pattern->name);
        g_auto (Picture) source = picture_new_flat (0x9b6e3c, 16, 16);
        g_auto (Picture) result = dither (plan, &source);

        g_assert_cmpint (picture_count (&result, picture_get (&result, 0, 0)),
                         ==, 256);
      }
}

static void
test_blend_rises_steadily (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (gint round = 0; round < 20; round++)
    {
      guint32                from = g_rand_int (rand) >> 8;
      guint32                to = g_rand_int (rand) >> 8;
      g_autofree gchar      *palette = g_strdup_printf ("%06x %06x", from, to);
      g_autoptr (DapplePlan) plan = plan_new (palette, "mapping=color");
      gint                   last = 0;

      for (guint step = 0; step <= 64; step++)
        {
          guint32 blend = 0;
          gint    share;

          for (gint shift = 0; shift < 24; shift += 8)
            blend |= ((from >> shift & 255) * (64 - step) +
                      (to >> shift & 255) * step) /
                         64
                     << shift;

          share = count_in_flat (plan, blend, to);
          g_assert_cmpint (share, >=, last);
          g_assert_cmpint (share, <=, step ? last + ALL / 12 : 0);
          last = share;
        }

      g_assert_cmpint (last, ==, ALL);
    }
}

static void
test_greys_get_no_color (void)
{
  static const gchar *const options[] = { "grain=0", "grain=1",
                                          "grain=1 pattern=blue-noise",
                                          "grain=1 pattern=floyd-steinberg",
                                          "strength=0.2" };
  g_auto (Picture)          source = picture_new (2048, 16);

  for (gint i = 0; i < 2048 * 16; i++)
    picture_set (&source, i % 2048, i / 2048, i % 2048 / 8 * 0x010101);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (CGA " 8080a0 a08060", "%s",
                                              options[i]);
      g_auto (Picture)       result = dither (plan, &source);

      g_assert_cmpint (picture_count (&result, 0) +
                           picture_count (&result, 0x555555) +
                           picture_count (&result, 0xaaaaaa) +
                           picture_count (&result, 0xffffff),
                       ==, 32768);
    }
}

static void
test_brown_gets_no_green (void)
{
  static const guint32 browns[] = { 0x8a7040, 0x6b5a30, 0xa08850,
                                    0x504020, 0xd8a888, 0xb08868 };

  for (gsize i = 0; i < G_N_ELEMENTS (browns); i++)
    for (gint calm = 0; calm < 2; calm++)
      {
        g_autoptr (DapplePlan) plan = plan_new (PICO_8, "grain=%g",
                                                calm ? 0 : 0.5);

        g_assert_cmpint (count_in_flat (plan, browns[i], 0x008751) +
                             count_in_flat (plan, browns[i], 0x00e436),
                         ==, 0);
      }
}

/* Endesga 32 has no olive, and its greens are the nearest way to one. */
static void
test_no_grain_brings_no_green (void)
{
  static const guint32 browns[] = { 0x504020, 0x947848, 0x806040 };
  static const guint32 greens[] = { 0x63c74d, 0x3e8948, 0x265c42 };

  for (gint calm = 0; calm < 2; calm++)
    {
      g_autoptr (DapplePlan) plan = plan_new (ENDESGA_32, "grain=%g",
                                              calm ? 0 : 0.5);

      for (gsize i = 0; i < G_N_ELEMENTS (browns); i++)
        for (gsize j = 0; j < G_N_ELEMENTS (greens); j++)
          g_assert_cmpint (count_in_flat (plan, browns[i], greens[j]), ==, 0);
    }
}

/* A table that was not interpolated would show here as steps. */
static void
test_gradient_has_no_bands (void)
{
  g_autoptr (DapplePlan) plan = plan_new (CGA, "bayer-size=32x32 grain=1");

  for (guint32 level = 40; level < 215; level++)
    {
      guint32 sky = level * 0x010101 + 0x000c28;

      g_assert_cmpfloat_with_epsilon (get_mean_lab (plan, sky + 0x010101)[0] -
                                          get_mean_lab (plan, sky)[0],
                                      0.42, 0.4);
    }
}

/* In a regular texture, each colour takes one run of the thresholds. */
static void
test_flat_areas_are_regular (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (6);
  g_autoptr (DapplePlan) plan = plan_new (PICO_8, "pattern=bayer");
  gint                   n_regular = 0;

  for (gint round = 0; round < 1000; round++)
    {
      DapplePixel pixel =
          dapple_color_to_pixel (dapple_color_unpack (g_rand_int (rand) >> 8));
      guint32 seen = 0;
      guint16 last = 0;
      gint    n_returns = 0;

      for (gint rank = 0; rank < 64; rank++)
        {
          guint16 threshold = rank * 1024 + 512;
          guint16 index;

          dapple_plan_map (plan, &pixel, &threshold, 1, &index);
          n_returns += index != last && seen >> index & 1;
          seen |= 1 << index;
          last = index;
        }

      n_regular += n_returns == 0;
    }

  g_test_message ("%d of 1000 are regular", n_regular);
  g_assert_cmpint (n_regular, >, 750);
}

static void
test_controls_act_as_for_ramp (void)
{
  static const gchar *const darker[] = { "threshold=0.8", "bias=-0.2",
                                         "brightness=-0.2", "black-point=0.2" };
  static const gchar *const patterns[] = { "bayer", "floyd-steinberg", "none" };

  for (gsize i = 0; i < G_N_ELEMENTS (darker) * G_N_ELEMENTS (patterns); i++)
    {
      const gchar           *pattern = patterns[i / G_N_ELEMENTS (darker)];
      g_autoptr (DapplePlan) plain = plan_new (PICO_8, "pattern=%s", pattern);
      g_autoptr (DapplePlan) dark = plan_new (
          PICO_8, "pattern=%s %s", pattern, darker[i % G_N_ELEMENTS (darker)]);
      g_autoptr (DapplePlan) black =
          plan_new (PICO_8, "pattern=%s brightness=-1", pattern);
      g_autoptr (DapplePlan) grey = plan_new (CGA, "pattern=%s saturation=-1",
                                              pattern);
      gfloat                 lost = 0;

      for (guint32 rgb = 0x301808; rgb < 0xf00000; rgb += 0x080808)
        lost += get_mean_lab (plain, rgb)[0] - get_mean_lab (dark, rgb)[0];

      g_assert_cmpfloat (lost, >, 24);
      g_assert_cmpint (count_in_flat (black, 0xffec27, 0), ==, ALL);
      g_assert_cmpfloat_with_epsilon (get_mean_lab (grey, 0xff0000)[1], 0,
                                      0.01);
    }
}

static void
test_strength_widens_flat_areas (void)
{
  gint last = 0;

  for (gint fifths = 5; fifths >= 0; fifths--)
    {
      g_autoptr (DapplePlan) plan = plan_new (PICO_8, "strength=%g",
                                              fifths / 5.0);
      gint                   plain = count_in_flat (plan, 0xb0b0b0, 0xc2c3c7) +
                   count_in_flat (plan, 0xc06040, 0xab5236);

      g_assert_cmpint (plain, >=, last);
      g_assert_true (fifths < 5 || plain < 2 * ALL);
      last = plain;
    }

  g_assert_cmpint (last, ==, 2L * ALL);
}

/* Pure blue is far outside these colours, and the error must not pile up. */
static void
test_diffusion_does_not_smear (void)
{
  g_autoptr (DapplePlan) plan = plan_new ("000000 ffffff 808080 605878 a06040 "
                                          "508050",
                                          "pattern=floyd-steinberg grain=1");
  g_auto (Picture)       source = picture_new_flat (0xa0a0a0, 64, 64);
  g_auto (Picture)       result = { 0 };

  for (gint i = 0; i < 64 * 32; i++)
    picture_set (&source, i % 64, i / 64, 0x0000ff);

  result = dither (plan, &source);
  for (gint i = 64 * 32; i < ALL; i++)
    g_assert_true (dapple_color_is_grey (
        dapple_color_unpack (picture_get (&result, i % 64, i / 64))));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/color/auto", test_auto);
  g_test_add_func ("/color/palette-colors-stay", test_palette_colors_stay);
  g_test_add_func ("/color/no-dither-is-nearest", test_no_dither_is_nearest);
  g_test_add_func ("/color/no-strength-is-flat", test_no_strength_is_flat);
  g_test_add_func ("/color/blend-rises-steadily", test_blend_rises_steadily);
  g_test_add_func ("/color/greys-get-no-color", test_greys_get_no_color);
  g_test_add_func ("/color/brown-gets-no-green", test_brown_gets_no_green);
  g_test_add_func ("/color/no-grain-brings-no-green",
                   test_no_grain_brings_no_green);
  g_test_add_func ("/color/gradient-has-no-bands", test_gradient_has_no_bands);
  g_test_add_func ("/color/flat-areas-are-regular",
                   test_flat_areas_are_regular);
  g_test_add_func ("/color/controls-act-as-for-ramp",
                   test_controls_act_as_for_ramp);
  g_test_add_func ("/color/strength-widens-flat-areas",
                   test_strength_widens_flat_areas);
  g_test_add_func ("/color/diffusion-does-not-smear",
                   test_diffusion_does_not_smear);

  return g_test_run ();
}
