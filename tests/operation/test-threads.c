/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Settings that change while the operation renders.
 * ./sanitize runs this under the address and thread
 * sanitizers.
 */

#include "graph.h"

#include "bundled/bundled.h"
#include "core/settings.h"

static const gchar *const palettes[] = { "gameboy", "pico-8", "hollow" };

static gint finished;

static gpointer
change_settings (gpointer operation)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  while (! g_atomic_int_get (&finished))
    {
      const gchar *id =
          palettes[g_rand_int_range (rand, 0, G_N_ELEMENTS (palettes))];

      g_object_set (operation, "colors", dapple_bundled_find (id)->colors,
                    "pattern", g_rand_int_range (rand, 0, DAPPLE_N_PATTERNS),
                    "custom-pattern",
                    g_rand_boolean (rand) ? "0 2; 3 1" : "1 2 3", "pixel-size",
                    g_rand_int_range (rand, 1, 4), "origin-y",
                    g_rand_int_range (rand, -9, 9), NULL);
      g_usleep (200);
    }

  return NULL;
}

/* One render uses one plan, so it never mixes two palettes. */
static gboolean
is_all_in (GBytes *pixels, const gchar *id)
{
  gsize         size;
  const guint8 *bytes = g_bytes_get_data (pixels, &size);
  DapplePalette palette;

  dapple_palette_parse_hex (&palette, dapple_bundled_find (id)->colors, NULL);

  for (gsize i = 0; i < size; i += 4)
    if (bytes[i + 3] > 0 &&
        dapple_palette_find (&palette, (DappleColor) { bytes[i], bytes[i + 1],
                                                       bytes[i + 2] }) < 0)
      return FALSE;

  return TRUE;
}

static void
test_settings_change (void)
{
  GeglRectangle  bounds = { 200, 80, 120,
                            130 }; /* in four of the renderer's chunks */
  g_auto (Graph) graph = graph_new (bounds, "R'G'B'A u8");
  GObject *operation = G_OBJECT (gegl_node_get_gegl_operation (graph.dither));
  GThread *thread;

  set_choice (graph.dither, "palette", "custom");
  gegl_node_set (graph.dither, "colors",
                 dapple_bundled_find (palettes[0])->colors, "custom-pattern",
                 "0 1", NULL);

  /* GEGL's own answer to a change walks the graph, which two threads may not.
   */
  g_object_freeze_notify (operation);
  thread = g_thread_new ("settings", change_settings, operation);

  for (gint round = 0; round < 100; round++)
    {
      g_autoptr (GBytes) shown = read_node (graph.dither, bounds);
      gsize              n_matches = 0;

      for (gsize i = 0; i < G_N_ELEMENTS (palettes); i++)
        n_matches += is_all_in (shown, palettes[i]);

      g_assert_cmpuint (n_matches, ==, 1);
      paint_noise (graph.pixels, pick_area (&bounds));
    }

  g_atomic_int_set (&finished, TRUE);
  g_thread_join (thread);
  g_object_thaw_notify (operation);
  assert_shows_fresh_result (&graph, bounds);
}

gint
main (gint argc, gchar **argv)
{
  start (&argc, &argv);

  g_test_add_func ("/threads/settings-change", test_settings_change);

  return g_test_run ();
}
