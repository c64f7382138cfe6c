/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which mapping `auto` picks for a picture and a palette. */

#include "core/choose/choose.h"
#include "formats/png-decode.h"

#include "job-kit.h"

#define POCKET "1f1f1f 4d533c 8b956d c4cfa1"
#define CGA_1  "000000 00aaaa aa00aa aaaaaa"

static const gchar *
pick_with (const Picture *picture, const gchar *colors, const gchar *words)
{
  g_autoptr (DappleJob)    job = job_new (colors, words);
  g_autoptr (DappleSurvey) survey = dapple_survey_new_for_views (picture, NULL,
                                                                 1);
  g_autoptr (DappleJob)    decided = dapple_job_decide (job, survey);

  return dapple_setting_find ("mapping")
      ->choices[dapple_job_get_settings (decided)->mapping]
      .name;
}

static const gchar *
pick (const Picture *picture, const gchar *colors)
{
  return pick_with (picture, colors, "");
}

static Picture
load (const gchar *path)
{
  g_autofree gchar *data = NULL;
  gsize             size;
  Picture           picture;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, path, NULL), &data, &size, NULL));
  g_assert_true (
      dapple_png_decode ((guint8 *) data, size, NULL, &picture, NULL, NULL));

  return picture;
}

static void
test_sprites_and_sheets (void)
{
  g_auto (Picture) mushroom = load ("../../docs/images/sample.png");
  g_auto (Picture) balls = picture_new_balls ();
  g_auto (Picture) sheet = picture_new_flat (0xff00ff, 640, 640);

  for (gint i = 0; i < 100; i++)
    draw_ball (&sheet, i % 10 * 64 + 8, i / 10 * 64 + 8, 48, RED);

  g_assert_cmpstr (pick (&mushroom, PICO_8), ==, "sprite");
  g_assert_cmpstr (pick (&mushroom, GAME_BOY), ==, "sprite");
  g_assert_cmpstr (pick (&balls, BW), ==, "sprite");
  g_assert_cmpstr (pick (&sheet, PICO_8), ==, "sprite");
}

static void
test_photographs (void)
{
  const gchar *names[] = { "astronaut", "cat", "coffee", "rocket" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree gchar *path = g_strdup_printf ("../data/photos/%s.png",
                                                names[i]);
      g_auto (Picture)  photo = load (path);

      g_assert_cmpstr (pick (&photo, PICO_8), ==, "color");
      g_assert_cmpstr (pick (&photo, GAME_BOY), ==, "ramp");
      g_assert_cmpstr (pick (&photo, HOLLOW), ==, "ramp");
    }
}

static void
test_a_gradient_between_the_two_colors (void)
{
  g_auto (Picture) gradient = picture_new (256, 32);
  g_auto (Picture) result = { 0 };

  for (gint y = 0; y < 32; y++)
    for (gint x = 0; x < 256; x++)
      {
        picture_set (&gradient, x, y,
                     (255 - x) << 16 | (0x87 * x / 255) << 8 |
                         (0x4d + 4 * x / 255));
        *picture_alpha (&gradient, x, y) = 255;
      }

  result = job_dither ("ff004d 008751", "", &gradient);
  for (gint y = 0; y < 32; y++)
    {
      g_assert_cmphex (picture_get (&result, 0, y), ==, 0xff004d);
      g_assert_cmphex (picture_get (&result, 255, y), ==, 0x008751);
    }
}

static void
test_grey_with_an_ink_beside_black_and_white (void)
{
  g_auto (Picture) grey = picture_new_flat (0x808080, 64, 64);
  g_auto (Picture) result = job_dither ("ffffff 000000 ff0000", "", &grey);

  g_assert_cmpint (picture_count (&result, 0xff0000), ==, 0);
  g_assert_cmpint (picture_count (&result, 0x000000), >, 64 * 64 / 8);
  g_assert_cmpint (picture_count (&result, 0xffffff), >, 64 * 64 / 8);
}

