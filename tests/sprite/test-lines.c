/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lines, mixed fills and 1-bit sprites. */

#include "job-kit.h"

#define LEFT  0x70c050
#define RIGHT 0xc8d030

/* Ramps that give both of those one colour. */
#define MERGED(options)                                                        \
  "mapping=sprite;ramps=70c050: 00e436 " options "\nc8d030: 00e436 " options

static void
fill (Picture *picture, DappleRect rect, guint32 rgb)
{
  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      picture_set (picture, x, y, rgb);
}

/* The two colours, with an edge between them that leans by @slope eighths. */
static Picture
picture_new_halves (guint32 left, guint32 right, gint slope)
{
  Picture picture = picture_new_flat (right, 48, 24);

  for (gint y = 0; y < 24; y++)
    fill (&picture, (DappleRect) { 0, y, 10 + y * slope / 8, 1 }, left);

  return picture;
}

static void
test_a_lost_edge_gets_a_thin_joined_line (void)
{
  for (gint slope = 0; slope <= 8; slope++)
    {
      g_auto (Picture) halves = picture_new_halves (LEFT, RIGHT, slope);
      g_auto (Picture) lined = job_dither (PICO_8, MERGED ("line=008751"),
                                           &halves);
      g_auto (Picture) plain = job_dither (PICO_8, MERGED (""), &halves);

      for (gint y = 0; y < 24; y++)
        g_assert_cmphex (picture_get (&lined, 9 + y * slope / 8, y), ==,
                         0x008751);

      g_assert_cmpint (picture_count (&lined, 0x008751), ==, 24);
      g_assert_cmpint (picture_count (&plain, 0x00e436), ==, (gint64) 48 * 24);
    }
}

static void
test_an_edge_that_shows_gets_no_line (void)
{
  g_auto (Picture) halves = picture_new_halves (LEFT, RIGHT, 3);
  g_auto (Picture) result = job_dither (
      PICO_8,
      "mapping=sprite;ramps=70c050: 00e436 line=008751\nc8d030: ffec27 line=008751",
      &halves);

  g_assert_cmpint (picture_count (&result, 0x008751), ==, 0);
}

static void
test_a_short_line_does_not_double_a_border (void)
{
  for (gint gap = 2; gap <= 4; gap += 2)
    {
      g_auto (Picture) stripes = picture_new_flat (RIGHT, 32, 12);
      g_auto (Picture) result = { 0 };

      fill (&stripes, (DappleRect) { 0, 0, 16, 12 }, LEFT);
      fill (&stripes, (DappleRect) { 16 + gap, 0, 16 - gap, 12 }, 0xffffff);
      result = job_dither (PICO_8, MERGED ("line=008751") "\nffffff: fff1e8",
                           &stripes);

      g_assert_cmpint (picture_count (&result, 0x008751), ==, gap > 2 ? 12 : 0);
    }
}

static void
test_a_line_crosses_a_gap_in_its_edge (void)
{
  g_auto (Picture) crease = picture_new_flat (0xc0c0c0, 24, 25);
  g_auto (Picture) result = { 0 };

  fill (&crease, (DappleRect) { 10, 0, 1, 25 }, 0x909090);
  picture_set (&crease, 10, 12, 0xb0b0b0);
  result = job_dither (
      BW, "mapping=sprite;ramps=909090 c0c0c0: ffffff line=000000", &crease);

  g_assert_cmphex (picture_get (&result, 10, 12), ==, 0x000000);
  g_assert_cmpint (picture_count (&result, 0x000000), ==, 25);
}

static void
test_an_eye_in_a_checker_gets_a_halo (void)
{
  g_auto (Picture) face = picture_new_flat (0x808080, 32, 32);
  g_auto (Picture) result = { 0 };

  fill (&face, (DappleRect) { 14, 14, 4, 4 }, 0x101010);
  result =
      job_dither (BW,
                  "mapping=sprite;ramps=808080: 000000/ffffff line=000000\n"
                  "101010: 000000",
                  &face);

  for (gint i = 14; i < 18; i++)
    {
      g_assert_cmphex (picture_get (&result, i, i), ==, 0x000000);
      g_assert_cmphex (picture_get (&result, 13, i), ==, 0xffffff);
      g_assert_cmphex (picture_get (&result, i, 18), ==, 0xffffff);
    }
}

static void
test_the_sheen_on_a_black_coat_gets_no_pattern (void)
{
  g_auto (Picture) coat = picture_new_flat (0xffffff, 48, 32);
  g_auto (Picture) result = { 0 };

  for (gint x = 0; x < 40; x++)
    fill (&coat, (DappleRect) { x, 0, 1, 32 }, 0x010101 * (16 + 2 * x));
  result = job_dither (BW, "mapping=sprite", &coat);

  g_assert_cmpint (picture_count (&result, 0x000000), ==, (gint64) 40 * 32);
}

