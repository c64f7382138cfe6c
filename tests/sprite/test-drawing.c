/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The pixels that `sprite` draws. */

#include "figures.h"

#define SPRITE "mapping=sprite"

static const gchar *const palettes[] = { PICO_8, ENDESGA_32, CGA, HOLLOW, BW };

#define N_PALETTES ((gint) G_N_ELEMENTS (palettes))

static gboolean
is_solid_row (const Picture *picture, gint y)
{
  for (gint x = 1; x < picture->rect.width; x++)
    if (picture_get (picture, x, y) != picture_get (picture, 0, y))
      return FALSE;

  return TRUE;
}

static gint
count_dithered_rows (const gchar *options)
{
  g_autoptr (DapplePlan) plan =
      plan_new (ENDESGA_32, SPRITE " pattern=blue-noise %s", options);
  g_auto (Picture) sky = picture_new_sky (48, 96);
  g_auto (Picture) result = dither_sprite (plan, &sky);
  gint             count = 0;

  for (gint y = 0; y < 96; y++)
    count += ! is_solid_row (&result, y);

  return count;
}

static void
test_flat_color_gives_one_color (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gint round = 0; round < 100; round++)
    {
      g_autoptr (DapplePlan) plan = plan_new (palettes[round % N_PALETTES],
                                              SPRITE);
      g_auto (Picture) flat = picture_new_flat (g_rand_int (rand) >> 8, 16, 16);
      g_auto (Picture) result = dither_sprite (plan, &flat);

      g_assert_cmpint (picture_count (&result, picture_get (&result, 0, 0)), ==,
                       256);
    }
}

/* A bit for each step of the ramp that the row holds. */
static guint
get_steps_in_row (const Picture              *picture,
                  gint                        y,
                  const DappleSpriteMaterial *material)
{
  guint steps = 0;

  for (gint x = 0; x < picture->rect.width; x++)
    for (gint i = 0; i < material->n_steps; i++)
      steps |=
          (picture_get (picture, x, y) == dapple_color_pack (material->ramp[i]))
          << i;

  return steps;
}

/* Black and white, the last, has mixed steps. */
static void
test_sky_has_bands_and_seams (void)
{
  for (gint i = 0; i < N_PALETTES - 1; i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (palettes[i],
                                              SPRITE " pattern=blue-noise");
      g_auto (Picture)       sky = picture_new_sky (48, 96);
      g_autoptr (DapplePlan) analysed = kit_analyse (plan, &sky);
      g_auto (Picture)       result = dither (analysed, &sky);
      const DappleRamps     *ramps = dapple_plan_get_ramps (analysed);
      guint                  all = (1U << ramps->materials[0].n_steps) - 1;
      guint                  bands = 0, seams = 0;
      gint                   n_solid = 0;

      g_assert_cmpint (ramps->count, ==, 1);
      g_assert_cmpuint (all, >, 1);

      for (gint y = 0; y < 96; y++)
        {
          guint steps = get_steps_in_row (&result, y, &ramps->materials[0]);
          guint darkest = steps & -steps;

          /* One step, or two that are neighbours. */
          g_assert_true (steps == darkest || steps == 3 * darkest);
          n_solid += steps == darkest;
          bands |= steps == darkest ? darkest : 0;
          seams |= steps == darkest ? 0 : darkest;
        }

      g_assert_cmphex (bands, ==, all);
      g_assert_cmphex (seams, ==, all >> 1);
      g_assert_cmpint (n_solid, >=, 96 / 2);
    }
}

static void
test_strength_sets_the_seams_width (void)
{
  gint full = count_dithered_rows ("strength=1");

  g_assert_cmpint (count_dithered_rows ("strength=0"), ==, 0);
  g_assert_cmpint (count_dithered_rows ("pattern=none"), ==, 0);
  g_assert_cmpfloat_with_epsilon (count_dithered_rows ("strength=0.5"),
                                  full / 2.0, full / 6.0);
}

static void
test_threshold_moves_the_steps (void)
{
  g_auto (Picture) sky = picture_new_sky (8, 96);
  gint             last = 0;

  for (gint tenths = 1; tenths < 10; tenths += 2)
    {
      g_autoptr (DapplePlan) plan = plan_new (BW, SPRITE " threshold=0.%d",
                                              tenths);
      g_auto (Picture)       result = dither_sprite (plan, &sky);

      g_assert_cmpint (picture_count (&result, 0), >, last);
      last = picture_count (&result, 0);
    }
}

static void
test_hue_comes_first (void)
{
  g_autoptr (DapplePlan) plan = plan_new (PICO_8, SPRITE);
  g_auto (Picture)       balls = picture_new_balls ();
  g_auto (Picture)       result = dither_sprite (plan, &balls);

  g_assert_cmphex (picture_get (&result, 14, 14), ==, 0xff004d);
  g_assert_cmphex (picture_get (&result, 60, 20), ==, 0x008751);
}

static void
test_a_garish_palette_keeps_the_hue (void)
{
  static const guint32   pairs[][2] = { { 0xb675c9, 0xaa00aa },
                                        { BLUE, 0x5555ff },
                                        { GREEN, 0x00aa00 } };
  g_autoptr (DapplePlan) plan = plan_new (CGA, SPRITE);

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_auto (Picture) ball = picture_new_flat (0, 40, 40);
      g_auto (Picture) result = { 0 };

      draw_ball (&ball, 0, 0, 40, pairs[i][0]);
      result = dither_sprite (plan, &ball);

      g_assert_cmpint (picture_count (&result, pairs[i][1]), >, 40 * 40 / 4);
    }
}