static void
test_a_photograph_and_its_own_colors (void)
{
  g_auto (Picture) photo = load ("../data/photos/cat.png");
  gint width = photo.rect.width, count = width * photo.rect.height / 16;
  g_autofree DappleColor *pixels = g_new (DappleColor, count);

  for (gint i = 0; i < count; i++)
    pixels[i] = dapple_color_unpack (
        picture_get (&photo, 16 * i % width, 16 * i / width));

  for (DappleMethod method = DAPPLE_METHOD_AVERAGE;
       method <= DAPPLE_METHOD_DITHER; method++)
    {
      g_autofree gchar *colors = NULL;
      DapplePalette     palette;

      dapple_palette_choose (
          &(DapplePaletteRequest) { .count = 4, .method = method }, pixels,
          count, &palette);
      colors = dapple_palette_to_hex (&palette);
      g_assert_cmpstr (pick (&photo, colors), ==, "color");
    }
}

static void
test_a_grey_painting_stays_a_ramp (void)
{
  g_auto (Picture) painting = load ("../data/photos/camera.png");

  g_assert_cmpstr (pick (&painting, HOLLOW), ==, "ramp");
  g_assert_cmpstr (pick (&painting, HOLLOW " 8f8896"), ==, "ramp");
  g_assert_cmpstr (pick (&painting, GAME_BOY " e0f8d0"), ==, "ramp");
  g_assert_cmpstr (pick (&painting, GAME_BOY " ff0000"), ==, "ramp");
}

static void
test_art_in_the_palette_is_unchanged (gconstpointer colors)
{
  g_auto (Picture)       photo = load ("../data/photos/astronaut.png");
  g_autoptr (DapplePlan) first = plan_new (colors, "mapping=ramp");
  g_auto (Picture)       art = dither (first, &photo);
  g_auto (Picture)       result = job_dither (colors, "", &art);

  picture_assert_equal (&result, &art);
}

/* Night, dusk, a forest, sepia and moonlight. */
static void
test_tinted_photographs_keep_to_a_ramp (void)
{
  static const gchar *const names[] = { "astronaut", "camera", "cat", "coffee",
                                        "rocket" };
  static const gint         tints[][3] = { { 20, 22, 40 },  { 12, 12, 22 },
                                           { 60, 62, 85 },  { 55, 85, 20 },
                                           { 100, 90, 75 }, { 92, 92, 100 },
                                           { 30, 60, 30 } };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree gchar *path = g_strdup_printf ("../data/photos/%s.png",
                                                names[i]);
      g_auto (Picture)  photo = load (path);

      for (gsize j = 0; j < G_N_ELEMENTS (tints); j++)
        {
          g_auto (Picture) tinted = dapple_view_copy (&photo, photo.rect);
          guint8          *bytes = tinted.data;

          for (gsize k = 0; k < 4 * dapple_rect_get_area (photo.rect); k++)
            bytes[k] = k % 4 == 3 ? 255 :
                                    (guint8) (bytes[k] * tints[j][k % 4] / 100);

          g_test_message ("%s, tint %d", names[i], (gint) j);
          g_assert_cmpstr (pick (&tinted, HOLLOW), ==, "ramp");
          g_assert_cmpstr (pick (&tinted, GAME_BOY), ==, "ramp");
        }
    }
}

static void
test_stars_and_renders_keep_to_a_ramp (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_auto (Picture)  night = picture_new_flat (0x050818, 300, 200);
  g_auto (Picture)  thing = picture_new_flat (0x404040, 400, 400);
  g_auto (Picture)  yard = load ("../scene/frames/color-0001.png");

  for (gint i = 0; i < 400; i++)
    picture_set (&night, g_rand_int_range (rand, 1, 299),
                 g_rand_int_range (rand, 1, 199),
                 0x010101 * g_rand_int_range (rand, 60, 256));
  draw_ball (&thing, 50, 50, 300, BLUE);

  g_assert_cmpstr (pick (&night, HOLLOW), ==, "ramp");
  g_assert_cmpstr (pick (&night, GAME_BOY), ==, "ramp");
  g_assert_cmpstr (pick (&thing, HOLLOW), ==, "ramp");
  g_assert_cmpstr (pick (&yard, HOLLOW), ==, "ramp");
}

