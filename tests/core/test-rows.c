/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The fast stages of a row against their definitions, a pixel at a time. */

#include <math.h>

#include "core/block.h"
#include "core/mix/gamut.h"
#include "core/simd/kernels.h"
#include "kit.h"

#define COUNT 1003

static DapplePixel
pick_pixel (GRand *rand, gboolean on_levels)
{
  DapplePixel pixel =
      dapple_color_to_pixel (dapple_color_unpack (g_rand_int (rand)));

  return on_levels ? pixel :
                     (DapplePixel) { g_rand_int (rand), g_rand_int (rand),
                                     g_rand_int (rand), g_rand_int (rand) };
}

static void
test_snapping (void)
{
  for (gint value = 0; value <= DAPPLE_FULL; value++)
    {
      gint level = (value + DAPPLE_LEVEL / 2) / DAPPLE_LEVEL * DAPPLE_LEVEL;

      g_assert_cmpint (dapple_snap_to_level (value), ==,
                       ABS (level - value) <= DAPPLE_LEVEL / 8 ? level : value);
    }
}

/* The trilinear blend of a cube's corners lies in their hull. */
static void
test_bulge (void)
{
  const gint side = DAPPLE_CUBE_SIDE;
  gfloat     most = 0;

  for (gint number = 0; number < DAPPLE_N_CUBES; number++)
    {
      gint         start[3] = { number % 32 * side, number / 32 % 32 * side,
                                number / 1024 * side };
      DappleVector corners[8], linear = { 0 };

      for (gint i = 0; i < 8; i++)
        {
          for (gint channel = 0; channel < 3; channel++)
            linear[channel] =
                dapple_srgb_levels[start[channel] + (i >> channel & 1) * side];
          corners[i] = dapple_linear_to_lab (linear, NULL);
        }

      /* The dark cubes bend most, so they get every level. */
      for (gint point = 0,
                stride = start[0] + start[1] + start[2] < 128 ? 1 : 4;
           point < 9 * 9 * 9; point++)
        {
          gint         at[3] = { point % 9, point / 9 % 9, point / 81 };
          DappleVector blend = { 0 };

          if (at[0] % stride || at[1] % stride || at[2] % stride)
            continue;

          for (gint channel = 0; channel < 3; channel++)
            linear[channel] = dapple_srgb_levels[start[channel] + at[channel]];

          for (gint i = 0; i < 8; i++)
            {
              gfloat weight = 1;

              for (gint channel = 0; channel < 3; channel++)
                weight *= (gfloat) (i >> channel & 1 ? at[channel] :
                                                       side - at[channel]) /
                          (gfloat) side;
              blend += corners[i] * weight;
            }

          most = MAX (most, dapple_vector_distance2 (
                                blend, dapple_linear_to_lab (linear, NULL)));
        }
    }

  g_test_message ("The largest bulge is %f", sqrtf (most));
  g_assert_cmpfloat (sqrtf (most), <, 0.9f * DAPPLE_CUBE_BULGE);
}

/* Each palette is asked twice, so that the second time is from memory. */
static void
test_nearest (void)
{
  g_autoptr (GRand)       rand = g_rand_new_with_seed (19);
  g_autofree DappleGamut *gamut = g_new (DappleGamut, 1);

  for (gint round = 0; round < 120; round++)
    {
      g_autoptr (DapplePlan) any = plan_new_random (rand);
      g_autofree gchar      *colors =
          dapple_palette_to_hex (dapple_plan_get_palette (any));
      g_autoptr (DapplePlan) plan = plan_new (colors,
                                              "mapping=color pattern=none");
      DapplePixel            pixels[COUNT];
      guint16                thresholds[COUNT] = { 0 }, indices[COUNT];

      dapple_gamut_init (gamut, dapple_plan_get_palette (plan));
      for (gint i = 0; i < COUNT; i++)
        pixels[i] = pick_pixel (rand, round % 2);

      for (gint i = 0; i < 2 * COUNT; i++)
        {
          DappleVector lab = dapple_linear_to_lab (
              dapple_pixel_to_linear (pixels[i % COUNT]), NULL);

          if (i % COUNT == 0)
            dapple_plan_map (plan, pixels, thresholds, COUNT, indices);

          g_assert_cmpint (
              indices[i % COUNT], ==,
              gamut->entries[dapple_gamut_find_nearest (gamut, lab)]);
        }
    }
}

