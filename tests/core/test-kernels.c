/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Every vector kernel against plain C. With "-m perf" it times them too. */

#include "core/simd/kernels.h"
#include "kit.h"

/* Two whole bands of error diffusion, and some more. */
#define HEIGHT (2 * DAPPLE_BAND_ROWS + 3)

/* Wide pictures repeat, out of step with any vector or pattern. */
#define PERIOD 41

/* Settings that lead to each kernel. */
static const struct
{
  const gchar *name;
  const gchar *palette;
  const gchar *options;
} routes[] = {
  { "ramp", HOLLOW, "pattern=bayer" },
  { "ramp-of-red", GAME_BOY, "tone=red" },
  { "ramp-of-7", HOLLOW " ff0000 00ff00 0000ff",
    "mapping=ramp pattern=custom" },
  { "mix", PICO_8, "alpha=threshold" },
  { "mix-rgba8", PICO_8, "pattern=blue-noise" },
  { "diffuse", PICO_8, "pattern=floyd-steinberg" },
};

static void
use_kernels (const DappleKernels *kernels)
{
  g_setenv ("DAPPLE_KERNELS", kernels->name, TRUE);
  g_assert_true (dapple_kernels_choose () == kernels);
}

/* Dithers a seeded picture of odd width, from and to odd addresses. */
static GBytes *
run_case (const DappleKernels *kernels, gint route, guint32 seed)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (seed);
  g_autoptr (DapplePlan) plan = NULL;
  g_auto (Picture)       source = { 0 };
  g_autofree guint8     *from = NULL;
  g_autofree guint8     *to = NULL;
  gint width = g_rand_int_range (rand, 1, 40) + (seed % 32 == 3 ? 2100 : 0) +
               (seed % 8 ? 0 : 260);
  gsize size = (gsize) width * 4 * HEIGHT;
  gsize skew = 1 + seed % 31;

  use_kernels (kernels);
  plan = route < 0 ? plan_new_random (rand) :
                     plan_new (routes[route].palette, "%s offset-x=%u",
                               routes[route].options, seed);
  source = picture_new_random (rand, dapple_plan_get_palette (plan), width,
                               HEIGHT);
  /* Each new colour is a mix to solve, and no kernel does that. */
  for (gint i = 0; i < width * HEIGHT; i++)
    if (i % width >= PERIOD)
      ((guint32 *) source.data)[i] = ((guint32 *) source.data)[i - PERIOD];

  from = g_malloc (skew + size);
  to = g_malloc (skew + size);
  memcpy (from + skew, source.data, size);

  dapple_dither_whole (
      plan,
      &(DappleViews) { .source = { from + skew, source.rect, source.format },
                       .result = { to + skew, source.rect, source.format } },
      NULL);

  return g_bytes_new (to + skew, size);
}

static void
time_route (const DappleKernels *kernels, gint route)
{
  g_autoptr (GRand)      rand = g_rand_new_with_seed (1);
  g_autoptr (DapplePlan) plan = plan_new (routes[route].palette, "%s",
                                          routes[route].options);
  g_auto (Picture)       source =
      picture_new_random (rand, dapple_plan_get_palette (plan), 255, 255);
  g_auto (Picture) result = dither (plan, &source);

  g_test_timer_start ();
  for (gint i = 0; i < 100; i++)
    dapple_dither_whole (
        plan, &(DappleViews) { .source = source, .result = result }, NULL);

  g_test_message ("%-10s %-9s %6.0f MP/s", routes[route].name, kernels->name,
                  255 * 255 * 100 / g_test_timer_elapsed () / 1e6);
}

static void
test_route (gconstpointer data)
{
  const DappleKernels *const *list = dapple_kernels_list ();
  gint                        route = GPOINTER_TO_INT (data);

  for (guint32 seed = 0; seed < (route < 0 ? 400 : 40); seed++)
    {
      g_autoptr (GBytes) expected = run_case (&dapple_kernels_plain, route,
                                              seed);

      for (gint i = 0; list[i]; i++)
        if (list[i] != &dapple_kernels_plain)
          {
            g_autoptr (GBytes) result = run_case (list[i], route, seed);

            if (! g_bytes_equal (result, expected))
              g_test_fail_printf ("%s differs with seed %u", list[i]->name,
                                  seed);
          }
    }

  for (gint i = 0; list[i] && g_test_perf () && route >= 0; i++)
    {
      use_kernels (list[i]);
      time_route (list[i], route);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/kernels/any-settings", GINT_TO_POINTER (-1),
                        test_route);

  for (gsize i = 0; i < G_N_ELEMENTS (routes); i++)
    {
      g_autofree gchar *path = g_strconcat ("/kernels/", routes[i].name, NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (i), test_route);
    }

  return g_test_run ();
}