static void
test_a_tile_is_drawn (void)
{
  g_auto (Picture) photo = load ("../data/photos/coffee.png");
  g_auto (Picture) tile = picture_new_flat (0, 128, 128);

  for (gint y = 0; y < 128; y++)
    for (gint x = 0; x < 128; x++)
      picture_set (
          &tile, x, y,
          picture_get (&photo, 100 + 2 * ABS (x - 64), 60 + 2 * ABS (y - 64)));

  g_assert_cmpstr (pick (&tile, PICO_8), ==, "sprite");
}

static void
test_a_setting_picks_its_mapping (void)
{
  g_auto (Picture) balls = picture_new_balls ();
  g_auto (Picture) sky = picture_new_sky (200, 200);

  g_assert_cmpstr (pick_with (&sky, PICO_8, "spread=0.5;reverse=1"), ==,
                   "sprite");
  g_assert_cmpstr (pick_with (&sky, PICO_8, "lines=1;pattern=atkinson"), ==,
                   "sprite");
  g_assert_cmpstr (pick_with (&sky, PICO_8, "ramps=4468d8: 1d2b53 29adff"), ==,
                   "sprite");
  g_assert_cmpstr (pick_with (&balls, PICO_8, "order=file;grain=1"), ==,
                   "ramp");
  g_assert_cmpstr (pick_with (&balls, PICO_8, "grain=1"), ==, "color");
  g_assert_cmpstr (pick_with (&balls, HOLLOW, "pattern=stucki"), ==, "ramp");
}

static void
test_one_color_is_a_tone (void)
{
  g_auto (Picture) grey = picture_new_balls ();
  g_auto (Picture) black = picture_new_flat (0, 8, 8);
  g_auto (Picture) reversed =
      job_dither ("000000 242424 494949 6d6d6d 929292 b6b6b6 dbdbdb ffffff",
                  "reverse=1", &black);

  for (gint i = 0; i < 80 * 40; i++)
    picture_set (&grey, i % 80, i / 80, 0x808080);

  g_assert_cmpstr (pick (&grey, BW), ==, "ramp");
  g_assert_cmpint (picture_count (&reversed, 0xffffff), ==, 64);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/automatic/sprites-and-sheets", test_sprites_and_sheets);
  g_test_add_func ("/automatic/photographs", test_photographs);
  g_test_add_func ("/automatic/gradient",
                   test_a_gradient_between_the_two_colors);
  g_test_add_func ("/automatic/ink",
                   test_grey_with_an_ink_beside_black_and_white);
  g_test_add_func ("/automatic/own-colors",
                   test_a_photograph_and_its_own_colors);
  g_test_add_func ("/automatic/grey-painting",
                   test_a_grey_painting_stays_a_ramp);
  g_test_add_data_func ("/automatic/art/pocket", POCKET,
                        test_art_in_the_palette_is_unchanged);
  g_test_add_data_func ("/automatic/art/cga-1", CGA_1,
                        test_art_in_the_palette_is_unchanged);
  g_test_add_func ("/automatic/tinted", test_tinted_photographs_keep_to_a_ramp);
  g_test_add_func ("/automatic/stars-and-renders",
                   test_stars_and_renders_keep_to_a_ramp);
  g_test_add_func ("/automatic/settings", test_a_setting_picks_its_mapping);
  g_test_add_func ("/automatic/one-color", test_one_color_is_a_tone);
  g_test_add_func ("/automatic/tile", test_a_tile_is_drawn);

  return g_test_run ();
}
