/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Keys, veils, sheets with gaps, and swaps that are a little off. */

#include <math.h>

#include "job-kit.h"

static void
fill (Picture *picture, DappleRect rect, guint32 rgb, guint8 alpha)
{
  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      {
        picture_set (picture, x, y, rgb);
        *picture_alpha (picture, x, y) = alpha;
      }
}

static gint
count_visible (const Picture *picture, DappleRect rect)
{
  gint count = 0;

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      count += *picture_alpha (picture, x, y) > 0;

  return count;
}

/* How much of a pixel a disc round 24, 24 covers, with a rim of this @width. */
static gdouble
get_cover (gint x, gint y, gdouble width)
{
  gdouble cover = (14 - hypot (x - 24, y - 24)) / width + 0.5;

  return CLAMP (cover, 0, 1);
}

static Picture
new_disc (gdouble rim)
{
  Picture picture = picture_new (48, 48);

  for (gint y = 0; y < 48; y++)
    for (gint x = 0; x < 48; x++)
      fill (&picture, (DappleRect) { x, y, 1, 1 }, 0xab5236,
            (guint8) lrint (255 * get_cover (x, y, rim)));

  return picture;
}

static void
test_a_key_leaves_no_fringe (void)
{
  static const guint32 keys[] = { 0xff00ff, 0x00ff00, 0xffffff, 0x0000ff };
  g_autoptr (GRand)    rand = g_rand_new_with_seed (5);

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_auto (Picture)  picture = picture_new_flat (0, 48, 48);
      g_auto (Picture)  result = { 0 };
      g_autofree gchar *words = g_strdup_printf ("mapping=color;key-color=%06x",
                                                 keys[i]);

      for (gint y = 0; y < 48; y++)
        for (gint x = 0; x < 48; x++)
          {
            gdouble cover = get_cover (x, y, 1);
            guint32 rgb = 0;

            for (gint shift = 0; shift < 24; shift += 8)
              {
                gint level = (gint) (cover * (0xab5236 >> shift & 255) +
                                     (1 - cover) * (keys[i] >> shift & 255)) +
                             (cover == 0 ? g_rand_int_range (rand, -4, 5) : 0);

                rgb |= (guint32) CLAMP (level, 0, 255) << shift;
              }
            picture_set (&picture, x, y, rgb);
          }

      result = job_dither (PICO_8, words, &picture);

      for (gint y = 0; y < 48; y++)
        for (gint x = 0; x < 48; x++)
          {
            gdouble cover = get_cover (x, y, 1);

            if (fabs (cover - 0.5) > 0.05)
              g_assert_cmpint (*picture_alpha (&result, x, y), ==,
                               cover > 0.5 ? 255 : 0);
            if (cover > 0.55 && cover < 0.9)
              g_assert_cmphex (picture_get (&result, x, y), ==, 0xab5236);
          }
    }
}

static void
test_a_backdrop_is_suggested (void)
{
  g_auto (Picture)         keyed = picture_new_flat (0xff00ff, 64, 64);
  g_auto (Picture)         sky = picture_new_sky (64, 64);
  g_autoptr (DappleSurvey) of_keyed = dapple_survey_new_for_views (&keyed, NULL,
                                                                   1);
  g_autoptr (DappleSurvey) of_sky = dapple_survey_new_for_views (&sky, NULL, 1);
  g_autoptr (DappleJob)    job = job_new (BW, "");
  DappleTraits             traits;
  DappleColor              key;

  draw_ball (&keyed, 8, 8, 48, RED);
  dapple_survey_get_traits (of_keyed, dapple_job_get_settings (job), &traits);
  g_assert_true (dapple_key_suggest (&traits, &key));
  g_assert_cmphex (dapple_color_pack (key), ==, 0xff00ff);

  dapple_survey_get_traits (of_sky, dapple_job_get_settings (job), &traits);
  g_assert_false (dapple_key_suggest (&traits, &key));
}

