/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding materials and ramps, and the artist's changes to them. */

#include "core/sprite/analysis.h"
#include "core/sprite/matcher.h"

#include "figures.h"

typedef struct
{
  DapplePlan          *plan;
  DappleSampler       *sampler;
  const DapplePalette *palette;
  DappleRampsInput     input;
  DappleRamps          ramps;
} Balls;

static void
set_up (Balls *balls, gconstpointer data G_GNUC_UNUSED)
{
  g_auto (Picture) picture = picture_new_balls ();

  balls->plan = plan_new (ENDESGA_32, "mapping=sprite");
  balls->palette = dapple_plan_get_usable (balls->plan);
  balls->sampler = dapple_sampler_new (dapple_plan_get_settings (balls->plan));
  dapple_sampler_add (balls->sampler, &picture, NULL);
  balls->input = (DappleRampsInput) { balls->sampler, balls->palette,
                                      dapple_plan_get_settings (balls->plan) };
  dapple_ramps_complete (&balls->ramps, &balls->input);
}

static void
tear_down (Balls *balls, gconstpointer data G_GNUC_UNUSED)
{
  dapple_plan_unref (balls->plan);
  dapple_sampler_unref (balls->sampler);
}

static gint
find_material (const DappleRamps *ramps, guint32 rgb)
{
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);

  return dapple_matcher_find (
      matcher, dapple_color_to_shade (dapple_color_unpack (rgb)));
}

static void
test_each_ball_is_a_material (Balls *balls, gconstpointer data G_GNUC_UNUSED)
{
  g_assert_cmpint (balls->ramps.count, ==, 2);
  g_assert_cmpint (find_material (&balls->ramps, RED), ==, 0);
  g_assert_cmpint (find_material (&balls->ramps, GREEN), ==, 1);

  for (gint i = 0; i < 2; i++)
    {
      const DappleSpriteMaterial *material = &balls->ramps.materials[i];

      g_assert_cmpint (material->n_steps, >=, 2);
      g_assert_cmpint (material->n_steps, <=, 5);
      for (gint step = 1; step < material->n_steps; step++)
        g_assert_cmpfloat (dapple_color_to_shade (material->ramp[step])[0], >,
                           dapple_color_to_shade (material->ramp[step - 1])[0]);
    }
}

static void
test_a_listed_material_is_kept (Balls *balls, gconstpointer data G_GNUC_UNUSED)
{
  g_autofree gchar *text = NULL;

  g_assert_true (dapple_ramps_parse (&balls->ramps,
                                     "602820 d05840: 124e89 0099db strength=0",
                                     balls->palette, NULL));
  dapple_ramps_complete (&balls->ramps, &balls->input);
  text = dapple_ramps_to_text (&balls->ramps);

  g_assert_true (
      g_str_has_prefix (text, "602820 d05840: 124e89 0099db strength=0"));
  g_assert_cmpint (balls->ramps.count, ==, 2);
  g_assert_cmpint (find_material (&balls->ramps, GREEN), ==, 1);
}

static void
test_next_ramps_come_round (Balls *balls, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                       g_free, NULL);
  g_autofree gchar      *best = dapple_ramps_to_text (&balls->ramps);
  g_autofree gchar      *last = NULL;

  while (g_hash_table_add (seen, dapple_ramps_to_text (&balls->ramps)))
    dapple_ramps_try_next (&balls->ramps, 0, &balls->input);

  last = dapple_ramps_to_text (&balls->ramps);
  g_assert_cmpstr (last, ==, best);
  g_assert_cmpuint (g_hash_table_size (seen), >=, 4);
}

static void
test_recoloring_keeps_the_shading (Balls             *balls,
                                   gconstpointer data G_GNUC_UNUSED)
{
  DappleSpriteMaterial *material = &balls->ramps.materials[0];

  for (gint i = 0; i < balls->palette->n_colors; i++)
    {
      DapplePalette ramp = { 0 };

      dapple_ramps_recolor (&balls->ramps, 0, balls->palette->colors[i],
                            &balls->input);
      for (gint step = 0; step < material->n_steps; step++)
        dapple_palette_append (&ramp, material->ramp[step], NULL);

      g_assert_cmpint (dapple_palette_find (&ramp, balls->palette->colors[i]),
                       >=, 0);
      g_assert_cmpint (material->n_steps, >=, 2);
    }
}

