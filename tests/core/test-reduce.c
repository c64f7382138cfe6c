/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include "core/size.h"
#include "kit.h"

#define SMALL 32
#define TIMES 10
#define LARGE (SMALL * TIMES)

#define INK   0x201810
#define PAPER 0xe8d0b0
#define CLEAR 0x1000000

static const DappleReduction pixel_art = { DAPPLE_REDUCER_PIXEL_ART, 0.5,
                                           FALSE };

static Picture
reduce (const Picture *source, gint width, gint height)
{
  Picture result = picture_new (width, height);

  dapple_reduce (source, source->rect, &pixel_art, &result);

  return result;
}

static Picture
new_ground (guint32 ground)
{
  Picture picture = picture_new_flat (ground & 0xffffff, LARGE, LARGE);

  for (gint i = 0; ground == CLEAR && i < LARGE * LARGE; i++)
    *picture_alpha (&picture, i % LARGE, i / LARGE) = 0;

  return picture;
}

/* With round ends. Its measures are in pixels of the result. */
static void
draw_stroke (Picture *picture,
             gdouble  middle_x,
             gdouble  middle_y,
             gdouble  angle,
             gdouble  length,
             gdouble  width)
{
  for (gint y = 0; y < LARGE; y++)
    for (gint x = 0; x < LARGE; x++)
      {
        gdouble u = (x + 0.5) / TIMES - middle_x;
        gdouble v = (y + 0.5) / TIMES - middle_y;
        gdouble along = fabs (u * cos (angle) + v * sin (angle)) - length / 2;

        if (hypot (MAX (along, 0), v * cos (angle) - u * sin (angle)) <
            width / 2)
          {
            picture_set (picture, x, y, INK);
            *picture_alpha (picture, x, y) = 255;
          }
      }
}

static gboolean
is_ink (const Picture *picture, gint x, gint y)
{
  return MIN (x, y) >= 0 && MAX (x, y) < SMALL &&
         *picture_alpha (picture, x, y) > 0 &&
         picture_get (picture, x, y) >> 16 < 0x80;
}

static gint
count_ink (const Picture *picture)
{
  gint count = 0;

  for (gint i = 0; i < SMALL * SMALL; i++)
    count += is_ink (picture, i % SMALL, i / SMALL);

  return count;
}

/* Rubs out each piece of ink that hangs together, if only by corners. */
static gint
take_pieces (Picture *picture)
{
  gint stack[9 * SMALL * SMALL];
  gint n_pieces = 0;

  for (gint start = 0; start < SMALL * SMALL; start++)
    {
      gint depth = is_ink (picture, start % SMALL, start / SMALL);

      n_pieces += depth;
      stack[0] = start;

      while (depth > 0)
        {
          gint place = stack[--depth];

          for (gint i = 0; i < 9; i++)
            {
              gint x = place % SMALL + i % 3 - 1;
              gint y = place / SMALL + i / 3 - 1;

              if (is_ink (picture, x, y))
                {
                  *picture_alpha (picture, x, y) = 0;
                  stack[depth++] = y * SMALL + x;
                }
            }
        }
    }

  return n_pieces;
}

static void
test_thin_lines_stay_joined (gconstpointer ground)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gint degrees = 0; degrees < 180; degrees += 5)
    {
      gdouble          angle = degrees * G_PI / 180;
      g_auto (Picture) source = new_ground (GPOINTER_TO_UINT (ground));
      g_auto (Picture) result = { 0 };

      /* The pixels of a line that is one wide and has no doubled corner. */
      gdouble steps = 24 * MAX (fabs (cos (angle)), fabs (sin (angle)));

      draw_stroke (&source, 15.5 + g_rand_double (rand),
                   15.5 + g_rand_double (rand), angle, 24, 0.4);
      result = reduce (&source, SMALL, SMALL);

      g_test_message ("%d degrees", degrees);
      g_assert_cmpfloat_with_epsilon (count_ink (&result), steps, 3);
      g_assert_cmpint (take_pieces (&result), ==, 1);
    }
}

/* Averaging would leave it half of its contrast at best. */
static void
test_an_eye_stays_dark (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (gint round = 0; round < 20; round++)
    {
      g_auto (Picture) source = new_ground (PAPER);
      g_auto (Picture) result = { 0 };

      draw_stroke (&source, 15 + g_rand_double (rand),
                   15 + g_rand_double (rand), 0, 0, 0.8);
      result = reduce (&source, SMALL, SMALL);

      g_assert_cmpint (count_ink (&result), >=, 1);
      g_assert_cmpint (count_ink (&result), <=, 2);
    }
}

