/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a mix must never do, however well it would score from a distance. */

#include "kit.h"

#define ALL 4096 /* the pixels that count_in_flat() counts */

/* An e-paper display's colours, as it is sent them and as it shows them. */
#define DEVICE "000000 ffffff 0000ff 00ff00 ff0000 ffff00"
#define PAPER  "191e21 e8e8e8 2157ba 125f20 b21318 efde44"

#define SWEETIE_16                                                             \
  "1a1c2c 5d275d b13e53 ef7d57 ffcd75 a7f070 38b764 257179 29366f 3b5dc9 "     \
  "41a6f6 73eff7 f4f4f4 94b0c2 566c86 333c57"

static const gchar *const patterns[] = { "bayer", "blue-noise",
                                         "floyd-steinberg" };

static gdouble
get_luma (guint32 rgb)
{
  return dapple_color_get_luma (dapple_color_unpack (rgb)) /
         (1000.0 * DAPPLE_LEVEL);
}

static gdouble
get_lightest_dot (const DapplePlan *plan, guint32 rgb)
{
  g_auto (Picture) source = picture_new_flat (rgb, 32, 32);
  g_auto (Picture) result = dither (plan, &source);
  gdouble          lightest = 0;

  for (gint i = 0; i < 32 * 32; i++)
    lightest = MAX (lightest, get_luma (picture_get (&result, i % 32, i / 32)));

  return lightest;
}

static void
test_no_specks (void)
{
  static const gchar *const palettes[] = { (ENDESGA_32), (PICO_8), (CGA),
                                           (SWEETIE_16) };
  static const guint32      reported[] = { 0x483121, 0x3c3c3c, 0x565656 };
  g_autoptr (GRand)         rand = g_rand_new_with_seed (18);

  for (gsize round = 0; round < 36; round++)
    {
      g_autoptr (DapplePlan) plan =
          plan_new (palettes[round % 4], "pattern=%s grain=%g",
                    patterns[round % 3], (gdouble) (round / 12 % 3) / 4);

      for (gsize i = 0; i < 120; i++)
        {
          guint32 rgb = i < G_N_ELEMENTS (reported) ? reported[i] :
                        i < 20                      ? (i - 3) * 0x070707 :
                                 g_rand_int (rand) & 0x7f7f7f;

          if (get_lightest_dot (plan, rgb) >= get_luma (rgb) + 100)
            g_test_fail_printf ("%06x has a speck in round %d", rgb,
                                (gint) round);
        }
    }
}

static void
test_lone_steps_are_no_specks (void)
{
  g_autoptr (DapplePlan) plan = plan_new (DEVICE " 00ffff ff00ff", "grain=0.5");

  for (guint32 grey = 0x303030; grey < 0xffffff; grey += 0x171717)
    {
      gint n_white = count_in_flat (plan, grey, 0xffffff);

      g_assert_cmpint (n_white, >, 0);
      g_assert_cmpint (n_white + count_in_flat (plan, grey, 0), ==, ALL);
    }
}

static void
test_ends_are_solid (void)
{
  static const struct
  {
    const gchar *palette;
    guint32      dark, light;
  } cases[] = {
    { (ENDESGA_32), 0x181425, 0xffffff },
    { (SWEETIE_16), 0x1a1c2c, 0xf4f4f4 },
    { (PICO_8), 0x000000, 0xfff1e8 },
    { PAPER, 0x191e21, 0xe8e8e8 },
    { GAME_BOY, 0x0f380f, 0x9bbc0f },
    { "ff0000 0000ff", 0x0000ff, 0xff0000 },
    { "202028 b0b0a8 c8b830 802020 204080", 0x202028, 0xb0b0a8 },
  };

  for (gsize i = 0; i < 9 * G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DapplePlan) plan =
          plan_new (cases[i / 9].palette, "mapping=color pattern=%s grain=%g",
                    patterns[i % 3], (gdouble) (i / 3 % 3) / 2);

      g_assert_cmpint (count_in_flat (plan, 0, cases[i / 9].dark), ==, ALL);
      g_assert_cmpint (count_in_flat (plan, 0xffffff, cases[i / 9].light), ==,
                       ALL);
      if (i < 18)
        g_assert_cmpint (count_in_flat (plan, 0x070605, cases[i / 9].dark), ==,
                         ALL);
    }
}

