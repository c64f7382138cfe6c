/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Prints the seconds that each run takes, by the clock and of the processor,
 * with a new plan and a new analysis every time.
 *
 *   time-core RGBA-FILE WIDTH RUNS PALETTE SETTINGS memcpy|kernel|THREADS
 */

#include <time.h>

#include "kit.h"
#include "render/render.h"

static gint
number (const gchar *text)
{
  return (gint) g_ascii_strtoll (text, NULL, 10);
}

int
main (int argc, char **argv)
{
  g_auto (Picture)       source = { 0 };
  g_auto (Picture)       result = { 0 };
  g_auto (DappleSource)  tiles = { 0 };
  g_autoptr (GeglBuffer) result_tiles = NULL;
  const gchar           *way;
  gsize                  size;

  g_assert_cmpint (argc, ==, 7);
  way = argv[6];
  gegl_init (NULL, NULL);
  g_object_set (gegl_config (), "threads", MAX (number (way), 1), NULL);

  g_assert_true (
      g_file_get_contents (argv[1], (gchar **) &source.data, &size, NULL));
  result = picture_new_flat (0, number (argv[2]),
                             (gint) (size / 4 / number (argv[2])));
  source = (Picture) { source.data, result.rect, result.format };

  tiles.bounds = (GeglRectangle) { 0, 0, source.rect.width,
                                   source.rect.height };
  tiles.pixels = gegl_buffer_new (&tiles.bounds, babl_format ("R'G'B'A u8"));
  result_tiles = gegl_buffer_dup (tiles.pixels);
  gegl_buffer_set (tiles.pixels, NULL, 0, NULL, source.data,
                   GEGL_AUTO_ROWSTRIDE);
  gegl_buffer_set (result_tiles, NULL, 0, NULL, result.data,
                   GEGL_AUTO_ROWSTRIDE);

  for (gint run = 0; run < number (argv[3]); run++)
    {
      gint64                 start = g_get_monotonic_time ();
      clock_t                used = clock ();
      g_autoptr (DapplePlan) given = g_str_equal (way, "memcpy") ?
                                         NULL :
                                         plan_new (argv[4], "%s", argv[5]);
      g_autoptr (DapplePlan) plan = given ? kit_analyse (given, &source) : NULL;

      if (! plan)
        memcpy (result.data, source.data, size);
      else if (g_str_equal (way, "kernel"))
        dapple_dither_whole (
            plan, &(DappleViews) { .source = source, .result = result }, NULL);
      else
        dapple_render (plan, &tiles, result_tiles, &tiles.bounds, NULL);

      g_print ("%f %f\n",
               (gdouble) (g_get_monotonic_time () - start) / G_USEC_PER_SEC,
               (gdouble) (clock () - used) / CLOCKS_PER_SEC);
    }

  return 0;
}
