/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include "core/error.h"
#include "kit.h"

#define TILE 64

static void
assert_same (const DappleMatrix *matrix, const DappleMatrix *other)
{
  g_assert_nonnull (matrix);
  g_assert_cmpint (matrix->width, ==, other->width);
  g_assert_cmpmem (matrix->thresholds, 2 * matrix->width * matrix->height,
                   other->thresholds, 2 * other->width * other->height);
}

static void
test_bayer (void)
{
  static const gint   quarters[2][2] = { { 0, 2 }, { 3, 1 } };
  g_autofree gdouble *ranks = g_new0 (gdouble, 1);

  for (gint choice = DAPPLE_BAYER_2X2, half = 1; choice <= DAPPLE_BAYER_64X64;
       choice++, half *= 2)
    {
      g_autofree gdouble      *smaller = ranks;
      g_autofree DappleMatrix *built =
          dapple_matrix_new_builtin (DAPPLE_PATTERN_BAYER, choice, 0);
      g_autofree DappleMatrix *expected = NULL;
      gint                     size = 2 * half;

      ranks = g_new (gdouble, (gsize) size * size);
      for (gint y = 0; y < size; y++)
        for (gint x = 0; x < size; x++)
          {
            gint quarter = quarters[y / half][x / half];

            ranks[y * size + x] = 4 * smaller[y % half * half + x % half] +
                                  quarter;
          }

      expected = dapple_matrix_new (size, size, ranks);
      assert_same (built, expected);
    }
}

static void
test_only_order_matters (void)
{
  static const gchar *const spellings[] = { "0 2; 3 1", "-5 0.5;900 0.25;",
                                            "0,2\r\n3,1\r\n",
                                            " 0, 2 ;\n\n 3,\t1",
                                            "0\u00a02; 3 1" };
  static const guint16      tied[] = { 8192, 32768, 32768, 57344 };
  g_autofree DappleMatrix  *bayer =
      dapple_matrix_new_builtin (DAPPLE_PATTERN_BAYER, DAPPLE_BAYER_2X2, 0);
  g_autofree DappleMatrix *with_ties = dapple_matrix_parse ("1 4 4 9", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree DappleMatrix *typed = dapple_matrix_parse (spellings[i], NULL);

      g_assert_true (dapple_matrix_is_typed (spellings[i]));
      assert_same (typed, bayer);
    }

  g_assert_cmpmem (with_ties->thresholds, sizeof tied, tied, sizeof tied);
  g_assert_false (dapple_matrix_is_typed ("3D Green"));
}

