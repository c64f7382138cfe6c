/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/reduce/grid.h"
#include "enlarge.h"
#include "job-kit.h"

static const gdouble factors[] = { 3, 4.37, 7.5 };

typedef struct
{
  gint    n_pictures, n_sizes;
  gdouble pixels, colors; /* sums of shares of the art's own */
} Score;

static DapplePlan *
new_flat_plan (gint number)
{
  return plan_new (number % 2 ? PICO_8 : ENDESGA_32,
                   "mapping=color pattern=none");
}

static DapplePalette
list_colors (const Picture *picture)
{
  DapplePalette colors = { 0 };

  for (gsize i = 0; i < dapple_rect_get_area (picture->rect); i++)
    {
      DappleColor color = *(DappleColor *) ((guint32 *) picture->data + i);

      if (dapple_palette_find (&colors, color) < 0)
        dapple_palette_append (&colors, color, NULL);
    }

  return colors;
}

/* A pixel is back if its own colour is the nearest of the art's. */
static void
add_score (Score            *score,
           const Picture    *art,
           const Picture    *large,
           const DappleGrid *grid)
{
  DapplePalette          colors = list_colors (art);
  g_autofree gchar      *hex = dapple_palette_to_hex (&colors);
  g_autoptr (DapplePlan) nearest = plan_new (hex, "mapping=color pattern=none");
  g_auto (Picture) result = picture_new (art->rect.width, art->rect.height);
  g_auto (Picture) mapped = { 0 };
  gsize            area = dapple_rect_get_area (art->rect);

  score->n_pictures++;
  if (! grid || grid->width != art->rect.width ||
      grid->height != art->rect.height)
    return;

  dapple_grid_restore (grid, large, 1, &(DapplePalette) { 0 }, &result);
  mapped = dither (nearest, &result);

  score->n_sizes++;
  score->colors += (gdouble) list_colors (&result).n_colors / colors.n_colors;
  for (gsize i = 0; i < area; i++)
    score->pixels += (((guint32 *) mapped.data)[i] ==
                      ((guint32 *) art->data)[i]) /
                     (gdouble) area;
}

static void
check_score (const Score *score, gdouble sizes, gdouble pixels)
{
  g_test_message (
      "%d of %d sizes, %.1f%% of the pixels, %.2f times the colours",
      score->n_sizes, score->n_pictures, 100 * score->pixels / score->n_sizes,
      score->colors / score->n_sizes);
  g_assert_cmpfloat (score->n_sizes, >=, sizes * score->n_pictures);
  g_assert_cmpfloat (score->pixels / score->n_sizes, >=, pixels);
  g_assert_cmpfloat (score->colors / score->n_sizes, <, 1.5);
}

static void
test_enlargements (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  Score             score = { 0 };

  for (gint i = 0; i < 48; i++)
    {
      g_autoptr (DapplePlan) plan = new_flat_plan (i / 12);
      g_auto (Picture)       art = new_art (rand, plan);
      g_auto (Picture) large = enlarge (&art, factors[i % 3], i / 3 % 2, 0,
                                        rand);
      g_autoptr (DappleGrid) grid = NULL;

      if (i / 6 % 2)
        compress_as_jpeg (&large);

      grid = dapple_grid_find (&large, 1, large.rect, 0, 0);
      add_score (&score, &art, &large, grid);
      g_assert_true (dapple_grid_may_be_even (&large, 1, large.rect,
                                              art.rect.width, art.rect.height));
    }

  check_score (&score, 0.95, 0.96);
}

/* Where the art has no edges, the number of drifting cells is a guess. */
static void
test_drift (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  Score             found = { 0 }, given = { 0 };

  for (gint i = 0; i < 24; i++)
    {
      g_autoptr (DapplePlan) plan = new_flat_plan (i / 12);
      g_auto (Picture)       art = new_art (rand, plan);
      g_auto (Picture) large = enlarge (&art, factors[i % 3], i / 3 % 2, 0.2,
                                        rand);
      g_autoptr (DappleGrid) grid = NULL;
      g_autoptr (DappleGrid) fitted = NULL;

      if (i / 6 % 2)
        compress_as_jpeg (&large);

      grid = dapple_grid_find (&large, 1, large.rect, 0, 0);
      fitted = dapple_grid_find (&large, 1, large.rect, art.rect.width,
                                 art.rect.height);
      add_score (&found, &art, &large, grid);
      add_score (&given, &art, &large, fitted);
    }

  check_score (&found, 0.75, 0.92);
  check_score (&given, 0.95, 0.92);
}

