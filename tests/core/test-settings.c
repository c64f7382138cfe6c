/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <math.h>

#include "kit.h"

static void
assert_refused (const DappleSettings  *settings,
                const DappleResources *resources,
                const gchar           *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (dapple_plan_new (settings, resources, &error));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_numbers_out_of_range (void)
{
  const DappleResources resources = { .palette.n_colors = 1 };

  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    if (setting->kind != DAPPLE_KIND_TEXT)
      {
        g_auto (DappleSettings) settings = { 0 };

        dapple_settings_init (&settings);
        dapple_argument_set_number (setting, &settings, setting->minimum - 1);
        assert_refused (&settings, &resources, setting->name);

        if (setting->maximum < G_MAXINT)
          dapple_argument_set_number (
              setting, &settings,
              setting->kind == DAPPLE_KIND_DOUBLE ? NAN : setting->maximum + 1);
        assert_refused (&settings, &resources, setting->name);
      }
}

static void
test_settings_that_do_not_fit_together (void)
{
  DappleResources         resources = { 0 };
  g_auto (DappleSettings) settings = { 0 };

  dapple_settings_init (&settings);
  assert_refused (&settings, &resources, "no colours");

  resources.palette.n_colors = 3;
  settings.pattern = DAPPLE_PATTERN_CUSTOM;
  assert_refused (&settings, &resources, "custom pattern is empty");

  resources.source_palette.n_colors = 2;
  assert_refused (&settings, &resources, "equal length");

  settings.black_point = settings.white_point;
  assert_refused (&settings, &resources, "black point");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/settings/numbers-out-of-range", test_numbers_out_of_range);
  g_test_add_func ("/settings/settings-that-do-not-fit-together",
                   test_settings_that_do_not_fit_together);

  return g_test_run ();
}
