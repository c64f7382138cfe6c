/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finished pixel art that moves to another palette. */

#include <math.h>

#include "figures.h"

#define SPRITE "mapping=sprite"

#define GB_STUDIO "071821 306850 86c06c e0f8cf"
#define POCKET    "1f1f1f 4d533c 8b956d c4cfa1"
#define GREYS     "000000 555555 aaaaaa ffffff"
#define CGA_1     "000000 00aaaa aa00aa aaaaaa"

static DapplePalette
parse (const gchar *text)
{
  DapplePalette palette;

  g_assert_true (dapple_palette_parse_hex (&palette, text, NULL));

  return palette;
}

/* Blocks and single pixels of the colours that have a bit in @used, the same
 * ones for any @colors.
 */
static Picture
draw_art (const DapplePalette *colors, guint used, gint side)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  Picture           art = picture_new (side, side);

  for (gint i = 0; i < side * side / 8; i++)
    {
      gint left = g_rand_int_range (rand, 0, side),
           top = g_rand_int_range (rand, 0, side);
      gint size = g_rand_int_range (rand, 1, 7), number = i % colors->n_colors;

      for (gint y = top; used >> number % 32 & 1 && y < MIN (top + size, side);
           y++)
        for (gint x = left; x < MIN (left + size, side); x++)
          {
            picture_set (&art, x, y,
                         dapple_color_pack (colors->colors[number]));
            *picture_alpha (&art, x, y) = 255;
          }
    }

  return art;
}

static void
assert_shown_equal (const Picture *one, const Picture *other)
{
  for (gint y = 0; y < one->rect.height; y++)
    for (gint x = 0; x < one->rect.width; x++)
      if (*picture_alpha (one, x, y))
        g_assert_cmphex (picture_get (one, x, y), ==,
                         picture_get (other, x, y));
}

static void
assert_respelt (const gchar *from, const gchar *to, guint used)
{
  DapplePalette          before = parse (from), after = parse (to);
  g_autoptr (DapplePlan) plan = plan_new (to, SPRITE);
  g_auto (Picture)       art = draw_art (&before, used, 32);
  g_auto (Picture)       wanted = draw_art (&after, used, 32);
  g_auto (Picture)       result = dither_sprite (plan, &art);

  g_test_message ("%s to %s, %x", from, to, used);
  assert_shown_equal (&result, &wanted);
}

static void
test_shades_keep_their_order (void)
{
  static const gchar *const spellings[] = { GB_STUDIO, POCKET, GREYS, GAME_BOY,
                                            HOLLOW };
  static const guint        used[] = { 0xf, 0x7, 0xb, 0xd, 0xe };

  for (gsize from = 0; from < G_N_ELEMENTS (spellings); from++)
    for (gsize to = 0; to < G_N_ELEMENTS (spellings); to++)
      for (gsize i = 0; i < G_N_ELEMENTS (used); i++)
        /* Hollow's third shade is as light as the fourth of others. */
        if (i == 0 || from == to || ! g_str_equal (spellings[from], HOLLOW))
          assert_respelt (spellings[from], spellings[to], used[i]);

  assert_respelt ("000000 303030 555555 f0f0f0", GREYS, 0xf);
  assert_respelt (CGA_1, CGA_1, 0xf);
  assert_respelt ("020101 04a6ae a602ad adada8", CGA_1, 0xf);
}