static void
test_no_fringe_and_no_crumbs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_auto (Picture)  source = new_ground (CLEAR);
  g_auto (Picture)  result = { 0 };
  gint              n_visible;

  /* A hidden colour, which must not leak into the edge. */
  for (gint i = 0; i < LARGE * LARGE; i++)
    {
      picture_set (&source, i % LARGE, i / LARGE, 0xff00ff);
      *picture_alpha (&source, i % LARGE, i / LARGE) = 0;
    }

  draw_stroke (&source, 16.3, 15.6, 0, 0, 20);
  for (gint i = 0; i < 12; i++)
    draw_stroke (&source, 2 + 2.5 * i, 1 + g_rand_double (rand), 0, 0, 0.3);

  result = reduce (&source, SMALL, SMALL);
  n_visible = count_ink (&result);

  for (gint i = 0; i < SMALL * SMALL; i++)
    {
      guint8 alpha = *picture_alpha (&result, i % SMALL, i / SMALL);

      g_assert_true (
          alpha == 0 ||
          (alpha == 255 && picture_get (&result, i % SMALL, i / SMALL) == INK));
    }

  g_assert_cmpfloat_with_epsilon (n_visible, G_PI * 10 * 10, 10);
  g_assert_cmpint (take_pieces (&result), ==, 1);
}

static void
test_enlarged_art_comes_back (void)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (4);
  g_autoptr (DapplePlan) plan = plan_new (PICO_8, "pattern=none");

  for (gint halves = 2; halves <= 18; halves++)
    {
      gint             width = 14 * halves / 2, height = 8 * halves / 2;
      g_auto (Picture) art =
          picture_new_random (rand, dapple_plan_get_palette (plan), 14, 8);
      g_auto (Picture) large = picture_new (width, height);
      g_auto (Picture) result = { 0 };

      for (gint y = 0; y < height; y++)
        for (gint x = 0; x < width; x++)
          {
            guint8 *alpha = picture_alpha (&art, (2 * x + 1) / halves,
                                           (2 * y + 1) / halves);

            if (*alpha == 0)
              memset (alpha - 3, 0, 3);
            memcpy (picture_alpha (&large, x, y) - 3, alpha - 3, 4);
          }

      result = reduce (&large, 14, 8);
      picture_assert_equal (&result, &art);
    }
}

static void
test_a_flat_colour_stays_at_any_size (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (gint round = 0; round < 100; round++)
    {
      guint32          rgb = g_rand_int (rand) >> 8;
      gint             width = g_rand_int_range (rand, 1, 20);
      gint             height = g_rand_int_range (rand, 1, 20);
      g_auto (Picture) source = picture_new_flat (
          rgb, g_rand_int_range (rand, 1, 90), g_rand_int_range (rand, 1, 90));
      g_auto (Picture) expected = picture_new_flat (rgb, width, height);
      g_auto (Picture) result = picture_new (width, height);

      dapple_reduce (&source, source.rect,
                     &(DappleReduction) { round % 2, 0.5, FALSE }, &result);
      picture_assert_equal (&result, &expected);
    }
}

static void
test_an_outline_has_room_in_each_cell (void)
{
  g_autoptr (DapplePlan) plan = plan_new (BW, "outline=outside cell-width=%d",
                                          LARGE / 2);
  g_auto (Picture)       source = new_ground (INK);
  g_auto (Picture)       result = picture_new (24, 12);
  DappleSize   size = { 24, 12, DAPPLE_FIT_STRETCH, pixel_art.reducer };
  DappleLayout layout;

  g_assert_true (dapple_layout_init (
      &layout, &size, dapple_plan_get_settings (plan), LARGE, LARGE, NULL));
  dapple_layout_reduce (&layout, &pixel_art, &source, &result);

  for (gint y = 0; y < 12; y++)
    for (gint x = 0; x < 24; x++)
      g_assert_cmpint (*picture_alpha (&result, x, y), ==,
                       x % 12 % 11 != 0 && y % 11 != 0 ? 255 : 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/reduce/lines-on-paper", GUINT_TO_POINTER (PAPER),
                        test_thin_lines_stay_joined);
  g_test_add_data_func ("/reduce/lines-on-nothing", GUINT_TO_POINTER (CLEAR),
                        test_thin_lines_stay_joined);
  g_test_add_func ("/reduce/an-eye-stays-dark", test_an_eye_stays_dark);
  g_test_add_func ("/reduce/no-fringe-and-no-crumbs",
                   test_no_fringe_and_no_crumbs);
  g_test_add_func ("/reduce/enlarged-art-comes-back",
                   test_enlarged_art_comes_back);
  g_test_add_func ("/reduce/a-flat-colour-stays",
                   test_a_flat_colour_stays_at_any_size);
  g_test_add_func ("/reduce/an-outline-has-room",
                   test_an_outline_has_room_in_each_cell);

  return g_test_run ();
}
