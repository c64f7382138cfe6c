/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the artist asks of the drawing: spread, patterns, shifts and pencilled
 * pixels.
 */

#include "job-kit.h"

#define RAMPS(options)                                                         \
  "mapping=sprite;ramps=602018 e8553c ffa090: 7e2553 ff004d ffa300 " options   \
  "\n204020 4e9948 90d090: 1d2b53 008751 00e436"

/* Within 40 columns from @left. */
static gint
count_changes (const gchar *words, const gchar *other_words, gint left)
{
  g_auto (Picture) balls = picture_new_balls ();
  g_auto (Picture) one = job_dither (PICO_8, words, &balls);
  g_auto (Picture) other = job_dither (PICO_8, other_words, &balls);
  gint             count = 0;

  for (gint y = 0; y < 40; y++)
    for (gint x = left; x < left + 40; x++)
      count += *picture_alpha (&balls, x, y) &&
               picture_get (&one, x, y) != picture_get (&other, x, y);

  return count;
}

static void
test_more_spread_gives_more_dots (void)
{
  const gchar *clean = RAMPS ("") ";pattern=none";
  gint         some = count_changes (clean, RAMPS ("") ";spread=0.3", 0);

  g_assert_cmpint (count_changes (clean, RAMPS ("") ";spread=0.05", 0), <,
                   some);
  g_assert_cmpint (count_changes (clean, RAMPS ("") ";spread=1", 0), >,
                   some * 4 / 3);
  g_assert_cmpint (count_changes (clean, RAMPS ("") ";spread=1;strength=0", 0),
                   ==, 0);
}

static void
test_with_spread_the_pattern_matters (void)
{
  const gchar *bayer = RAMPS ("") ";spread=0.5";

  g_assert_cmpint (
      count_changes (bayer, RAMPS ("") ";spread=0.5;pattern=blue-noise", 0), >,
      100);
  g_assert_cmpint (
      count_changes (bayer, RAMPS ("") ";spread=0.5;bayer-size=2x2", 0), >, 30);
}

static void
test_a_material_has_its_own_dots (void)
{
  const gchar *own = RAMPS ("spread=1 pattern=weave");

  g_assert_cmpint (count_changes (own, RAMPS ("") ";spread=1;pattern=weave", 0),
                   ==, 0);
  g_assert_cmpint (count_changes (own, RAMPS (""), 0), >, 100);
  g_assert_cmpint (count_changes (own, RAMPS (""), 40), ==, 0);
}

static void
test_a_shift_moves_each_step (void)
{
  static const struct
  {
    const gchar *words;
    guint32      colors[3];
  } cases[] = {
    { RAMPS ("") ";ramp-shift=-1", { 0x1d2b53, 0x7e2553, 0xff004d } },
    { RAMPS ("") ";ramp-shift=1", { 0xff004d, 0xffa300, 0xffec27 } },
    { RAMPS ("") ";ramp-shift=-4", { 0x000000, 0x000000, 0x000000 } },
  };
  static const guint32 ramp[] = { 0x7e2553, 0xff004d, 0xffa300 };
  g_auto (Picture)     balls = picture_new_balls ();
  g_auto (Picture)     plain = job_dither (PICO_8, RAMPS (""), &balls);

  for (gsize n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_auto (Picture) shifted = job_dither (PICO_8, cases[n].words, &balls);

      for (gint y = 0; y < 40; y++)
        for (gint x = 0; x < 40; x++)
          for (gint i = 0; i < 3; i++)
            if (*picture_alpha (&balls, x, y) &&
                picture_get (&plain, x, y) == ramp[i])
              g_assert_cmphex (picture_get (&shifted, x, y), ==,
                               cases[n].colors[i]);
    }
}

static void
test_with_two_colors_a_shift_goes_through_their_mix (void)
{
  static const gint n_white[] = { 256, 128, 0, 0 };
  g_auto (Picture)  flat = picture_new_flat (0xe0e0e0, 16, 16);

  for (gint i = 0; i < 4; i++)
    {
      g_autofree gchar *words = g_strdup_printf (
          "mapping=sprite;ramps=e0e0e0: ffffff;ramp-shift=%d", -i);
      g_auto (Picture) result = job_dither (BW, words, &flat);

      g_assert_cmpint (picture_count (&result, 0xffffff), ==, n_white[i]);
    }
}

static void
test_pencilled_pixels_stay (void)
{
  DapplePalette palette;

  dapple_palette_parse_hex (&palette, ENDESGA_32, NULL);

  for (gint i = 0; i < palette.n_colors; i++)
    {
      guint32          rgb = dapple_color_pack (palette.colors[i]);
      g_auto (Picture) balls = picture_new_balls ();
      g_auto (Picture) result = { 0 };

      for (gint x = 4; x < 76; x += 3)
        picture_set (&balls, x, 20, rgb);
      result = job_dither (ENDESGA_32,
                           i % 2 ? "mapping=sprite" : "mapping=sprite;spread=1",
                           &balls);

      for (gint x = 4; x < 76; x += 3)
        g_assert_cmphex (picture_get (&result, x, 20), ==, rgb);
    }
}

static void
test_pencilled_pixels_are_recolored_when_asked (void)
{
  static const struct
  {
    const gchar *words;
    guint32      rgb;
  } cases[] = {
    { "ramps=b05838: 29adff drawn=keep", 0xab5236 },
    { "ramps=b05838: 29adff", 0x29adff },
    { "ramps=ab5236 b05838: 29adff drawn=keep", 0x29adff },
    { "ramps=b05838: 29adff drawn=keep match=original;brightness=0.1",
      0x29adff },
    { "ramps=b05838: 29adff drawn=keep;ramp-shift=-4", 0x000000 },
  };
  g_auto (Picture) flat = picture_new_flat (0xb86040, 16, 16);

  picture_set (&flat, 8, 8, 0xab5236);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *words = g_strconcat ("mapping=sprite;", cases[i].words,
                                             NULL);
      g_auto (Picture)  result = job_dither (PICO_8, words, &flat);

      g_assert_cmphex (picture_get (&result, 8, 8), ==, cases[i].rgb);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hand/more-spread-gives-more-dots",
                   test_more_spread_gives_more_dots);
  g_test_add_func ("/hand/with-spread-the-pattern-matters",
                   test_with_spread_the_pattern_matters);
  g_test_add_func ("/hand/a-material-has-its-own-dots",
                   test_a_material_has_its_own_dots);
  g_test_add_func ("/hand/a-shift-moves-each-step",
                   test_a_shift_moves_each_step);
  g_test_add_func ("/hand/with-two-colors-a-shift-goes-through-their-mix",
                   test_with_two_colors_a_shift_goes_through_their_mix);
  g_test_add_func ("/hand/pencilled-pixels-stay", test_pencilled_pixels_stay);
  g_test_add_func ("/hand/pencilled-pixels-are-recolored-when-asked",
                   test_pencilled_pixels_are_recolored_when_asked);

  return g_test_run ();
}