static void
test_a_small_thing_on_white_is_black (void)
{
  g_auto (Picture) cake = picture_new_flat (0xffffff, 48, 32);
  g_auto (Picture) result = { 0 };

  fill (&cake, (DappleRect) { 8, 8, 11, 11 }, 0xfe511b);
  result = job_dither (BW, "mapping=sprite", &cake);

  g_assert_cmpint (picture_count (&result, 0x000000), ==, (gint64) 11 * 11);
}

static void
test_the_analysis_gives_lines_unless_told_not_to (void)
{
  static const guint32 cases[][3] = { { 0xf0d040, 0xf4f4f0, 0x000000 },
                                      { 0x501010, 0x101850, 0xffffff } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Picture) halves = picture_new_halves (cases[i][0], cases[i][1],
                                                    0);
      g_auto (Picture) lined =
          job_dither (BW, "mapping=sprite;spread=0.01;pattern=none", &halves);
      g_auto (Picture) plain = job_dither (
          BW, "mapping=sprite;spread=0.01;pattern=none;lines=0", &halves);

      g_assert_cmpint (picture_count (&lined, cases[i][2]), ==, 24);
      g_assert_cmpint (picture_count (&plain, cases[i][2]), ==, 0);
    }
}

static void
test_dots_stay_solid_and_get_no_ring (void)
{
  g_auto (Picture) face = picture_new_flat (0xe0b040, 32, 16);
  g_auto (Picture) result = { 0 };

  fill (&face, (DappleRect) { 6, 6, 3, 3 }, 0x303038);
  fill (&face, (DappleRect) { 20, 6, 3, 3 }, 0xf8f8f0);
  result = job_dither (BW,
                       "mapping=sprite;ramps=e0b040: ffffff line=000000\n"
                       "303038 f8f8f0: 000000 ffffff line=000000,ffffff",
                       &face);

  g_assert_cmphex (picture_get (&result, 7, 7), ==, 0x000000);
  g_assert_cmpint (picture_count (&result, 0x000000), ==, 9);
}

/* Reducing a picture leaves such ringing. */
static void
test_an_eye_gets_no_light_inside (void)
{
  g_auto (Picture) face = picture_new_flat (0xe0b040, 16, 16);
  g_auto (Picture) result = { 0 };

  fill (&face, (DappleRect) { 5, 5, 5, 5 }, 0x101010);
  fill (&face, (DappleRect) { 6, 6, 3, 3 }, 0x484848);
  picture_set (&face, 7, 7, 0x101010);
  result = job_dither (BW,
                       "mapping=sprite;ramps=e0b040: ffffff line=000000\n"
                       "101010 484848: 000000 line=000000,ffffff",
                       &face);

  g_assert_cmpint (picture_count (&result, 0x000000), ==, 25);
}

static void
test_a_mix_has_its_shares (void)
{
  static const gchar *const mixes[] = { "000000/000000/000000/ffffff",
                                        "ffffff/000000",
                                        "000000/ffffff/ffffff/ffffff" };
  g_auto (Picture)          flat = picture_new_flat (0x808080, 16, 16);

  for (gint i = 0; i < 3; i++)
    {
      g_autofree gchar *words =
          g_strconcat ("mapping=sprite;ramps=808080: ", mixes[i], NULL);
      g_auto (Picture) result = job_dither (BW, words, &flat);

      g_assert_cmpint (picture_count (&result, 0xffffff), ==,
                       (gint64) 64 * (i + 1));
    }
}

static void
test_only_a_stark_mix_needs_room (void)
{
  g_auto (Picture) strip = picture_new_flat (0x808080, 32, 2);
  g_auto (Picture) stark =
      job_dither (BW, "mapping=sprite;ramps=808080: 000000/ffffff", &strip);
  g_auto (Picture) gentle =
      job_dither (PICO_8, "mapping=sprite;ramps=808080: 5f574f/83769c", &strip);

  g_assert_cmpint (picture_count (&stark, picture_get (&stark, 0, 0)), ==, 64);
  g_assert_cmpint (picture_count (&gentle, 0x5f574f), ==, 32);
}

static void
test_a_pattern_is_hemmed_at_the_silhouette_alone (void)
{
  const gchar *words = "mapping=sprite;ramps=808080: 000000/ffffff line=000000";
  g_auto (Picture) tile = picture_new_flat (0x808080, 16, 16);
  g_auto (Picture) whole = job_dither (BW, words, &tile);
  g_auto (Picture) cut = { 0 };

  for (gint y = 0; y < 16; y++)
    *picture_alpha (&tile, 0, y) = 0;
  cut = job_dither (BW, words, &tile);

  g_assert_cmpint (picture_count (&whole, 0xffffff), ==, 128);
  for (gint y = 0; y < 16; y++)
    g_assert_cmphex (picture_get (&cut, 1, y), ==, 0x000000);
}

static void
test_a_faint_speck_goes_and_a_strong_dot_stays (void)
{
  g_auto (Picture) face = picture_new_flat (0xa0a0a0, 24, 12);
  g_auto (Picture) result = { 0 };

  fill (&face, (DappleRect) { 5, 5, 2, 2 }, 0x848484);
  picture_set (&face, 16, 5, 0x202020);
  result = job_dither (
      BW,
      "mapping=sprite;ramps=202020 a0a0a0: 000000 ffffff steps=69 line=000000",
      &face);

  g_assert_cmphex (picture_get (&result, 16, 5), ==, 0x000000);
  g_assert_cmpint (picture_count (&result, 0x000000), ==, 1);
}