static void
test_lines_and_eyes_stay_solid (void)
{
  g_autoptr (DapplePlan) plan = plan_new (ENDESGA_32, SPRITE);
  g_auto (Picture)       balls = picture_new_balls ();
  g_auto (Picture)       result = { 0 };

  for (gint x = 5; x < 35; x++)
    picture_set (&balls, x, 20, 0x120c14);
  picture_set (&balls, 20, 12, 0x120c14);
  picture_set (&balls, 24, 28, 0xfdfdf8);
  result = dither_sprite (plan, &balls);

  for (gint x = 5; x < 35; x++)
    g_assert_cmphex (picture_get (&result, x, 20), ==, 0x181425);
  g_assert_cmphex (picture_get (&result, 20, 12), ==, 0x181425);
  g_assert_cmphex (picture_get (&result, 24, 28), ==, 0xffffff);
}

static void
test_dots_move_with_the_figure (void)
{
  for (gint seed = 0; seed < 15; seed++)
    {
      g_autoptr (DapplePlan) plan = plan_new (palettes[seed % N_PALETTES],
                                              SPRITE);
      gint                   dx = seed % 2, dy = 1 - dx + seed % 3 / 2;
      g_auto (Picture)       here = picture_new_figure (seed, 0, 0, 66);
      g_auto (Picture)       there = picture_new_figure (seed, dx, dy, 66);
      g_auto (Picture)       before = dither_sprite (plan, &here);
      g_auto (Picture)       after = dither_sprite (plan, &there);

      for (gint y = 0; y < 64; y++)
        for (gint x = 0; x < 64; x++)
          g_assert_cmphex (picture_get (&before, x, y), ==,
                           picture_get (&after, x + dx, y + dy));
    }
}

static void
test_art_in_the_palette_is_left_alone (void)
{
  for (gint seed = 0; seed < 15; seed++)
    {
      const gchar           *palette = palettes[seed % N_PALETTES];
      g_autoptr (DapplePlan) bayer = plan_new (palette, "mapping=color");
      g_autoptr (DapplePlan) plan = plan_new (palette, SPRITE);
      g_auto (Picture)       figure = picture_new_figure (seed, 0, 0, 64);
      g_auto (Picture)       art = dither (bayer, &figure);
      g_auto (Picture)       result = dither_sprite (plan, &art);

      picture_assert_equal (&result, &art);
    }
}

static void
test_a_ramp_recolors_art_in_the_palette (void)
{
  g_autoptr (DapplePlan) plan = plan_new (PICO_8,
                                          SPRITE " ramps=ff004d:29adff");
  g_auto (Picture)       art = picture_new_flat (0xff004d, 8, 8);
  g_auto (Picture)       result = { 0 };

  for (gint x = 0; x < 8; x++)
    picture_set (&art, x, 0, 0x008751);
  result = dither_sprite (plan, &art);

  g_assert_cmpint (picture_count (&result, 0x29adff), ==, 56);
  g_assert_cmpint (picture_count (&result, 0x008751), ==, 8);
}

/* The edge of a band may shift, so a colour counts as old within two pixels. */
static gboolean
is_near (const Picture *picture, gint x, gint y, guint32 rgb)
{
  for (gint v = MAX (y - 2, 0); v <= MIN (y + 2, picture->rect.height - 1); v++)
    for (gint u = MAX (x - 2, 0); u <= MIN (x + 2, picture->rect.width - 1);
         u++)
      if (*picture_alpha (picture, u, v) && picture_get (picture, u, v) == rgb)
        return TRUE;

  return FALSE;
}

static void
test_a_small_edit_stays_small (void)
{
  gint n_changed = 0, n_visible = 0;

  for (gint seed = 0; seed < 20; seed++)
    {
      g_autoptr (DapplePlan) plan = plan_new (palettes[seed % N_PALETTES],
                                              SPRITE);
      g_auto (Picture)       figure = picture_new_figure (seed, 0, 0, 64);
      g_auto (Picture)       before = dither_sprite (plan, &figure);
      g_auto (Picture)       after = { 0 };

      draw_ball (&figure, 30, 30, 3, seed % 2 ? BLUE : RED);
      after = dither_sprite (plan, &figure);

      for (gint y = 0; y < 64; y++)
        for (gint x = 0; x < 64; x++)
          if (*picture_alpha (&figure, x, y) && ABS (x - 31) + ABS (y - 31) > 6)
            {
              n_visible++;
              n_changed += ! is_near (&before, x, y,
                                      picture_get (&after, x, y));
            }
    }

  g_assert_cmpint (n_changed, <=, n_visible / 200);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sprite/flat-color-gives-one-color",
                   test_flat_color_gives_one_color);
  g_test_add_func ("/sprite/sky-has-bands-and-seams",
                   test_sky_has_bands_and_seams);
  g_test_add_func ("/sprite/strength-sets-the-seams-width",
                   test_strength_sets_the_seams_width);
  g_test_add_func ("/sprite/threshold-moves-the-steps",
                   test_threshold_moves_the_steps);
  g_test_add_func ("/sprite/hue-comes-first", test_hue_comes_first);
  g_test_add_func ("/sprite/a-garish-palette-keeps-the-hue",
                   test_a_garish_palette_keeps_the_hue);
  g_test_add_func ("/sprite/lines-and-eyes-stay-solid",
                   test_lines_and_eyes_stay_solid);
  g_test_add_func ("/sprite/dots-move-with-the-figure",
                   test_dots_move_with_the_figure);
  g_test_add_func ("/sprite/art-in-the-palette-is-left-alone",
                   test_art_in_the_palette_is_left_alone);
  g_test_add_func ("/sprite/a-ramp-recolors-art-in-the-palette",
                   test_a_ramp_recolors_art_in_the_palette);
  g_test_add_func ("/sprite/a-small-edit-stays-small",
                   test_a_small_edit_stays_small);

  return g_test_run ();
}
