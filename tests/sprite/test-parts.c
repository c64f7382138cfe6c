/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which pixels a material has: by a guide, and when tones change. */

#include "core/survey.h"

#include "figures.h"

/* The red ball in blues, and the green one in pinks. */
#define RECOLORED                                                              \
  "602820 d05840 f0a090: 124e89 0099db 2ce8f5 steps=45,65;204020 4e9948 a0c898: 68386c b55088 f6757a steps=45,65"

static DapplePlan *
analyse (const gchar   *words,
         const gchar   *ramps,
         const Picture *picture,
         const Picture *guide)
{
  g_autoptr (DapplePlan) bare = plan_new (ENDESGA_32,
                                          "mapping=sprite lines=0 %s", words);
  DappleSettings         settings = *dapple_plan_get_settings (bare);
  DappleResources resources = { .palette = *dapple_plan_get_palette (bare) };
  g_autoptr (DapplePlan)   plan = NULL;
  g_autoptr (DappleSurvey) survey = dapple_survey_new_for_views (picture, guide,
                                                                 1);

  settings.ramps = (gchar *) ramps;
  plan = dapple_plan_new (&settings, &resources, NULL);

  return dapple_survey_analyse (survey, plan);
}

static gint
count_blues (const Picture *picture)
{
  return picture_count (picture, 0x124e89) + picture_count (picture, 0x0099db) +
         picture_count (picture, 0x2ce8f5);
}

static void
test_materials_keep_their_pixels (void)
{
  static const gchar *const tones[] = { "brightness=-0.3", "hue=120",
                                        "saturation=-1", "contrast=0.6" };
  g_auto (Picture)          balls = picture_new_balls ();
  g_autoptr (DapplePlan)    plain = analyse ("hue=0", RECOLORED, &balls, NULL);
  g_auto (Picture)          before = dither (plain, &balls);

  for (gsize i = 0; i < G_N_ELEMENTS (tones); i++)
    {
      /* As the analysis wrote them, and as they were typed. */
      const gchar *texts[] = { dapple_plan_get_settings (plain)->ramps,
                               RECOLORED };

      for (gsize n = 0; n < G_N_ELEMENTS (texts); n++)
        {
          g_autoptr (DapplePlan) plan = analyse (tones[i], texts[n], &balls,
                                                 NULL);
          g_auto (Picture)       after = dither (plan, &balls);

          g_assert_cmpint (count_blues (&after), ==, count_blues (&before));
          if (i == 0)
            g_assert_cmpint (picture_count (&after, 0x124e89), >,
                             picture_count (&before, 0x124e89) + 200);
        }
    }
}

/* Release 0.2 listed the colours as the adjustments left them. */
static void
test_adjusted_colors_are_recognised (void)
{
  g_auto (Picture)       balls = picture_new_balls ();
  g_autoptr (DapplePlan) plan = analyse (
      "hue=120", "206028 40d058 90f0a0: 0099db; 202040 484e99 98a0c8: b55088",
      &balls, NULL);
  g_auto (Picture) result = dither (plan, &balls);

  g_assert_false (dapple_plan_get_ramps (plan)->matches_original);
  g_assert_cmphex (picture_get (&result, 20, 20), ==, 0x0099db);
}

static void
test_ramps_are_found_for_the_tones (void)
{
  g_auto (Picture)       balls = picture_new_balls ();
  g_autoptr (DapplePlan) plan = analyse ("hue=-160", "", &balls, NULL);
  g_auto (Picture)       result = dither (plan, &balls);

  g_assert_cmpint (count_blues (&result), >, 600);
}

