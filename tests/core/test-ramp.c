/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include "kit.h"

#define GREY(level) ((guint32) (level) * 0x010101)
#define ALL         4096 /* the pixels that count_in_flat() counts */

static void
test_black_and_white_stay_clean (void)
{
  for (const DappleChoice *pattern = all_patterns (); pattern->name; pattern++)
    for (gint quarter = 0; quarter <= 4; quarter++)
      {
        g_autoptr (DapplePlan) plan =
            plan_new (BW, "pattern=%s bayer-size=64x64 threshold=%g",
                      pattern->name, quarter / 4.0);

        g_assert_cmpint (count_in_flat (plan, 0x000000, 0x000000), ==, ALL);
        g_assert_cmpint (count_in_flat (plan, 0xffffff, 0xffffff), ==, ALL);
      }
}

static void
test_shares_of_white (void)
{
  static const struct
  {
    const gchar *options;
    gint         level, of_64;
  } cases[] = {
    { "bayer-size=2x2", 1, 0 },
    { "bayer-size=2x2", 64, 16 },
    { "bayer-size=2x2", 128, 32 },
    { "bayer-size=2x2", 191, 48 },
    { "bayer-size=2x2", 254, 64 },
    { "tone=luma", 128, 32 },
    { "tone=linear", 128, 14 },
    { "threshold=0.75", 128, 21 },
    { "bias=0.25", 0, 16 },
    { "brightness=-1 contrast=-1", 255, 0 },
    { "brightness=1 contrast=-1", 0, 64 },
    { "contrast=-1", 10, 32 },
    { "contrast=1", 130, 64 },
    { "black-point=0.25", 63, 0 },
    { "white-point=0.5", 64, 32 },
    { "reverse=1", 64, 48 },
    /* A drawn tile has few shades, and gives the nearest. */
    { "pattern=checker", 96, 32 },
    { "pattern=checker", 160, 32 },
    { "pattern=checker", 192, 64 },
    { "pattern=weave", 96, 24 },
    { "pattern=weave", 128, 32 },
    { "pattern=weave", 160, 32 },
    { "pattern=bricks", 96, 24 },
    { "pattern=bricks", 128, 38 },
    { "pattern=bricks", 160, 42 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (BW, "%s", cases[i].options);

      g_assert_cmpint (count_in_flat (plan, GREY (cases[i].level), 0xffffff) /
                           64,
                       ==, cases[i].of_64);
    }
}

static void
test_every_pattern_keeps_the_tone (void)
{
  static const gchar *const few_shades[] = { "none", "checker", "weave",
                                             "bricks", NULL };

  for (const DappleChoice *pattern = all_patterns (); pattern->name; pattern++)
    for (gint level = 96;
         level <= 160 && ! g_strv_contains (few_shades, pattern->name);
         level += 32)
      {
        g_autoptr (DapplePlan) plan = plan_new (BW, "pattern=%s",
                                                pattern->name);

        g_assert_cmpfloat_with_epsilon (
            count_in_flat (plan, GREY (level), 0xffffff) * 255.0 / ALL, level,
            20);
      }
}

static void
test_colors_are_arranged (void)
{
  static const struct
  {
    const gchar *palette, *options;
    guint32      bands[4];
  } cases[] = {
    { GAME_BOY,
      "order=brightness",
      { 0x0f380f, 0x306230, 0x8bac0f, 0x9bbc0f } },
    { "9bbc0f 8bac0f 306230 0f380f 306230",
      "order=brightness",
      { 0x0f380f, 0x306230, 0x8bac0f, 0x9bbc0f } },
    { "ffffff 000000 ffffff 112233",
      "order=file",
      { 0xffffff, 0x000000, 0xffffff, 0x112233 } },
    { "ff0000 00ff00 000000 ffffff",
      "tone=red",
      { 0x00ff00, 0x000000, 0xff0000, 0xffffff } },
    { "ff0000 00ff00 000000 ffffff",
      "tone=red spacing=palette",
      { 0x00ff00, 0x00ff00, 0xff0000, 0xff0000 } },
    { "ffffff 000000 202020",
      "spacing=palette order=file reverse=1",
      { 0xffffff, 0x202020, 0x000000, 0x000000 } },
    { "123456", "spacing=bands", { 0x123456, 0x123456, 0x123456, 0x123456 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (gint band = 0; band < 4; band++)
      {
        g_autoptr (DapplePlan) plan = plan_new (
            cases[i].palette, "mapping=ramp pattern=none %s", cases[i].options);

        g_assert_cmpint (
            count_in_flat (plan, GREY (85 * band), cases[i].bands[band]), ==,
            ALL);
      }
}

static void
test_color_is_its_luma (void)
{
  g_autoptr (DapplePlan) plan = plan_new (BW, "tone=luma");

  g_assert_cmpint (count_in_flat (plan, 0xff0000, 0xffffff), ==,
                   count_in_flat (plan, GREY (76), 0xffffff));
  g_assert_cmpint (count_in_flat (plan, 0x0000ff, 0xffffff), ==,
                   count_in_flat (plan, GREY (29), 0xffffff));
}

static void
test_light_never_turns_back (void)
{
  for (const DappleChoice *pattern = all_patterns (); pattern->name; pattern++)
    {
      g_autoptr (DapplePlan) plan =
          plan_new (HOLLOW, "pattern=%s threshold=0.3", pattern->name);
      guint32 last[16 * 16] = { 0 };

      for (gint level = 0;
           level < 256 && ! dapple_plan_get_reach (plan).rows_above; level++)
        {
          g_auto (Picture) source = picture_new_flat (GREY (level), 16, 16);
          g_auto (Picture) result = dither (plan, &source);

          for (gint i = 0; i < 16 * 16; i++)
            {
              g_assert_cmphex (picture_get (&result, i % 16, i / 16), >=,
                               last[i]);
              last[i] = picture_get (&result, i % 16, i / 16);
            }
        }
    }
}

static void
test_palette_colors_are_kept (void)
{
  static const gchar *const ignoring[] = { "keep-palette-colors=0",
                                           "order=file", "contrast=0.01" };
  g_autoptr (DapplePlan)    greys = plan_new ("000000 303030 ffffff",
                                              "keep-palette-colors=1");

  for (const DappleChoice *pattern = all_patterns (); pattern->name; pattern++)
    for (gint i = 0; i < 2; i++)
      {
        g_autoptr (GRand)      rand = g_rand_new_with_seed (i);
        g_autoptr (DapplePlan) plan = plan_new (i ? HOLLOW : GAME_BOY,
                                                "pattern=%s", pattern->name);
        g_auto (Picture) source =
            picture_new_random (rand, dapple_plan_get_palette (plan), 21, 21);
        g_auto (Picture) once = dither (plan, &source);
        g_auto (Picture) twice = dither (plan, &once);

        picture_assert_equal (&once, &twice);
      }

  for (gsize i = 0; i < G_N_ELEMENTS (ignoring); i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (GAME_BOY, "%s", ignoring[i]);

      g_assert_cmpint (count_in_flat (plan, 0x9bbc0f, 0x9bbc0f), <, ALL / 2);
    }

  g_assert_cmpint (count_in_flat (greys, 0x303030, 0x303030), <, ALL / 2);
}

/* The rule, as the manual prints it. */
static gint
follow_rule (const DappleSettings *settings, gint n, gdouble tone, gdouble t)
{
  gdouble place = settings->spacing == DAPPLE_SPACING_EVEN ?
                      tone * (n - 1) :
                      CLAMP (tone * n - 0.5, 0, n - 1);
  gdouble i = floor (place);
  gdouble f = place - i;
  gdouble h = CLAMP (settings->threshold, 0.001, 0.999);
  gdouble g = f < h ? f / (2 * h) : 1 - (1 - f) / (2 * (1 - h));
  gint    number = (gint) floor (i + g + (0.5 - t) * settings->strength +
                                 settings->bias + 0.5);

  return CLAMP (number, 0, n - 1);
}

static void
test_the_rule (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (gint round = 0; round < 200; round++)
    {
      gint                   n = 1 + round % 12;
      gdouble                threshold = g_rand_double (rand);
      gdouble                strength = g_rand_double (rand);
      gdouble                bias = g_rand_double (rand) - 0.5;
      g_autofree gchar      *palette = g_strndup (PICO_8, 7 * (gsize) n);
      g_autoptr (DapplePlan) plan = plan_new (
          palette,
          "mapping=ramp order=file spacing=%s threshold=%g strength=%g bias=%g",
          round % 5 ? "even" : "bands", threshold, strength, bias);
      g_auto (Picture) source =
          picture_new_random (rand, dapple_plan_get_palette (plan), 27, 27);
      g_auto (Picture) result = dither (plan, &source);

      for (gint y = 0; y < 27; y++)
        for (gint x = 0; x < 27; x++)
          {
            DappleColor color =
                dapple_color_unpack (picture_get (&source, x, y));
            gdouble tone =
                (0.299 * color.r + 0.587 * color.g + 0.114 * color.b) / 255;
            gint number = follow_rule (
                dapple_plan_get_settings (plan), n, tone,
                dapple_pattern_get (dapple_plan_get_pattern (plan), x, y) /
                    65536.0);

            g_assert_cmphex (
                picture_get (&result, x, y), ==,
                dapple_color_pack (
                    dapple_plan_get_palette (plan)->colors[number]));
          }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ramp/black-and-white-stay-clean",
                   test_black_and_white_stay_clean);
  g_test_add_func ("/ramp/shares-of-white", test_shares_of_white);
  g_test_add_func ("/ramp/every-pattern-keeps-the-tone",
                   test_every_pattern_keeps_the_tone);
  g_test_add_func ("/ramp/colors-are-arranged", test_colors_are_arranged);
  g_test_add_func ("/ramp/color-is-its-luma", test_color_is_its_luma);
  g_test_add_func ("/ramp/light-never-turns-back", test_light_never_turns_back);
  g_test_add_func ("/ramp/palette-colors-are-kept",
                   test_palette_colors_are_kept);
  g_test_add_func ("/ramp/the-rule", test_the_rule);

  return g_test_run ();
}
