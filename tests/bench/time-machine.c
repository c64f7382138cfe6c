/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Converts a picture for a machine in place, and prints the processor's seconds
 * and the number of tiles.
 *
 *   time-machine RGBA-FILE WIDTH PALETTE [NAME=VALUE...]
 */

#include <time.h>

#include "core/job.h"
#include "kit.h"

static void
set_argument (const DappleArgument *table, gpointer values, const gchar *word)
{
  g_auto (GStrv)        parts = g_strsplit (word, "=", 2);
  const DappleArgument *row = dapple_arguments_find (table, parts[0]);

  if (row)
    set_from_text (row, values, parts[1]);
}

int
main (int argc, char **argv)
{
  g_auto (DappleJobOptions) options = { 0 };
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleResources)  resources = { 0 };
  g_auto (Picture)          picture = { .format = DAPPLE_FORMAT_RGBA8 };
  g_autoptr (DappleJob)     job = NULL;
  g_autoptr (DappleOutcome) outcome = NULL;
  g_autoptr (GError)        error = NULL;
  const DappleTiled        *tiled;
  DapplePalette             palette;
  gsize                     size;
  clock_t                   start;

  g_assert_cmpint (argc, >=, 4);
  g_assert_true (
      g_file_get_contents (argv[1], (gchar **) &picture.data, &size, NULL));
  g_assert_true (dapple_palette_parse_hex (&resources.palette, argv[3], NULL));
  picture.rect.width = (gint) g_ascii_strtoll (argv[2], NULL, 10);
  picture.rect.height = (gint) (size / 4 / picture.rect.width);

  dapple_settings_init (&settings);
  dapple_arguments_init (dapple_size_table, &options.size);
  dapple_arguments_init (dapple_machine_table, &options.machine);
  for (gint i = 4; i < argc; i++)
    {
      set_argument (dapple_settings_table, &settings, argv[i]);
      set_argument (dapple_machine_table, &options.machine, argv[i]);
    }

  start = clock ();
  job = dapple_job_new (&settings, &resources, &options, &error);
  g_assert_no_error (error);
  outcome = dapple_job_run (job,
                            &(DappleLayerSet) { .width = picture.rect.width,
                                                .height = picture.rect.height,
                                                .layers = &picture,
                                                .n_layers = 1 },
                            NULL, &error);
  g_assert_no_error (error);
  tiled = outcome->tiled->pdata[0];
  g_print ("%f %d\n", (gdouble) (clock () - start) / CLOCKS_PER_SEC,
           tiled->n_tiles);

  dapple_tiled_get_palette (tiled, &palette);
  for (gint y = 0; y < picture.rect.height; y++)
    for (gint x = 0; x < picture.rect.width; x++)
      picture_set (&picture, x, y,
                   dapple_color_pack (
                       palette.colors[dapple_tiled_get_index (tiled, x, y)]));

  return ! g_file_set_contents (argv[1], picture.data, (gssize) size, NULL);
}