static void
test_a_guide_marks_parts (void)
{
  g_auto (Picture)       balls = picture_new (120, 40);
  g_auto (Picture)       guide = picture_new (120, 40);
  g_auto (Picture)       result = picture_new (120, 40);
  g_autoptr (DapplePlan) plan = NULL;
  g_autoptr (DapplePlan) again = NULL;
  const DappleRamps     *ramps;

  for (gint left = 0; left < 120; left += 40)
    draw_ball (&balls, left, 0, 40, RED);

  for (gint y = 0; y < 40; y++)
    for (gint x = 0; x < 80; x++)
      {
        picture_set (&guide, x, y, x < 40 ? 0x0099db : 0x00ff00);
        *picture_alpha (&guide, x, y) = 255;
      }

  plan = analyse ("hue=0", "", &balls, &guide);
  ramps = dapple_plan_get_ramps (plan);
  dapple_dither_whole (
      plan,
      &(DappleViews) { .source = balls, .result = result, .guide = guide },
      NULL);

  g_assert_cmpint (ramps->count, ==, 3);
  g_assert_true (ramps->materials[0].has_guide &&
                 ramps->materials[1].has_guide);

  /* A palette colour gives a shaded ramp, and any other only marks the part. */
  g_assert_cmpint (picture_count (&result, 0x0099db), >, 200);
  g_assert_cmpint (picture_count (&result, 0x124e89), >, 100);
  g_assert_cmphex (picture_get (&result, 60, 20), ==,
                   picture_get (&result, 100, 20));
  g_assert_cmphex (picture_get (&result, 20, 20), !=,
                   picture_get (&result, 100, 20));

  again = analyse ("hue=0", dapple_plan_get_settings (plan)->ramps, &balls,
                   &guide);
  g_assert_cmpstr (dapple_plan_get_settings (again)->ramps, ==,
                   dapple_plan_get_settings (plan)->ramps);
}

static void
test_pencilled_pixels_make_no_material (void)
{
  g_auto (Picture)       balls = picture_new_balls ();
  g_autoptr (DapplePlan) before = analyse ("hue=0", "", &balls, NULL);
  g_autoptr (DapplePlan) after = NULL;

  for (gint x = 10; x < 30; x++)
    picture_set (&balls, x, 20, 0x2ce8f5);

  after = analyse ("hue=0", dapple_plan_get_settings (before)->ramps, &balls,
                   NULL);
  g_assert_cmpstr (dapple_plan_get_settings (after)->ramps, ==,
                   dapple_plan_get_settings (before)->ramps);
}

static void
test_a_guide_leaves_the_rest (void)
{
  for (guint32 seed = 0; seed < 8; seed++)
    {
      g_auto (Picture)       figure = picture_new_figure (seed, 0, 0, 64);
      g_auto (Picture)       guide = picture_new (64, 64);
      g_autoptr (DapplePlan) plain = analyse ("hue=0", "", &figure, NULL);
      g_autoptr (DapplePlan) guided = NULL;
      const DappleRamps     *before = dapple_plan_get_ramps (plain), *after;

      for (gint i = 0; i < 64 * 32; i++)
        {
          picture_set (&guide, i / 64, i % 64, 0xe43b44);
          *picture_alpha (&guide, i / 64, i % 64) = 255;
        }

      guided = analyse ("hue=0", "", &figure, &guide);
      after = dapple_plan_get_ramps (guided);

      for (gint i = 0; i < after->count; i++)
        {
          const DappleSpriteMaterial *material = &after->materials[i];
          gboolean                    is_as_before = material->has_guide;

          for (gint n = 0; n < before->count; n++)
            is_as_before |= material->n_steps == before->materials[n].n_steps &&
                            memcmp (material->ramp, before->materials[n].ramp,
                                    material->n_steps * sizeof (DappleColor)) ==
                                0;

          g_assert_true (is_as_before);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parts/materials-keep-their-pixels",
                   test_materials_keep_their_pixels);
  g_test_add_func ("/parts/adjusted-colors-are-recognised",
                   test_adjusted_colors_are_recognised);
  g_test_add_func ("/parts/ramps-are-found-for-the-tones",
                   test_ramps_are_found_for_the_tones);
  g_test_add_func ("/parts/a-guide-marks-parts", test_a_guide_marks_parts);
  g_test_add_func ("/parts/pencilled-pixels-make-no-material",
                   test_pencilled_pixels_make_no_material);
  g_test_add_func ("/parts/a-guide-leaves-the-rest",
                   test_a_guide_leaves_the_rest);

  return g_test_run ();
}
