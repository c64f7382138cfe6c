/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings that act round the mapping. */

#include "kit.h"

#define FOUR "000000 800000 ff0000 ffffff"

/* Each letter is a colour of FOUR or a grey, and a dot is transparent. */
static const gchar   letters[] = "kmrwdg";
static const guint32 colors[] = { 0x000000, 0x800000, 0xff0000,
                                  0xffffff, 0x606060, 0xa0a0a0 };

/* Rows are parted by a space. */
static Picture
draw (const gchar *text)
{
  g_auto (GStrv) rows = g_strsplit (text, " ", -1);
  Picture        picture = picture_new_flat (0, (gint) strlen (rows[0]),
                                             (gint) g_strv_length (rows));

  for (gint y = 0; rows[y]; y++)
    for (gint x = 0; rows[y][x]; x++)
      if (rows[y][x] == '.')
        *picture_alpha (&picture, x, y) = 0;
      else
        picture_set (&picture, x, y,
                     colors[strchr (letters, rows[y][x]) - letters]);

  return picture;
}

static void
assert_draws (const gchar *options, const gchar *from, const gchar *to)
{
  g_autoptr (DapplePlan) plan = plan_new (FOUR, "mapping=color %s", options);
  g_auto (Picture)       source = draw (from);
  g_auto (Picture)       expected = draw (to);
  g_auto (Picture)       result = dither (plan, &source);

  for (gint y = 0; y < result.rect.height; y++)
    for (gint x = 0; x < result.rect.width; x++)
      if (*picture_alpha (&result, x, y) == 0)
        memset (picture_alpha (&result, x, y) - 3, 0, 3);

  picture_assert_equal (&result, &expected);
}

static void
test_outline (void)
{
  const gchar *dot = ".... .rr. ....";
  const gchar *plus = ".rrr. rrrrr rrrrr .rrr.";

  assert_draws ("outline=outside", dot, ".kk. krrk .kk.");
  assert_draws ("outline=outside outline-color=light", dot, ".ww. wrrw .ww.");
  assert_draws ("outline=outside outline-color=shade", dot, ".mm. mrrm .mm.");
  assert_draws ("outline=inside outline-color=#FFFFFF", plus,
                ".www. wrrrw wrrrw .www.");
  assert_draws ("outline=outside skip-colors=000000", dot, ".mm. mrrm .mm.");
  assert_draws ("outline=outside cell-width=2", ".r..", "kr..");
}

static void
test_background (void)
{
  g_autoptr (DapplePlan) plan = plan_new (BW, "background=ffffff");
  g_auto (Picture)       veil = picture_new_flat (0x000000, 8, 8);
  g_auto (Picture)       result = { 0 };

  assert_draws ("background=ffffff outline=outside", "..r..", "wkrkw");
  assert_draws ("background=ff0000 skip-colors=ff0000", ".k.", "rkr");

  for (gint i = 0; i < 64; i++)
    *picture_alpha (&veil, i % 8, i / 8) = 128;
  result = dither (plan, &veil);

  g_assert_cmpint (picture_count (&result, 0xffffff), >, 16);
  g_assert_cmpint (picture_count (&result, 0x000000), >, 8);
  for (gint i = 0; i < 64; i++)
    g_assert_cmpint (*picture_alpha (&result, i % 8, i / 8), ==, 255);
}

static void
test_skipped_colors_are_never_chosen (void)
{
  static const gchar *const mappings[] = { "ramp", "color", "sprite" };
  g_autoptr (GRand)         rand = g_rand_new_with_seed (1);

  for (gint round = 0; round < 3 * DAPPLE_N_PATTERNS; round++)
    {
      g_autoptr (DapplePlan) given = plan_new (
          PICO_8, "skip-colors=ff004d,000000,123456 mapping=%s pattern=%s",
          mappings[round / DAPPLE_N_PATTERNS],
          all_patterns ()[round % DAPPLE_N_PATTERNS].name);
      g_auto (Picture) source =
          picture_new_random (rand, dapple_plan_get_palette (given), 24, 24);
      g_autoptr (DapplePlan) plan = kit_analyse (given, &source);
      g_auto (Picture)       result = dither (plan, &source);

      for (gint i = 0; i < 24 * 24; i++)
        if (*picture_alpha (&result, i % 24, i / 24) > 0)
          {
            g_assert_cmphex (picture_get (&result, i % 24, i / 24), !=, 0);
            g_assert_cmphex (picture_get (&result, i % 24, i / 24), !=,
                             0xff004d);
          }
    }
}

static void
test_sharpen (void)
{
  g_autoptr (GString)    greys = g_string_new (NULL);
  g_autoptr (DapplePlan) plan = NULL;
  g_auto (Picture)       source = draw (".gggddd.");
  g_auto (Picture)       result = { 0 };

  for (gint level = 0; level < 256; level++)
    g_string_append_printf (greys, "%06x ", level * 0x010101);

  plan = plan_new (greys->str, "mapping=ramp pattern=none sharpen=0.5");
  result = dither (plan, &source);

  g_assert_cmphex (picture_get (&result, 3, 0), >, 0xa8a8a8);
  g_assert_cmphex (picture_get (&result, 4, 0), <, 0x585858);

  /* No halo beside transparency, and none in it. */
  g_assert_cmphex (picture_get (&result, 1, 0), ==, 0xa0a0a0);
  g_assert_cmphex (picture_get (&result, 6, 0), ==, 0x606060);
  g_assert_cmpint (*picture_alpha (&result, 0, 0), ==, 0);
}

/* A level of 0.25 becomes its square root, or its square. */
static void
test_gamma (void)
{
  g_autoptr (DapplePlan) lighter = plan_new (BW, "bayer-size=8x8 gamma=2");
  g_autoptr (DapplePlan) darker = plan_new (BW, "bayer-size=8x8 gamma=0.5");

  g_assert_cmpint (count_in_flat (lighter, 0x404040, 0xffffff), ==, 4096 / 2);
  g_assert_cmpint (count_in_flat (darker, 0x404040, 0xffffff), ==, 4096 / 16);
  g_assert_cmpint (count_in_flat (lighter, 0x000000, 0xffffff), ==, 0);
  g_assert_cmpint (count_in_flat (darker, 0xffffff, 0x000000), ==, 0);
}

static void
test_hue (void)
{
  const gchar           *palette = "c04040 40c040 4040c0 808080";
  const gchar           *options = "mapping=color pattern=none";
  g_autoptr (DapplePlan) forth = plan_new (palette, "%s hue=120", options);
  g_autoptr (DapplePlan) back = plan_new (palette, "%s hue=-120", options);

  g_assert_cmpint (count_in_flat (forth, 0xc04040, 0x40c040), ==, 4096);
  g_assert_cmpint (count_in_flat (back, 0xc04040, 0x4040c0), ==, 4096);
  g_assert_cmpint (count_in_flat (forth, 0x808080, 0x808080), ==, 4096);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/steps/outline", test_outline);
  g_test_add_func ("/steps/background", test_background);
  g_test_add_func ("/steps/skip-colors", test_skipped_colors_are_never_chosen);
  g_test_add_func ("/steps/sharpen", test_sharpen);
  g_test_add_func ("/steps/gamma", test_gamma);
  g_test_add_func ("/steps/hue", test_hue);

  return g_test_run ();
}