static void
test_repeated_pixels_come_back_exactly (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (3);
  g_autoptr (DapplePlan) plan = new_flat_plan (0);

  for (gint i = 0; i < 20; i++)
    {
      g_auto (Picture) art =
          picture_new_random (rand, dapple_plan_get_palette (plan), 30, 30);
      g_auto (Picture) large =
          enlarge (&art, g_rand_double_range (rand, 1.5, 9), FALSE, 0, rand);
      g_auto (Picture)       result = picture_new (30, 30);
      g_autoptr (DappleGrid) grid = dapple_grid_find (&large, 1, large.rect, 0,
                                                      0);

      g_assert_nonnull (grid);
      g_assert_cmpint (grid->width, ==, 30);
      g_assert_cmpint (grid->height, ==, 30);
      dapple_grid_restore (grid, &large, 1, &(DapplePalette) { 0 }, &result);
      picture_assert_equal (&result, &art);
    }
}

static void
test_no_grid (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (gint i = 0; i < 16; i++)
    {
      g_autoptr (DapplePlan) plan = new_flat_plan (i);
      g_auto (Picture) picture = i < 8 ? load_photo (i) : new_art (rand, plan);

      if (i / 4 % 2)
        compress_as_jpeg (&picture);

      g_assert_null (dapple_grid_find (&picture, 1, picture.rect, 0, 0));
      for (gint times = 2; times <= 8; times++)
        g_assert_null (dapple_grid_find (&picture, 1, picture.rect,
                                         picture.rect.width / times,
                                         picture.rect.height / times));
    }
}

static void
test_jobs (gconstpointer name)
{
  static const gchar *const requests[] = { "width=32", "height=32;reducer=grid",
                                           "reducer=grid",
                                           "reducer=grid;mapping=color" };
  g_auto (Picture)          original = load_picture ("enlarged-original.png");
  g_auto (Picture)          large = load_picture (name);

  for (gsize i = 0; i < G_N_ELEMENTS (requests); i++)
    {
      g_auto (Picture) result = job_dither (PICO_8, requests[i], &large);

      g_test_message ("%s", requests[i]);
      picture_assert_equal (&result, &original);
    }
}

static void
test_cells_and_an_outline_follow (void)
{
  g_auto (Picture)      large = load_picture ("enlarged-jpeg.jpg");
  g_autoptr (DappleJob) sheet = job_new (
      PICO_8, "reducer=grid;cell-width=84;cell-margin=6;cell-spacing=12");
  g_autoptr (DappleOutcome) outcome = job_run (sheet, &large, NULL);
  g_auto (Picture)          plain = job_dither (PICO_8, "reducer=grid", &large);
  g_auto (Picture) outlined = job_dither (PICO_8, "width=34;outline=outside",
                                          &large);

  g_assert_cmpint (outcome->prepared.cell_width, ==, 14);
  g_assert_cmpint (outcome->prepared.cell_margin, ==, 1);
  g_assert_cmpint (outcome->prepared.cell_spacing, ==, 2);

  for (gint i = 0; i < 32 * 32; i++)
    g_assert_cmphex (picture_get (&outlined, i % 32 + 1, i / 32 + 1), ==,
                     picture_get (&plain, i % 32, i / 32));
}

static void
test_a_photograph_is_told_so (void)
{
  g_auto (Picture)          photo = load_photo (0);
  g_autoptr (DappleJob)     job = job_new (BW, "reducer=grid");
  g_autoptr (DappleOutcome) outcome = job_run (job, &photo, NULL);

  g_assert_cmpint (outcome->prepared.width, ==, photo.rect.width);
  g_assert_nonnull (strstr (outcome->prepared.warnings->str, "No grid"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/grid/enlargements", test_enlargements);
  g_test_add_func ("/grid/drift", test_drift);
  g_test_add_func ("/grid/repeated-pixels",
                   test_repeated_pixels_come_back_exactly);
  g_test_add_func ("/grid/no-grid", test_no_grid);

  g_test_add_func ("/grid/told-so", test_a_photograph_is_told_so);
  g_test_add_data_func ("/grid/uneven-factor", "enlarged-2.5.png", test_jobs);
  g_test_add_data_func ("/grid/jpeg", "enlarged-jpeg.jpg", test_jobs);
  g_test_add_func ("/grid/cells-and-outline", test_cells_and_an_outline_follow);

  return g_test_run ();
}