static void
test_split_undoes_join (Balls *balls, gconstpointer data G_GNUC_UNUSED)
{
  DappleRamps *ramps = &balls->ramps;

  dapple_ramps_join (ramps, 0, 1, &balls->input);
  g_assert_cmpint (ramps->count, ==, 1);

  /* What was joined must not be found again as a material of its own. */
  dapple_ramps_complete (ramps, &balls->input);
  g_assert_cmpint (find_material (ramps, RED), ==,
                   find_material (ramps, GREEN));

  g_assert_true (dapple_ramps_split (ramps, 0, &balls->input));
  g_assert_cmpint (ramps->count, ==, 2);
  g_assert_cmpint (find_material (ramps, RED), !=,
                   find_material (ramps, GREEN));
}

/* A face with a little noise, and a staff of the same hue but darker. */
static void
test_split_follows_an_edge (void)
{
  g_autoptr (GRand)         rand = g_rand_new_with_seed (1);
  g_autoptr (DapplePlan)    plan = plan_new (ENDESGA_32, "mapping=sprite");
  g_autoptr (DappleSampler) sampler =
      dapple_sampler_new (dapple_plan_get_settings (plan));
  g_auto (Picture) picture = picture_new_flat (0xd28b10, 40, 40);
  DappleRampsInput input = { sampler, dapple_plan_get_usable (plan),
                             dapple_plan_get_settings (plan) };
  DappleRamps      ramps;

  for (gint y = 0; y < 40; y++)
    for (gint x = 0; x < 32; x++)
      picture_set (&picture, x, y, 0xfeca10 + g_rand_int_range (rand, 0, 64));

  dapple_sampler_add (sampler, &picture, NULL);
  g_assert_true (
      dapple_ramps_parse (&ramps, "d28b10 feca30: feae34", NULL, NULL));
  g_assert_true (dapple_ramps_split (&ramps, 0, &input));

  g_assert_cmpint (find_material (&ramps, 0xfeca10), ==,
                   find_material (&ramps, 0xfeca4f));
  g_assert_cmpint (find_material (&ramps, 0xfeca10), !=,
                   find_material (&ramps, 0xd28b10));

  /* The staff is all one colour. */
  g_assert_false (
      dapple_ramps_split (&ramps, find_material (&ramps, 0xd28b10), &input));
}

static void
test_found_ramps_are_final (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (gint round = 0; round < 40; round++)
    {
      g_autoptr (DapplePlan) any = plan_new_random (rand);
      DappleSettings         settings = *dapple_plan_get_settings (any);
      DappleResources resources = { .palette = *dapple_plan_get_palette (any) };
      g_auto (Picture) picture =
          round % 2 ? picture_new_figure (round, 0, 0, 64) :
                      picture_new_random (rand, &resources.palette, 24, 24);
      g_autoptr (DapplePlan) plan = NULL;
      g_autoptr (DapplePlan) once = NULL;
      g_autoptr (DapplePlan) twice = NULL;

      settings.mapping = DAPPLE_MAPPING_SPRITE;
      settings.pattern = DAPPLE_PATTERN_BAYER;
      plan = dapple_plan_new (&settings, &resources, NULL);
      once = kit_analyse (plan, &picture);
      twice = kit_analyse (once, &picture);

      g_assert_cmpstr (dapple_plan_get_settings (once)->ramps, !=, "");
      g_assert_cmpstr (dapple_plan_get_settings (twice)->ramps, ==,
                       dapple_plan_get_settings (once)->ramps);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/analysis/each-ball-is-a-material", Balls, NULL, set_up,
              test_each_ball_is_a_material, tear_down);
  g_test_add ("/analysis/a-listed-material-is-kept", Balls, NULL, set_up,
              test_a_listed_material_is_kept, tear_down);
  g_test_add ("/analysis/next-ramps-come-round", Balls, NULL, set_up,
              test_next_ramps_come_round, tear_down);
  g_test_add ("/analysis/recoloring-keeps-the-shading", Balls, NULL, set_up,
              test_recoloring_keeps_the_shading, tear_down);
  g_test_add ("/analysis/split-undoes-join", Balls, NULL, set_up,
              test_split_undoes_join, tear_down);
  g_test_add_func ("/analysis/split-follows-an-edge",
                   test_split_follows_an_edge);
  g_test_add_func ("/analysis/found-ramps-are-final",
                   test_found_ramps_are_final);

  return g_test_run ();
}
