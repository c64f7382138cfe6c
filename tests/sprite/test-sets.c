/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* One analysis of many pictures, or of a large one. */

#include "core/sprite/matcher.h"
#include "core/survey.h"

#include "figures.h"

#define N_FRAMES 48

static DapplePlan *
analyse (const Picture *layers, gint count)
{
  g_autoptr (DapplePlan)   plan = plan_new (ENDESGA_32, "mapping=sprite");
  g_autoptr (DappleSurvey) survey = dapple_survey_new_for_views (layers, NULL,
                                                                 count);

  return dapple_survey_analyse (survey, plan);
}

static void
assert_nearly_equal (const Picture *one, const Picture *other, gint percent)
{
  gint n_visible = 0, n_changed = 0;

  for (gint y = 0; y < one->rect.height; y++)
    for (gint x = 0; x < one->rect.width; x++)
      if (*picture_alpha (one, x, y))
        {
          n_visible++;
          n_changed += picture_get (one, x, y) != picture_get (other, x, y);
        }

  g_assert_cmpint (n_changed, <=, n_visible * percent / 100);
}

/* They have more pixels than a sampler keeps. */
static void
test_order_does_not_matter (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (1);
  Picture                layers[N_FRAMES];
  g_autoptr (DapplePlan) first = NULL;

  for (gint i = 0; i < N_FRAMES; i++)
    layers[i] = i % 8 ? picture_new_figure (i, 0, 0, 64) :
                        picture_new_sky (90 + i, 120);

  first = analyse (layers, N_FRAMES);

  for (gint round = 0; round < 3; round++)
    {
      g_autoptr (DapplePlan) next = NULL;

      for (gint i = 0; i < N_FRAMES; i++)
        {
          gint    other = g_rand_int_range (rand, 0, i + 1);
          Picture layer = layers[other];

          layers[other] = layers[i];
          layers[i] = layer;
        }

      next = analyse (layers, N_FRAMES);
      g_assert_cmpstr (dapple_plan_get_settings (next)->ramps, ==,
                       dapple_plan_get_settings (first)->ramps);
    }

  for (gint i = 0; i < N_FRAMES; i++)
    picture_clear (&layers[i]);
}

static void
test_noisy_frames_look_like_one (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (1);
  Picture                frames[N_FRAMES];
  g_autoptr (DapplePlan) alone = NULL;
  g_autoptr (DapplePlan) together = NULL;
  g_auto (Picture)       one = { 0 };
  g_auto (Picture)       other = { 0 };

  for (gint i = 0; i < N_FRAMES; i++)
    {
      guint8 *bytes;

      frames[i] = picture_new_balls ();
      bytes = frames[i].data;
      for (gsize n = 0; n < 4 * dapple_rect_get_area (frames[i].rect); n++)
        {
          gint level = bytes[n] +
                       (n % 4 < 3 ? g_rand_int_range (rand, -2, 3) : 0);

          bytes[n] = (guint8) CLAMP (level, 0, 255);
        }
    }

  alone = analyse (frames, 1);
  together = analyse (frames, N_FRAMES);
  one = dither (alone, &frames[0]);
  other = dither (together, &frames[1]);
  assert_nearly_equal (&one, &other, 10);

  for (gint i = 0; i < N_FRAMES; i++)
    picture_clear (&frames[i]);
}

static void
test_a_small_part_of_a_large_layer_is_found (void)
{
  g_auto (Picture)          sky = picture_new_sky (700, 700);
  g_autoptr (DapplePlan)    plan = NULL;
  g_autofree DappleMatcher *matcher = NULL;
  DappleVector red = dapple_color_to_shade (dapple_color_unpack (RED));

  draw_ball (&sky, 600, 640, 50, RED);
  plan = analyse (&sky, 1);
  matcher = dapple_matcher_new (dapple_plan_get_ramps (plan));

  g_assert_true (dapple_matcher_resembles (matcher, red,
                                           dapple_matcher_find (matcher, red)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sets/order-does-not-matter", test_order_does_not_matter);
  g_test_add_func ("/sets/noisy-frames-look-like-one",
                   test_noisy_frames_look_like_one);
  g_test_add_func ("/sets/a-small-part-of-a-large-layer-is-found",
                   test_a_small_part_of_a_large_layer_is_found);

  return g_test_run ();
}