static void
test_two_colors_give_three_tones (void)
{
  g_auto (Picture) ball = picture_new_flat (0, 40, 40);
  g_auto (Picture) result = { 0 };
  gint             n_squares[3] = { 0 };

  memset (ball.data, 0, (gsize) 40 * 40 * 4);
  draw_ball (&ball, 0, 0, 40, 0xf0d23c);
  result = job_dither (BW, "mapping=sprite", &ball);

  for (gint y = 0; y + 1 < 40; y++)
    for (gint x = 0; x + 1 < 40; x++)
      {
        guint32 corner = picture_get (&result, x, y),
                right = picture_get (&result, x + 1, y);

        if (*picture_alpha (&ball, x, y) &&
            *picture_alpha (&ball, x + 1, y + 1) &&
            picture_get (&result, x + 1, y + 1) == corner &&
            picture_get (&result, x, y + 1) == right)
          n_squares[corner != right ? 1 : corner ? 2 : 0]++;
      }

  for (gint i = 0; i < 3; i++)
    g_assert_cmpint (n_squares[i], >, 20);
}

/* As between two renders of a frame. */
static void
test_noise_turns_no_pattern_over (void)
{
  static const gchar *const ways[] = {
    "mapping=sprite;ramps=602018 e8553c ffa090: 000000 000000/ffffff ffffff steps=45,75",
    "mapping=sprite;ramps=602018 e8553c ffa090: 000000 ffffff steps=50 seams=figure",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gint round = 0; round < 10; round++)
    {
      g_auto (Picture) ball = picture_new_flat (0, 44, 44);
      g_auto (Picture) before = { 0 };
      g_auto (Picture) after = { 0 };
      const gchar     *words = ways[round % 2];
      gint             n_changed = 0;

      memset (ball.data, 0, (gsize) 44 * 44 * 4);
      draw_ball (&ball, 2, 2, 40, RED);
      before = job_dither (BW, words, &ball);

      for (gint i = 0; i < 44 * 44; i++)
        ((guint8 *) ball.data)[4 * i + i % 3] ^= g_rand_int_range (rand, 0, 4);
      after = job_dither (BW, words, &ball);

      for (gint y = 0; y < 44; y++)
        for (gint x = 0; x < 44; x++)
          n_changed += *picture_alpha (&ball, x, y) &&
                       picture_get (&before, x, y) !=
                           picture_get (&after, x, y);

      g_assert_cmpint (n_changed, <, 40);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lines/a-lost-edge-gets-a-thin-joined-line",
                   test_a_lost_edge_gets_a_thin_joined_line);
  g_test_add_func ("/lines/an-edge-that-shows-gets-no-line",
                   test_an_edge_that_shows_gets_no_line);
  g_test_add_func ("/lines/a-short-line-does-not-double-a-border",
                   test_a_short_line_does_not_double_a_border);
  g_test_add_func ("/lines/a-line-crosses-a-gap-in-its-edge",
                   test_a_line_crosses_a_gap_in_its_edge);
  g_test_add_func ("/lines/an-eye-in-a-checker-gets-a-halo",
                   test_an_eye_in_a_checker_gets_a_halo);
  g_test_add_func ("/lines/the-sheen-on-a-black-coat-gets-no-pattern",
                   test_the_sheen_on_a_black_coat_gets_no_pattern);
  g_test_add_func ("/lines/a-small-thing-on-white-is-black",
                   test_a_small_thing_on_white_is_black);
  g_test_add_func ("/lines/the-analysis-gives-lines-unless-told-not-to",
                   test_the_analysis_gives_lines_unless_told_not_to);
  g_test_add_func ("/lines/dots-stay-solid-and-get-no-ring",
                   test_dots_stay_solid_and_get_no_ring);
  g_test_add_func ("/lines/an-eye-gets-no-light-inside",
                   test_an_eye_gets_no_light_inside);
  g_test_add_func ("/lines/a-mix-has-its-shares", test_a_mix_has_its_shares);
  g_test_add_func ("/lines/only-a-stark-mix-needs-room",
                   test_only_a_stark_mix_needs_room);
  g_test_add_func ("/lines/a-pattern-is-hemmed-at-the-silhouette-alone",
                   test_a_pattern_is_hemmed_at_the_silhouette_alone);
  g_test_add_func ("/lines/a-faint-speck-goes-and-a-strong-dot-stays",
                   test_a_faint_speck_goes_and_a_strong_dot_stays);
  g_test_add_func ("/lines/two-colors-give-three-tones",
                   test_two_colors_give_three_tones);
  g_test_add_func ("/lines/noise-turns-no-pattern-over",
                   test_noise_turns_no_pattern_over);

  return g_test_run ();
}