/* Also with more colours than there may be materials. */
static void
test_each_color_becomes_one (void)
{
  static const gchar *const palettes[] = { PICO_8, ENDESGA_32, GAME_BOY, BW };
  g_autoptr (GRand)         rand = g_rand_new_with_seed (1);

  for (gint round = 0; round < 12; round++)
    {
      DapplePalette          colors = { .n_colors = 2 + round * round * 3 / 2 };
      g_autoptr (DapplePlan) plan =
          plan_new (palettes[round % 4], SPRITE " brightness=0.%d lines=%d",
                    round % 3, round % 4 < 3);
      g_autoptr (GHashTable) given = g_hash_table_new (NULL, NULL);
      g_auto (Picture)       art = { 0 };
      g_auto (Picture)       result = { 0 };

      for (gint i = 0; i < colors.n_colors; i++)
        colors.colors[i] = dapple_color_unpack (g_rand_int (rand));

      art = draw_art (&colors, G_MAXUINT, 160);
      result = dither_sprite (plan, &art);

      for (gint y = 0; y < 160; y++)
        for (gint x = 0; x < 160; x++)
          if (*picture_alpha (&art, x, y))
            {
              gpointer key = GUINT_TO_POINTER (picture_get (&art, x, y));
              gpointer value =
                  GUINT_TO_POINTER (picture_get (&result, x, y) + 1);

              if (! g_hash_table_contains (given, key))
                g_hash_table_insert (given, key, value);
              g_assert_true (g_hash_table_lookup (given, key) == value);
            }
    }
}

/* Two skin tones and lips, to all of which one colour is nearest. */
static void
test_colors_that_touch_stay_apart (void)
{
  static const guint32   stripes[] = { 0x3e2731, 0xe4a672, 0xe8b796, 0xead4aa,
                                       0xf0a8a0 };
  g_autoptr (DapplePlan) plan = plan_new (PICO_8, SPRITE);
  g_auto (Picture)       art = picture_new_flat (0, 20, 16);
  g_auto (Picture)       result = { 0 };

  for (gint y = 0; y < 16; y++)
    for (gint x = 0; x < 20; x++)
      picture_set (&art, x, y, stripes[x / 4]);

  result = dither_sprite (plan, &art);
  for (gint x = 4; x < 20; x += 4)
    g_assert_cmphex (picture_get (&result, x - 1, 8), !=,
                     picture_get (&result, x, 8));
}

/* It has as few colours as pixel art, but they are a program's blends. */
static void
test_smoothed_shapes_are_not_pixel_art (void)
{
  g_autoptr (DapplePlan) plan = plan_new (PICO_8, SPRITE);
  g_autoptr (DapplePlan) analysed = NULL;
  g_auto (Picture)       disc = picture_new_flat (0, 128, 128);

  for (gint y = 0; y < 128; y++)
    for (gint x = 0; x < 128; x++)
      {
        gdouble outside = hypot (x - 63.3, y - 64.1) - 50;

        picture_set (&disc, x, y,
                     0xff0000 + 0x0404 * (gint) (63 * CLAMP (outside, 0, 1)));
      }

  analysed = kit_analyse (plan, &disc);
  g_assert_false (dapple_plan_get_ramps (analysed)->materials[0].is_solid);
}

static void
test_a_result_comes_through_again (void)
{
  static const gchar *const palettes[] = { PICO_8, ENDESGA_32, POCKET, CGA_1,
                                           BW };

  for (guint seed = 0; seed < 10; seed++)
    {
      g_autoptr (DapplePlan) plan = plan_new (palettes[seed % 5], SPRITE);
      g_auto (Picture)       figure = picture_new_figure (seed, 0, 0, 64);
      g_auto (Picture)       once = dither_sprite (plan, &figure);
      g_auto (Picture)       twice = dither_sprite (plan, &once);

      assert_shown_equal (&twice, &once);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pixel-art/shades-keep-their-order",
                   test_shades_keep_their_order);
  g_test_add_func ("/pixel-art/each-color-becomes-one",
                   test_each_color_becomes_one);
  g_test_add_func ("/pixel-art/colors-that-touch-stay-apart",
                   test_colors_that_touch_stay_apart);
  g_test_add_func ("/pixel-art/smoothed-shapes-are-not-pixel-art",
                   test_smoothed_shapes_are_not_pixel_art);
  g_test_add_func ("/pixel-art/a-result-comes-through-again",
                   test_a_result_comes_through_again);

  return g_test_run ();
}