static void
test_ends_of_any_palette (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (19);

  for (gint round = 0; round < 150; round++)
    {
      g_autoptr (GString)    palette = g_string_new (NULL);
      g_autoptr (DapplePlan) plan = NULL;

      for (gint i = 0; i < 2 + round % 15; i++)
        g_string_append_printf (palette, "%06x ", g_rand_int (rand) >> 8);

      plan = plan_new (palette->str, "mapping=color pattern=%s",
                       patterns[round % 3]);

      for (guint32 rgb = 0; rgb <= 0xffffff; rgb += 0xffffff)
        {
          g_auto (Picture) source = picture_new_flat (rgb, 64, 64);
          g_auto (Picture) result = dither (plan, &source);

          g_assert_cmpint (picture_count (&result, picture_get (&result, 0, 0)),
                           ==, ALL);
        }
    }
}

static void
test_few_hues_make_the_rest (void)
{
  static const guint32 skies[] = { 0x87ceeb, 0xadd8e6, 0xb0e0e6, 0x87cefa,
                                   0xc0d8f0, 0xb0c4de, 0x40e0d0 };

  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (DEVICE, "pattern=%s",
                                              patterns[i]);

      for (gsize j = 0; j < G_N_ELEMENTS (skies); j++)
        g_assert_cmpint (count_in_flat (plan, skies[j], 0x0000ff), >, ALL / 20);

      /* Plum */
      g_assert_cmpint (count_in_flat (plan, 0xdda0dd, 0x0000ff), >, ALL / 5);
      g_assert_cmpint (count_in_flat (plan, 0xdda0dd, 0xff0000), >, ALL / 5);
    }
}

/* Release 0.1 made light colours up to 27 too dark. */
static void
test_lightness_outlasts_chroma (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (20);
  g_autoptr (DapplePlan) plan = plan_new (PAPER, "pattern=bayer");

  g_assert_cmpint (count_in_flat (plan, 0xff69b4, 0xe8e8e8), >, ALL / 5);
  g_assert_cmpfloat_with_epsilon (get_mean_lab (plan, 0xff69b4)[0], 65, 5);

  for (gint round = 0; round < 500; round++)
    {
      guint32 rgb = g_rand_int (rand) >> 8;
      gfloat  lightness = get_lab (rgb)[0];

      if (lightness > 60 && lightness < 92)
        g_assert_cmpfloat_with_epsilon (get_mean_lab (plan, rgb)[0], lightness,
                                        13);
    }
}

/* Random plans have `pairs` only with short palettes. */
static void
test_pairs_of_the_longest_palette (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (1);
  g_autoptr (GString)    colors = g_string_new (NULL);
  g_autoptr (DapplePlan) plan = NULL;
  g_auto (Picture)       source = { 0 };
  g_auto (Picture)       result = { 0 };

  for (gint i = 0; i < DAPPLE_MAX_COLORS; i++)
    g_string_append_printf (colors, "%06x ", g_rand_int (rand) & 0xffffff);

  plan = plan_new (colors->str, "mapping=color pairs=1");
  source = picture_new_random (rand, dapple_plan_get_palette (plan), 16, 16);
  result = dither (plan, &source);

  for (gint i = 0; i < 16 * 16; i++)
    g_assert_cmpint (dapple_palette_find (dapple_plan_get_palette (plan),
                                          dapple_color_unpack (picture_get (
                                              &result, i % 16, i / 16))),
                     >=, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/mixes/no-specks", test_no_specks);
  g_test_add_func ("/mixes/lone-steps-are-no-specks",
                   test_lone_steps_are_no_specks);
  g_test_add_func ("/mixes/ends-are-solid", test_ends_are_solid);
  g_test_add_func ("/mixes/ends-of-any-palette", test_ends_of_any_palette);
  g_test_add_func ("/mixes/few-hues-make-the-rest",
                   test_few_hues_make_the_rest);
  g_test_add_func ("/mixes/lightness-outlasts-chroma",
                   test_lightness_outlasts_chroma);
  g_test_add_func ("/mixes/pairs-of-the-longest-palette",
                   test_pairs_of_the_longest_palette);

  return g_test_run ();
}
