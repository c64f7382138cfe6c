/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include "kit.h"

#define ROUNDS 400

static void
test_always_on_the_palette (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (gint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (DapplePlan) plan = plan_new_random (rand);
      const DapplePalette   *palette = dapple_plan_get_palette (plan);
      gboolean               keeps =
          ! dapple_settings_change_alpha (dapple_plan_get_settings (plan));
      gboolean cuts = dapple_plan_get_settings (plan)->alpha !=
                      DAPPLE_ALPHA_KEEP;
      g_auto (Picture) source = picture_new_random (rand, palette, 19, 11);
      g_auto (Picture) result = dither (plan, &source);

      for (gint y = 0; y < 11; y++)
        for (gint x = 0; x < 19; x++)
          {
            guint8 alpha = *picture_alpha (&result, x, y);

            g_assert_cmpint (
                dapple_palette_find (
                    palette, dapple_color_unpack (picture_get (&result, x, y))),
                >=, 0);
            g_assert_true (! keeps || alpha == *picture_alpha (&source, x, y));
            g_assert_true (! cuts || alpha % 255 == 0);
          }
    }
}

/* Floats take no short cut, so this also compares those with the long way. */
static void
test_floats_equal_bytes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);

  for (gint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (DapplePlan) plan = plan_new_random (rand);
      g_auto (Picture)       source =
          picture_new_random (rand, dapple_plan_get_palette (plan), 20, 10);
      g_auto (Picture) result = dither (plan, &source);
      gboolean         linear = round % 2;
      gfloat           from[800], to[800];
      DappleFormat     format = linear ? DAPPLE_FORMAT_RGBA_LINEAR :
                                         DAPPLE_FORMAT_RGBA_FLOAT;

      /* Through 16 bits, as in an image of that precision. */
      for (gint i = 0; i < 800; i++)
        from[i] = roundf ((linear && i % 4 < 3 ?
                               dapple_srgb_levels[((guint8 *) source.data)[i]] :
                               (gfloat) ((guint8 *) source.data)[i] / 255) *
                          65535) /
                  65535;

      dapple_dither_whole (
          plan,
          &(DappleViews) { .source = { from, source.rect, format },
                           .result = { to, source.rect, format } },
          NULL);

      for (gint i = 0; i < 800; i++)
        g_assert_cmpint (linear && i % 4 < 3 ?
                             dapple_srgb_encode (to[i]) / DAPPLE_LEVEL :
                             lrintf (to[i] * 255),
                         ==, ((guint8 *) result.data)[i]);
    }
}

static void
test_wild_floats (void)
{
  g_autoptr (DapplePlan) plan = plan_new (CGA, "alpha=threshold");
  gfloat       from[] = { NAN, -INFINITY, -3, 7, INFINITY, 2, 1e30f, NAN };
  const gfloat expected[] = { 0, 0, 0, 1, 1, 1, 1, 0 };

  for (DappleFormat format = DAPPLE_FORMAT_RGBA_FLOAT;
       format <= DAPPLE_FORMAT_RGBA_LINEAR; format++)
    {
      gfloat to[8];

      dapple_dither_whole (
          plan,
          &(DappleViews) { .source = { from, { 0, 0, 2, 1 }, format },
                           .result = { to, { 0, 0, 2, 1 }, format } },
          NULL);
      for (gint i = 0; i < 8; i++)
        g_assert_cmpfloat (to[i], ==, expected[i]);
    }
}

static void
test_alpha (void)
{
  static const struct
  {
    const gchar *options;
    gint         sums[4];
  } cases[] = {
    { "alpha=keep", { 0, 16 * 64, 16 * 128, 16 * 255 } },
    { "alpha=threshold", { 0, 0, 16 * 255, 16 * 255 } },
    { "alpha=threshold alpha-threshold=0.2509804",
      { 0, 16 * 255, 16 * 255, 16 * 255 } },
    { "alpha=dither bayer-size=4x4", { 0, 4 * 255, 8 * 255, 16 * 255 } },
    { "alpha=dither pattern=atkinson", { 0, 4 * 255, 8 * 255, 16 * 255 } },
  };
  static const guint8 alphas[] = { 0, 64, 128, 255 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases) * 4; i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (BW, "%s", cases[i / 4].options);
      g_auto (Picture)       source = picture_new_flat (0x808080, 4, 4);
      g_auto (Picture)       result = { 0 };
      gint                   sum = 0;

      for (gint place = 0; place < 16; place++)
        *picture_alpha (&source, place % 4, place / 4) = alphas[i % 4];

      result = dither (plan, &source);
      for (gint place = 0; place < 16; place++)
        sum += *picture_alpha (&result, place % 4, place / 4);

      g_assert_cmpint (sum, ==, cases[i / 4].sums[i % 4]);
    }
}

static void
paste (Picture *sheet, const Picture *figure, gint x, gint y)
{
  for (gint row = 0; row < figure->rect.height; row++)
    memcpy (dapple_view_at (sheet, x, y + row), dapple_view_at (figure, 0, row),
            4 * (gsize) figure->rect.width);
}

