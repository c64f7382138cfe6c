/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Neither the CPU nor the tiles change what `sprite` draws. */

#include "core/simd/kernels.h"

#include "job-kit.h"

#define SIDE  480
#define COUNT 1000

static void
test_kernels_follow_their_definitions (void)
{
  g_autoptr (GRand)         rand = g_rand_new_with_seed (1);
  g_autofree DappleMatcher *matcher = NULL;
  DapplePixel               pixels[COUNT];
  gfloat                    lanes[3][COUNT];
  DapplePlanes              shades = { lanes[0], lanes[1], lanes[2] };
  guint8                    materials[COUNT];
  DappleRamps               ramps;

  g_assert_true (dapple_ramps_parse (
      &ramps,
      "602018 ffa090:; 204020 + 90d090:; 000000 ffffff:; 3040c0:; c0c020:; 803080:",
      NULL, NULL));
  matcher = dapple_matcher_new (&ramps);

  for (const DappleKernels *const *kernels = dapple_kernels_list (); *kernels;
       kernels++)
    for (gint level = 1; level <= DAPPLE_LEVEL; level += DAPPLE_LEVEL - 1)
      {
        for (gint i = 0; i < 4 * COUNT; i++)
          (&pixels->r)[i] =
              (guint16) (i % 4 == 3 ? DAPPLE_FULL :
                                      g_rand_int_range (rand, 0, DAPPLE_FULL) /
                                          level * level);

        (*kernels)->sprite.to_shades (pixels, COUNT, shades);
        (*kernels)->sprite.match (matcher, shades, COUNT / 4, materials);

        for (gint i = 0; i < COUNT; i++)
          {
            DappleVector shade = dapple_pixel_to_shade (pixels[i]);

            g_assert_cmpfloat (
                dapple_vector_distance2 (dapple_planes_get (shades, i), shade),
                ==, 0);
            g_assert_cmpint (materials[i], ==,
                             dapple_matcher_find (matcher, shade));
          }
      }
}

/* Balls of all sizes, some alone and some in heaps. */
static Picture
picture_new_heaps (GRand *rand)
{
  Picture picture = picture_new_flat (0, SIDE, SIDE);

  memset (picture.data, 0, (gsize) SIDE * SIDE * 4);

  for (gint size = 130; size > 4; size -= size / 8 + 1)
    draw_ball (&picture, g_rand_int_range (rand, 0, SIDE - size),
               g_rand_int_range (rand, 0, SIDE - size), size,
               g_rand_int (rand) >> 8);

  for (gint i = 0; i < 60; i++)
    draw_ball (&picture, g_rand_int_range (rand, 0, SIDE - 20),
               g_rand_int_range (rand, 0, SIDE / 2), 20,
               g_rand_int (rand) >> 8);

  return picture;
}

static void
assert_same_in_tile (const DapplePlan *plan,
                     const Picture    *source,
                     const Picture    *whole,
                     DappleRect        rect)
{
  g_auto (DappleOwnedView) tile = dapple_view_new (rect, DAPPLE_FORMAT_RGBA8);
  g_auto (DappleOwnedView) expected = dapple_view_copy (whole, rect);
  g_autoptr (DappleSheet)  sheet = dapple_sheet_new_for_view (plan, source,
                                                              source->rect);
  g_autoptr (DapplePass)   pass = dapple_pass_new (sheet, rect.x, rect.width);

  dapple_pass_run (pass, &(DappleViews) { .source = *source, .result = tile });
  g_assert_cmpmem (tile.data, 4 * dapple_rect_get_area (rect), expected.data,
                   4 * dapple_rect_get_area (rect));
}

static void
test_tiles_and_kernels_change_nothing (void)
{
  static const gchar *const cases[][2] = {
    { BW, "mapping=sprite" },
    { BW, "mapping=sprite;lines=0" },
    { HOLLOW, "mapping=sprite;lines=1" },
    { PICO_8, "mapping=sprite;spread=0.5" },
    { PICO_8, "mapping=sprite;pattern=none;lines=1" },
  };
  g_autoptr (GRand)           rand = g_rand_new_with_seed (2);
  const DappleKernels *const *kernels = dapple_kernels_list ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Picture)         heaps = picture_new_heaps (rand);
      g_autoptr (DappleJob)    job = job_new (cases[i][0], cases[i][1]);
      g_autoptr (DappleSurvey) survey = dapple_survey_new_for_views (&heaps,
                                                                     NULL, 1);
      g_autoptr (DappleJob)    decided = dapple_job_decide (job, survey);
      g_auto (Picture) whole = dither (dapple_job_get_plan (decided), &heaps);

      for (gint n = 0; kernels[n]; n++)
        {
          g_autoptr (DappleJob) other = NULL;
          gint                  cut = g_rand_int_range (rand, 60, 240);

          g_setenv ("DAPPLE_KERNELS", kernels[n]->name, TRUE);
          other = dapple_job_new (dapple_job_get_settings (decided),
                                  dapple_job_get_resources (decided), NULL,
                                  NULL);
          assert_same_in_tile (dapple_job_get_plan (other), &heaps, &whole,
                               n % 2 ? (DappleRect) { 0, cut, SIDE, 2 } :
                                       (DappleRect) { cut, 0, 2, SIDE });
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/exactness/kernels-follow-their-definitions",
                   test_kernels_follow_their_definitions);
  g_test_add_func ("/exactness/tiles-and-kernels-change-nothing",
                   test_tiles_and_kernels_change_nothing);

  return g_test_run ();
}
