/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which mapping the dialog picks for a picture and a palette. */

#include "core/choose/choose.h"
#include "core/traits.h"
#include "formats/png-decode.h"

#include "figures.h"

#define POCKET "1f1f1f 4d533c 8b956d c4cfa1"
#define CGA_1  "000000 00aaaa aa00aa aaaaaa"

static void
read_row (gconstpointer layer, gint y, DapplePixel *row)
{
  const Picture *picture = layer;

  dapple_view_read (picture, 0, y, picture->rect.width, row);
}

static const gchar *
pick (const Picture *picture, const gchar *colors)
{
  DappleTraits  traits = { 0 };
  DapplePalette palette;

  g_assert_true (dapple_palette_parse_hex (&palette, colors, NULL));
  dapple_traits_add (&traits, picture->rect.width, picture->rect.height,
                     read_row, picture);

  return dapple_setting_find ("mapping")
      ->choices[dapple_traits_pick_mapping (&traits, &palette)]
      .name;
}

static Picture
dither_as_picked (const Picture *picture, const gchar *colors)
{
  g_autoptr (DapplePlan) plan = plan_new (colors, "mapping=%s",
                                          pick (picture, colors));

  return dither_sprite (plan, picture);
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

  result = dither_as_picked (&gradient, "ff004d 008751");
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
  g_auto (Picture) result = dither_as_picked (&grey, "ffffff 000000 ff0000");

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
  g_auto (Picture)       result = dither_as_picked (&art, colors);

  picture_assert_equal (&result, &art);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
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

  return g_test_run ();
}
