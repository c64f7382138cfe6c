/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The same settings give the same pixels on every machine and in every release.
 * Saved effects depend on it, so change a value here only to correct a fault.
 */

#include "kit.h"

static const struct
{
  const gchar *palette;
  const gchar *options;
  const gchar *digest;
} cases[] = {
  { HOLLOW, "pattern=bayer", "8bdb0794173b" },
  { HOLLOW, "pattern=blue-noise seed=7 tone=linear", "a503ffb0c610" },
  { HOLLOW, "pattern=white-noise seed=7 spacing=palette", "d1cc44534d4b" },
  { HOLLOW, "pattern=floyd-steinberg threshold=0.3", "0a428b13aed7" },
  { HOLLOW, "pattern=atkinson contrast=0.3 saturation=0.4", "51f1b7d88b91" },
  { BW, "pattern=halftone pixel-size=3 alpha=dither", "99e67c9a012d" },
  { BW, "pattern=lines-diagonal mapping=color strength=0.6", "636f49f6628c" },
  { PICO_8, "pattern=bayer", "afc4060ccaf0" },
  { PICO_8, "pattern=lines-horizontal grain=1 threshold=0.7", "2a7ed50e29b5" },
  { PICO_8, "pattern=floyd-steinberg", "6a8b203f5363" },
  { CGA, "pattern=atkinson strength=0.7 bias=0.1", "010d4afcd0b2" },
  { CGA, "pattern=none threshold=0.4", "a6c56b33ba12" },
  { ENDESGA_32, "pattern=bayer", "273bd4cdfa60" },
  { PICO_8, "pattern=floyd-steinberg grain=0.8", "046f67f5bea3" },
  { "191e21 e8e8e8 2157ba 125f20 b21318 efde44", "pattern=blue-noise",
    "5a6dad0e029e" },
  { "ff0000 0000ff", "mapping=color", "c317da71c649" },
};

static void
test_pixels (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GRand)      rand = g_rand_new_with_seed (12);
      g_autoptr (DapplePlan) plan = plan_new (cases[i].palette, "%s",
                                              cases[i].options);
      g_auto (Picture)       source =
          picture_new_random (rand, dapple_plan_get_palette (plan), 200, 200);
      g_auto (Picture)  result = dither (plan, &source);
      g_autofree gchar *digest = g_compute_checksum_for_data (
          G_CHECKSUM_SHA256, result.data, (gsize) 4 * 200 * 200);

      digest[12] = '\0';
      g_assert_cmpstr (digest, ==, cases[i].digest);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/stable/pixels", test_pixels);

  return g_test_run ();
}