/* One figure in each of four cells. @bob moves it about within them. */
static void
assert_frames_are_equal (const gchar *anchor, gint bob)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (9);

  for (const DappleChoice *pattern = all_patterns (); pattern->name; pattern++)
    for (gint size = 1; size <= 4; size++)
      {
        g_autoptr (DapplePlan) plan =
            plan_new (size % 2 ? PICO_8 : HOLLOW,
                      "pattern=%s pixel-size=%d cell-width=31 cell-height=31 "
                      "offset-x=-5 alpha=dither anchor=%s",
                      pattern->name, size, anchor);
        g_auto (Picture) figure =
            picture_new_random (rand, dapple_plan_get_palette (plan), 17, 17);
        g_auto (Picture) sheet = picture_new (62, 62);
        g_auto (Picture) result = { 0 };

        for (gint frame = 0; frame < 4; frame++)
          paste (&sheet, &figure, 4 + frame % 2 * 31 + frame * bob,
                 4 + frame / 2 * 31 + frame * bob);

        result = dither (plan, &sheet);
        for (gint frame = 1; frame < 4; frame++)
          for (gint y = 4; y < 21; y++)
            g_assert_cmpmem (dapple_view_at (&result, 4, y), 4 * 17,
                             dapple_view_at (&result,
                                             4 + frame % 2 * 31 + frame * bob,
                                             y + frame / 2 * 31 + frame * bob),
                             4 * 17);
      }
}

static void
test_equal_frames_stay_equal (void)
{
  assert_frames_are_equal ("layer", 0);
}

static void
test_dots_move_with_content (void)
{
  assert_frames_are_equal ("content", 1);
}

static void
test_blocks_average_in_linear_light (void)
{
  g_autoptr (DapplePlan) plan = plan_new ("000000 808080 bcbcbc ffffff ff0000",
                                          "pattern=none pixel-size=2");
  g_auto (Picture)       source = picture_new (2, 2);
  g_auto (Picture)       result = { 0 };

  picture_set (&source, 0, 0, 0x000000);
  picture_set (&source, 1, 0, 0xffffff);
  picture_set (&source, 0, 1, 0xff0000);
  *picture_alpha (&source, 0, 1) = 0;

  result = dither (plan, &source);
  g_assert_cmpint (picture_count (&result, 0xbcbcbc), ==, 4);
}

static void
test_blocks_take_one_cell (void)
{
  g_autoptr (DapplePlan) plan = plan_new (BW, "bayer-size=2x2 pixel-size=3 "
                                              "offset-x=1");
  g_auto (Picture)       source = picture_new_flat (0x808080, 13, 13);
  g_auto (Picture)       result = dither (plan, &source);

  for (gint y = 0; y < 13; y++)
    for (gint x = 0; x < 13; x++)
      g_assert_cmphex (picture_get (&result, x, y), ==,
                       ((x + 1) / 3 + y / 3) % 2 ? 0 : 0xffffff);
}

static void
test_error_stops_at_transparency (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (10);

  for (gint round = 0; round < 4; round++)
    {
      g_autoptr (DapplePlan) plan =
          plan_new (round % 2 ? PICO_8 : BW, "pattern=%s",
                    round / 2 ? "atkinson" : "floyd-steinberg");
      g_auto (Picture) figure =
          picture_new_random (rand, dapple_plan_get_palette (plan), 20, 20);
      g_auto (Picture) crowded =
          picture_new_random (rand, dapple_plan_get_palette (plan), 40, 40);
      g_auto (Picture) alone = picture_new (40, 40);
      g_auto (Picture) expected = { 0 };
      g_auto (Picture) result = { 0 };

      /* A moat two pixels wide, with colours hidden in it. */
      for (gint i = 0; i < 24 * 24; i++)
        *picture_alpha (&crowded, 8 + i % 24, 8 + i / 24) = 0;

      paste (&crowded, &figure, 10, 10);
      paste (&alone, &figure, 10, 10);
      expected = dither (plan, &alone);
      result = dither (plan, &crowded);

      for (gint y = 10; y < 30; y++)
        g_assert_cmpmem (dapple_view_at (&result, 10, y), 4 * 20,
                         dapple_view_at (&expected, 10, y), 4 * 20);
    }
}

static void
test_swap (void)
{
  for (const DappleChoice *pattern = all_patterns (); pattern->name; pattern++)
    for (gint ramp = 0; ramp < 2; ramp++)
      {
        g_autoptr (DapplePlan) plan = plan_new (
            "ffffff 0000ff 000000",
            "source-palette=000000,808080,0000ff pattern=%s mapping=%s",
            pattern->name, ramp ? "ramp" : "color");

        g_assert_cmpint (count_in_flat (plan, 0x000000, 0xffffff), ==, 4096);
        g_assert_cmpint (count_in_flat (plan, 0x808080, 0x0000ff), ==, 4096);
        g_assert_cmpint (count_in_flat (plan, 0x0000ff, 0x000000), ==, 4096);
        g_assert_cmpint (count_in_flat (plan, 0x000001, 0x000000), >, 4000);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pass/always-on-the-palette", test_always_on_the_palette);
  g_test_add_func ("/pass/floats-equal-bytes", test_floats_equal_bytes);
  g_test_add_func ("/pass/wild-floats", test_wild_floats);
  g_test_add_func ("/pass/alpha", test_alpha);
  g_test_add_func ("/pass/equal-frames-stay-equal",
                   test_equal_frames_stay_equal);
  g_test_add_func ("/pass/dots-move-with-content", test_dots_move_with_content);
  g_test_add_func ("/pass/blocks-average-in-linear-light",
                   test_blocks_average_in_linear_light);
  g_test_add_func ("/pass/blocks-take-one-cell", test_blocks_take_one_cell);
  g_test_add_func ("/pass/error-stops-at-transparency",
                   test_error_stops_at_transparency);
  g_test_add_func ("/pass/swap", test_swap);

  return g_test_run ();
}