static void
test_rule (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (20);

  for (gint round = 0; round < 200; round++)
    {
      g_autoptr (DapplePlan) plan = plan_new_random (rand);
      g_autofree DappleRule *rule = g_new0 (DappleRule, 1);
      DapplePixel            pixels[COUNT];
      guint16                thresholds[COUNT], indices[COUNT];

      dapple_rule_init (rule, dapple_plan_get_settings (plan),
                        dapple_plan_get_palette (plan), NULL);
      for (gint i = 0; i < COUNT; i++)
        {
          pixels[i] = pick_pixel (rand, round % 2);
          thresholds[i] = g_rand_int_range (rand, 1, DAPPLE_THRESHOLD_ONE);
        }

      for (const DappleKernels *const *list = dapple_kernels_list (); *list;
           list++)
        {
          (*list)->rule (rule, pixels, thresholds, COUNT, indices);

          for (gint i = 0; i < COUNT; i++)
            g_assert_cmpint (
                indices[i], ==,
                rule->entries[dapple_rule_get_step (
                    rule, dapple_pixel_get_tone (pixels[i], rule->tone),
                    thresholds[i])]);
        }
    }
}

static DapplePixel
average (const DappleView *view, DappleRect block)
{
  gdouble sums[3] = { 0 }, weight = 0;

  for (gint y = block.y; y < block.y + block.height; y++)
    for (gint x = block.x; x < block.x + block.width; x++)
      {
        DapplePixel pixel;

        dapple_view_read (view, x, y, 1, &pixel);
        for (gint channel = 0; channel < 3; channel++)
          sums[channel] += (gdouble) dapple_pixel_to_linear (pixel)[channel] *
                           pixel.a;
        weight += pixel.a;
      }

  return (
      DapplePixel) { dapple_srgb_encode ((gfloat) (sums[0] / MAX (weight, 1))),
                     dapple_srgb_encode ((gfloat) (sums[1] / MAX (weight, 1))),
                     dapple_srgb_encode ((gfloat) (sums[2] / MAX (weight, 1))),
                     (guint16) ceil (weight / block.width / block.height) };
}

static void
test_blocks (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (21);

  for (gint round = 0; round < 200; round++)
    {
      gint                     size = g_rand_int_range (rand, 1,
                                    round % 4 ? 5 : DAPPLE_MAX_PIXEL_SIZE + 1);
      gint                     lead = g_rand_int_range (rand, 1, size + 1);
      DappleRect               row = { 3, 1, g_rand_int_range (rand, lead, 400),
                                       g_rand_int_range (rand, 1, size + 1) };
      g_auto (DappleOwnedView) view = dapple_view_new (
          dapple_rect_grow (row, 2),
          round % 3 ? DAPPLE_FORMAT_RGBA8 : DAPPLE_FORMAT_RGBA16);
      guint8     *bytes = view.data;
      DapplePixel means[400];

      /* Black, white and full transparency are common. */
      for (gsize i = 0; i < dapple_rect_get_area (view.rect) *
                                dapple_format_get_size (view.format);
           i++)
        {
          gint value = g_rand_int_range (rand, -200, 456);

          bytes[i] = CLAMP (value, 0, 255);
        }

      dapple_blocks_average (&view, row, lead, size, means);

      for (gint i = 0, x = row.x + lead - size; x < row.x + row.width;
           i++, x += size)
        {
          DapplePixel expected =
              average (&view, dapple_rect_intersect (
                                  row, (DappleRect) { x, row.y, size, size }));

          g_assert_cmpmem (&means[i], sizeof expected, &expected,
                           sizeof expected);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rows/snapping", test_snapping);
  g_test_add_func ("/rows/bulge", test_bulge);
  g_test_add_func ("/rows/nearest", test_nearest);
  g_test_add_func ("/rows/rule", test_rule);
  g_test_add_func ("/rows/blocks", test_blocks);

  return g_test_run ();
}