static void
test_a_shadow_keeps_its_cover (void)
{
  static const gchar *const words[] = { "hard",
                                        "hard;mapping=sprite",
                                        "hard;pattern=none",
                                        "hard;outline=outside",
                                        "hard;pixel-size=2",
                                        "hard;pattern=floyd-steinberg" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    for (gint alpha = 30; alpha < 230; alpha += 40)
      {
        g_auto (Picture) picture = picture_new (64, 64);
        g_auto (Picture) result = { 0 };
        DappleRect       inside = { 16, 16, 32, 32 };

        fill (&picture, picture.rect, 0, 0);
        fill (&picture, dapple_rect_grow (inside, 4), 0, (guint8) alpha);
        result = job_dither (PICO_8, words[i], &picture);
        g_assert_cmpfloat_with_epsilon (
            count_visible (&result, inside) / 1024.0, alpha / 255.0, 0.02);
      }
}

static void
test_a_rim_is_cut_clean (void)
{
  for (gint rim = 1; rim <= 3; rim++)
    {
      g_auto (Picture) disc = new_disc (rim);
      g_auto (Picture) kept = job_dither (PICO_8, "hard", &disc);
      g_auto (Picture) cut = job_dither (PICO_8, "alpha=threshold", &disc);

      picture_assert_equal (&kept, &cut);
    }
}

static void
test_a_glow_fades (void)
{
  g_auto (Picture) glow = new_disc (18);
  g_auto (Picture) result = job_dither (PICO_8, "hard", &glow);
  gint             n_holes = 0, n_far = 0;

  for (gint y = 0; y < 48; y++)
    for (gint x = 0; x < 48; x++)
      {
        gboolean is_dot = *picture_alpha (&result, x, y) > 0;

        n_holes += get_cover (x, y, 18) > 0.6 && ! is_dot;
        n_far += get_cover (x, y, 18) < 0.4 && is_dot;
      }

  g_assert_cmpint (n_holes, >, 30);
  g_assert_cmpint (n_far, >, 100);
}

static void
test_cells_with_gaps_come_out_equal (void)
{
  static const struct
  {
    const gchar *words;
    gint         cell;
  } cases[] = {
    { "mapping=color", 21 },
    { "pattern=floyd-steinberg", 21 },
    { "mapping=sprite;outline=outside", 21 },
    { "mapping=color;anchor=content;pixel-size=2", 21 },
    { "mapping=color;width=36", 10 },
  };
  g_auto (Picture) sheet = picture_new (2 * 2 + 3 * 21 + 2, 2 * 2 + 2 * 21 + 1);

  fill (&sheet, sheet.rect, 0, 0);
  for (gint i = 0; i < 6; i++)
    draw_ball (&sheet, 2 + i % 3 * 22, 2 + i / 3 * 22, 21, RED);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *words = g_strconcat (
          "cell-width=21;cell-height=21;cell-margin=2;cell-spacing=1;",
          cases[i].words, NULL);
      g_auto (Picture) result = job_dither (PICO_8, words, &sheet);
      gint             cell = cases[i].cell;
      g_auto (Picture) first =
          dapple_view_copy (&result, (DappleRect) { 2, 2, cell, cell });

      g_assert_cmpint (result.rect.width, ==, 3 * cell + 6);
      g_assert_cmpint (count_visible (&first, first.rect), >, cell * cell / 2);

      for (gint n = 1; n < 6; n++)
        {
          g_auto (Picture) other = dapple_view_copy (
              &result, (DappleRect) { 2 + n % 3 * (cell + 1),
                                      2 + n / 3 * (cell + 1), cell, cell });

          g_assert_cmpmem (other.data, 4 * cell * cell, first.data,
                           4 * cell * cell);
        }
    }
}

static void
test_cells_fill_the_width (void)
{
  g_auto (Picture)          sheet = picture_new_flat (RED, 320, 32);
  g_autoptr (DappleJob)     job = job_new (PICO_8, "cell-width=32;width=125");
  g_autoptr (DappleOutcome) outcome = job_run (job, &sheet, NULL);

  g_assert_cmpint (outcome->prepared.width, ==, 120);
  g_assert_nonnull (
      strstr (outcome->prepared.warnings->str, "120 and not 125"));
}

static void
test_the_size_that_closes_an_outline (void)
{
  g_auto (Picture)          picture = picture_new (16, 14);
  g_autoptr (DappleJob)     job = job_new (PICO_8, "outline=outside");
  g_autoptr (DappleOutcome) open = NULL;
  g_autoptr (DappleOutcome) closed = NULL;
  g_auto (Picture)          larger = { 0 };

  fill (&picture, picture.rect, 0, 0);
  fill (&picture, (DappleRect) { 6, 4, 9, 9 }, 0xff004d, 255);
  closed = job_run (job, &picture, NULL);
  g_assert_cmpstr (closed->prepared.warnings->str, ==, "");

  fill (&picture, (DappleRect) { 6, 4, 10, 10 }, 0xff004d, 255);
  open = job_run (job, &picture, NULL);
  g_assert_nonnull (
      strstr (open->prepared.warnings->str, "“width” 18 and “height” 16"));

  larger = job_dither (PICO_8, "outline=outside;width=18;height=16", &picture);
  g_assert_cmpint (count_visible (&larger, larger.rect), ==, 10 * 10 + 4 * 10);
}

static void
test_a_swap_that_is_a_little_off (void)
{
  static const guint32 drawn[] = { 0x231c62, 0x3b4cb2, 0x6b8cea, 0xbbd4fa };
  static const guint32 wanted[] = { 0xffec27, 0x008751, 0xff004d, 0x000000 };
  g_auto (Picture)     art = picture_new (64, 16);

  for (gint i = 0; i < 4; i++)
    fill (&art, (DappleRect) { 16 * i, 0, 16, 16 }, drawn[i], 255);

  for (const DappleChoice *mapping = dapple_setting_find ("mapping")->choices;
       mapping->name; mapping++)
    {
      g_autofree gchar *words = g_strconcat (
          "source-palette=202060 3850b0 6890e8 b8d8f8;mapping=", mapping->name,
          NULL);
      g_auto (Picture) result = job_dither ("ffec27 008751 ff004d 000000",
                                            words, &art);

      for (gint i = 0; i < 64 * 16; i++)
        g_assert_cmphex (picture_get (&result, i % 64, i / 64), ==,
                         wanted[i % 64 / 16]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/key/fringe", test_a_key_leaves_no_fringe);
  g_test_add_func ("/key/suggestion", test_a_backdrop_is_suggested);
  g_test_add_func ("/veil/shadow", test_a_shadow_keeps_its_cover);
  g_test_add_func ("/veil/rim", test_a_rim_is_cut_clean);
  g_test_add_func ("/veil/glow", test_a_glow_fades);
  g_test_add_func ("/cells/gaps", test_cells_with_gaps_come_out_equal);
  g_test_add_func ("/cells/width", test_cells_fill_the_width);
  g_test_add_func ("/outline/open", test_the_size_that_closes_an_outline);
  g_test_add_func ("/swap/near", test_a_swap_that_is_a_little_off);

  return g_test_run ();
}
