/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From what an artist painted to a guide, and to text and back. */

#include "core/error.h"
#include "core/guide.h"

#include "job-kit.h"

#define NOTHING 0x1000000

static guint32
get_part (const Picture *guide, gint x, gint y)
{
  return *picture_alpha (guide, x, y) ? picture_get (guide, x, y) : NOTHING;
}

static void
paint (Picture *picture, gint x, gint y, guint32 rgb, guint8 alpha)
{
  picture_set (picture, x, y, rgb);
  *picture_alpha (picture, x, y) = alpha;
}

/* Red on the left, blue on the right, and nothing in the lower half. */
static Picture
new_halves (gint side)
{
  Picture picture = picture_new (side, side);

  for (gint y = 0; y < side; y++)
    for (gint x = 0; x < side; x++)
      if (2 * y < side)
        paint (&picture, x, y, 2 * x < side ? 0xff0000 : 0x0000ff, 255);
      else
        paint (&picture, x, y, 0, 0);

  return picture;
}

static gboolean
make (Picture       *guide,
      const Picture *painted,
      const gchar   *words,
      gint           width,
      gint           height,
      GError       **error)
{
  g_autoptr (DappleJob) job = job_new (BW, words);

  return dapple_guide_init (guide, painted, FALSE,
                            (DappleRect) { 0, 0, width, height },
                            dapple_job_get_settings (job), error);
}

static void
test_soft_edges (void)
{
  g_auto (Picture) painted = picture_new (64, 64);
  g_auto (Picture) guide = { 0 };
  g_auto (Picture) halves = new_halves (64);

  for (gint y = 0; y < 64; y++)
    for (gint x = 0; x < 64; x++)
      {
        gint blue = CLAMP ((2 * x + 1 - 52) * 255 / 24, 0, 255);
        gint alpha = CLAMP ((74 - 2 * y - 1) * 100 / 20, 0, 100);

        paint (&painted, x, y, (255 - blue) << 16 | blue, (guint8) alpha);
      }

  g_assert_true (make (&guide, &painted, "", 64, 64, NULL));
  picture_assert_equal (&guide, &halves);
}

static void
test_other_sizes (void)
{
  g_auto (Picture)   painted = new_halves (16);
  g_auto (Picture)   halves = new_halves (40);
  g_auto (Picture)   scaled = { 0 };
  g_auto (Picture)   repeated = { 0 };
  g_auto (Picture)   refused = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_true (make (&scaled, &painted, "", 40, 40, NULL));
  picture_assert_equal (&scaled, &halves);

  g_assert_true (
      make (&repeated, &painted, "cell-width=16;cell-spacing=2", 52, 16, NULL));
  g_assert_cmphex (get_part (&repeated, 36, 0), ==, 0xff0000);
  g_assert_cmphex (get_part (&repeated, 51, 7), ==, 0x0000ff);
  g_assert_cmphex (get_part (&repeated, 17, 0), ==, NOTHING);

  g_assert_false (make (&refused, &painted, "", 52, 16, &error));
  g_assert_nonnull (
      strstr (error->message, "16 × 16, and its picture 52 × 16"));
}

static void
test_too_many_colors (void)
{
  g_autoptr (GRand)  rand = g_rand_new_with_seed (1);
  g_auto (Picture)   painted = picture_new (40, 40);
  g_auto (Picture)   guide = { 0 };
  g_autoptr (GError) error = NULL;

  for (gint i = 0; i < 40 * 40; i++)
    paint (&painted, i % 40, i / 40, g_rand_int (rand) >> 8, 255);

  g_assert_false (make (&guide, &painted, "", 40, 40, &error));
  g_assert_error (error, DAPPLE_ERROR, DAPPLE_ERROR_LIMIT);
}

static void
test_through_a_reduction (void)
{
  g_auto (Picture)          picture = picture_new_flat (RED, 90, 90);
  g_auto (Picture)          guide = new_halves (90);
  g_auto (Picture)          halves = new_halves (20);
  g_autoptr (DappleJob)     job = job_new (PICO_8, "width=20");
  g_autoptr (DappleOutcome) outcome = job_run (job, &picture, &guide);

  picture_assert_equal (&outcome->prepared.guides[0], &halves);
  g_assert_cmpint (dapple_job_get_settings (outcome->job)->mapping, ==,
                   DAPPLE_MAPPING_SPRITE);
}

static void
test_text (void)
{
  static const gchar *const damaged[] = { "",
                                          "2 2",
                                          "2 2 ff0000: 3a",
                                          "2 2 ff0000: 5a",
                                          "2 2 ff0000: 4b",
                                          "2 2 red: 4a",
                                          "-1 -4: 4_",
                                          "99999 99999: 1_",
                                          "2 2: 4" };
  g_autoptr (GRand)         rand = g_rand_new_with_seed (2);

  for (gint n_parts = 0; n_parts <= DAPPLE_MAX_GUIDE_COLORS; n_parts++)
    {
      g_auto (Picture)  guide = picture_new (1 + n_parts, 30);
      g_auto (Picture)  parsed = { 0 };
      g_autofree gchar *text = NULL;

      for (gint i = 0; i < guide.rect.width * 30; i++)
        {
          guint32 part = g_rand_int_range (rand, 0, n_parts + 1);

          paint (&guide, i / 30, i % 30, part * 0x0a0301, part ? 255 : 0);
        }

      text = dapple_guide_to_text (&guide);
      g_assert_true (dapple_guide_parse (&parsed, text, NULL));
      picture_assert_equal (&parsed, &guide);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (damaged); i++)
    {
      g_auto (Picture) parsed = { 0 };

      g_assert_false (dapple_guide_parse (&parsed, damaged[i], NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/guide/soft-edges", test_soft_edges);
  g_test_add_func ("/guide/other-sizes", test_other_sizes);
  g_test_add_func ("/guide/too-many-colors", test_too_many_colors);
  g_test_add_func ("/guide/reduction", test_through_a_reduction);
  g_test_add_func ("/guide/text", test_text);

  return g_test_run ();
}