static void
test_mistakes_are_named (void)
{
  static const gchar *const cases[][2] = {
    { "0 2; 3", "ragged: row 2" },
    { "0; 3 1", "ragged: row 2" },
    { " ; ", "empty" },
    { "0 2; 3 x", "“x” in row 2" },
    { "nan 1", "“nan” in row 1" },
    { "0,5 0,25", "decimal commas" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (dapple_matrix_parse (cases[i][0], &error));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_limit (void)
{
  static const gchar *const cells[] = { "1 ", "1;" };

  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    {
      g_autoptr (GString)      text = g_string_new (NULL);
      g_autoptr (GError)       error = NULL;
      g_autofree DappleMatrix *largest = NULL;

      for (gint count = 0; count < 1024; count++)
        g_string_append (text, cells[i]);

      largest = dapple_matrix_parse (text->str, NULL);
      g_assert_cmpint (MAX (largest->width, largest->height), ==, 1024);
      g_assert_null (
          dapple_matrix_parse (g_string_append (text, "1")->str, &error));
      g_assert_error (error, DAPPLE_ERROR, DAPPLE_ERROR_LIMIT);
    }
}

/* Blurs with a sigma of 2 along the rows, wrapping, and transposes. */
static void
blur (gdouble from[TILE][TILE], gdouble to[TILE][TILE])
{
  for (gint y = 0; y < TILE; y++)
    for (gint x = 0; x < TILE; x++)
      {
        to[x][y] = 0;
        for (gint away = -8; away <= 8; away++)
          to[x][y] += from[y][(x + away + TILE) % TILE] *
                      exp (-away * away / 8.0) / sqrt (8 * G_PI);
      }
}

/* The mean deviation, times 100, of the blurred dots at fifteen tones. */
static gdouble
measure_blotches (const gchar *name)
{
  g_autoptr (DapplePlan) plan = plan_new (BW, "pattern=%s", name);
  gdouble                total = 0;

  for (gint tone = 1; tone < 16; tone++)
    {
      gdouble dots[TILE][TILE], half_done[TILE][TILE], squares = 0;

      for (gint y = 0; y < TILE; y++)
        for (gint x = 0; x < TILE; x++)
          dots[y][x] = (dapple_pattern_get (dapple_plan_get_pattern (plan), x,
                                            y) < tone * 4096) -
                       tone / 16.0;

      blur (dots, half_done);
      blur (half_done, dots);

      for (gint i = 0; i < TILE * TILE; i++)
        squares += dots[i / TILE][i % TILE] * dots[i / TILE][i % TILE];
      total += sqrt (squares) / TILE;
    }

  g_test_message ("%s scores %.3f", name, total * 100 / 15);

  return total * 100 / 15;
}

static void
test_noise_quality (void)
{
  g_assert_cmpfloat (measure_blotches ("blue-noise"), <=, 0.87);
  g_assert_cmpfloat_with_epsilon (measure_blotches ("white-noise"), 5.8, 0.7);
}

static void
test_seeds_differ (void)
{
  static const gchar *const noises[] = { "blue-noise", "white-noise" };

  for (gsize i = 0; i < G_N_ELEMENTS (noises); i++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new_full (
          g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

      for (gint seed = 0; seed < 32; seed++)
        {
          g_autoptr (DapplePlan) plan = plan_new (BW, "pattern=%s seed=%d",
                                                  noises[i], seed);
          guint16                row[TILE];

          dapple_pattern_get_row (dapple_plan_get_pattern (plan), 0, 0, TILE,
                                  row);
          g_assert_true (
              g_hash_table_add (seen, g_bytes_new (row, sizeof row)));
        }
    }
}

static void
test_lines_run_their_way (void)
{
  static const struct
  {
    const gchar *name;
    gint         x, y;
  } ways[] = {
    { "lines-horizontal", 1, 0 },
    { "lines-vertical", 0, 1 },
    { "lines-diagonal", 1, -1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (BW, "pattern=%s", ways[i].name);
      const DapplePattern   *pattern = dapple_plan_get_pattern (plan);

      for (gint x = -9; x < 9; x++)
        for (gint y = -9; y < 9; y++)
          g_assert_cmpint (
              dapple_pattern_get (pattern, x, y), ==,
              dapple_pattern_get (pattern, x + ways[i].x, y + ways[i].y));

      g_assert_cmpint (count_in_flat (plan, 0x404040, 0xffffff), ==, 1024);
    }
}

static void
test_drawn_tiles_keep_their_motif (void)
{
  static const struct
  {
    const gchar *name;
    guint32      grey;
    const gchar *rows[4]; /* the first four, with # for dark */
  } motifs[] = {
    { "checker", 0x606060, { ".#.#.#.#", "#.#.#.#.", ".#.#.#.#", "#.#.#.#." } },
    { "checker", 0xa0a0a0, { ".#.#.#.#", "#.#.#.#.", ".#.#.#.#", "#.#.#.#." } },
    { "weave", 0x606060, { "...#.#.#", "####.#.#", "...#.#.#", "########" } },
    { "bricks", 0xa8a8a8, { ".......#", ".......#", ".......#", "########" } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (motifs); i++)
    {
      g_autoptr (DapplePlan) plan = plan_new (BW, "pattern=%s", motifs[i].name);
      g_auto (Picture)       source = picture_new_flat (motifs[i].grey, 16, 4);
      g_auto (Picture)       result = dither (plan, &source);

      for (gint y = 0; y < 4; y++)
        for (gint x = 0; x < 16; x++)
          g_assert_cmpint (picture_get (&result, x, y) ? '.' : '#', ==,
                           motifs[i].rows[y][x % 8]);
    }
}

/* The textbook's loop pushes each error onwards, where the core gathers them.
 */
static void
assert_diffuses_by (const gchar *name, gint divisor, const gint shares[3][5])
{
  enum
  {
    SIDE = 20
  };
  g_autoptr (GRand)      rand = g_rand_new_with_seed (divisor);
  g_autoptr (DapplePlan) plan = plan_new (BW, "pattern=%s", name);
  g_auto (Picture)       source = picture_new_flat (0, SIDE, SIDE);
  g_auto (Picture)       expected = picture_new_flat (0, SIDE, SIDE);
  g_auto (Picture)       result = { 0 };
  gdouble                errors[SIDE + 2][SIDE + 4] = { 0 };

  for (gint y = 0; y < SIDE; y++)
    for (gint i = 0; i < SIDE; i++)
      {
        gint    x = y % 2 ? SIDE - 1 - i : i;
        gint    grey = g_rand_int_range (rand, 80, 176);
        gdouble wanted = grey + errors[y][x + 2];
        gint    level = wanted > 127.5 ? 255 : 0;

        picture_set (&source, x, y, grey * 0x010101);
        picture_set (&expected, x, y, level * 0x010101);
        for (gint down = 0; down < 3; down++)
          for (gint ahead = -2; ahead <= 2; ahead++)
            errors[y + down][x + 2 + (y % 2 ? -ahead : ahead)] +=
                (wanted - level) * shares[down][ahead + 2] / divisor;
      }

  result = dither (plan, &source);
  picture_assert_equal (&result, &expected);
}

static void
test_kernels_are_the_published_ones (void)
{
  /* clang-format off */
  assert_diffuses_by ("floyd-steinberg", 16, (const gint[3][5]) {
    { 0, 0, 0, 7, 0 }, { 0, 3, 5, 1, 0 }, { 0, 0, 0, 0, 0 } });
  assert_diffuses_by ("jarvis", 48, (const gint[3][5]) {
    { 0, 0, 0, 7, 5 }, { 3, 5, 7, 5, 3 }, { 1, 3, 5, 3, 1 } });
  assert_diffuses_by ("stucki", 42, (const gint[3][5]) {
    { 0, 0, 0, 8, 4 }, { 2, 4, 8, 4, 2 }, { 1, 2, 4, 2, 1 } });
  assert_diffuses_by ("sierra", 32, (const gint[3][5]) {
    { 0, 0, 0, 5, 3 }, { 2, 4, 5, 4, 2 }, { 0, 2, 3, 2, 0 } });
  /* clang-format on */
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pattern/bayer", test_bayer);
  g_test_add_func ("/pattern/only-order-matters", test_only_order_matters);
  g_test_add_func ("/pattern/mistakes-are-named", test_mistakes_are_named);
  g_test_add_func ("/pattern/limit", test_limit);
  g_test_add_func ("/pattern/noise-quality", test_noise_quality);
  g_test_add_func ("/pattern/seeds-differ", test_seeds_differ);
  g_test_add_func ("/pattern/lines-run-their-way", test_lines_run_their_way);
  g_test_add_func ("/pattern/drawn-tiles", test_drawn_tiles_keep_their_motif);
  g_test_add_func ("/pattern/kernels", test_kernels_are_the_published_ones);

  return g_test_run ();
}
