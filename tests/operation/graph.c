/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "graph.h"

#include "operation/properties.h"
#include "render/render.h"

/* GEGL's own modules leak as they load. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORING_LEAKS(call) (__lsan_disable (), (call), __lsan_enable ())
#else
#define IGNORING_LEAKS(call) (call)
#endif

#define RGBA8 babl_format ("R'G'B'A u8")

static void
load_gegl (void)
{
  gegl_init (NULL, NULL);
  g_assert_true (gegl_has_operation ("dapple:dither"));
}

void
start (gint *argc, gchar ***argv)
{
  g_test_init (argc, argv, NULL);

  /* First, so that an installed module stands back. */
  g_type_ensure (dapple_operation_get_type ());
  IGNORING_LEAKS (load_gegl ());
  g_object_set (gegl_config (), "threads", 3, "swap", "RAM", NULL);
}

Graph
graph_new (GeglRectangle bounds, const gchar *format)
{
  Graph     graph = { .pixels = gegl_buffer_new (&bounds, babl_format (format)),
                      .root = gegl_node_new () };
  GeglNode *source;

  paint_noise (graph.pixels, bounds);
  source = gegl_node_new_child (graph.root, "operation", "gegl:buffer-source",
                                "buffer", graph.pixels, NULL);
  graph.dither = gegl_node_new_child (graph.root, "operation", "dapple:dither",
                                      NULL);
  graph.cache = gegl_node_new_child (graph.root, "operation", "gegl:cache",
                                     NULL);
  gegl_node_link_many (source, graph.dither, graph.cache, NULL);

  return graph;
}

void
graph_clear (Graph *graph)
{
  g_object_unref (graph->root);
  g_object_unref (graph->pixels);
}

void
paint_noise (GeglBuffer *pixels, GeglRectangle area)
{
  gsize               count = (gsize) area.width * area.height;
  g_autofree guint32 *noise = g_new (guint32, count);

  /* Any alpha, but few colours, since each plan must solve a mix for each. */
  for (gsize i = 0; i < count; i++)
    noise[i] = GUINT32_TO_LE ((g_test_rand_int () & 0xffc0c0c0) | 0x1b1b1b);

  gegl_buffer_set (pixels, &area, 0, RGBA8, noise, GEGL_AUTO_ROWSTRIDE);
}

GeglRectangle
pick_area (const GeglRectangle *bounds)
{
  gint x = g_test_rand_int_range (0, bounds->width);
  gint y = g_test_rand_int_range (0, bounds->height);

  return (GeglRectangle) { bounds->x + x, bounds->y + y,
                           g_test_rand_int_range (0, bounds->width - x) + 1,
                           g_test_rand_int_range (0, bounds->height - y) + 1 };
}

void
set_choice (GeglNode *node, const gchar *property, const gchar *choice)
{
  GEnumClass *choices =
      G_PARAM_SPEC_ENUM (gegl_node_find_property (node, property))->enum_class;

  gegl_node_set (node, property,
                 g_enum_get_value_by_nick (choices, choice)->value, NULL);
}

GBytes *
read_node (GeglNode *node, GeglRectangle area)
{
  gsize    size = (gsize) area.width * area.height * 4;
  gpointer data = g_malloc0 (size);

  gegl_node_blit (node, 1, &area, RGBA8, data, GEGL_AUTO_ROWSTRIDE,
                  GEGL_BLIT_DEFAULT);

  return g_bytes_new_take (data, size);
}

GBytes *
read_buffer (GeglBuffer *buffer, GeglRectangle area)
{
  gsize    size = (gsize) area.width * area.height * 4;
  gpointer data = g_malloc0 (size);

  gegl_buffer_get (buffer, &area, 1, RGBA8, data, GEGL_AUTO_ROWSTRIDE,
                   GEGL_ABYSS_NONE);

  return g_bytes_new_take (data, size);
}

GeglBuffer *
render_afresh (Graph *graph)
{
  GObject *operation = G_OBJECT (gegl_node_get_gegl_operation (graph->dither));
  guint    n_specs;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (operation), &n_specs);
  g_autoptr (DapplePlan)   plan = NULL;
  g_autoptr (DappleSurvey) survey = NULL;
  g_autoptr (DapplePlan)   analysed = NULL;
  DappleSource             source = { .pixels = graph->pixels,
                                      .bounds = *gegl_buffer_get_extent (graph->pixels) };
  GeglBuffer              *result = gegl_buffer_new (&source.bounds,
                                                     gegl_buffer_get_format (graph->pixels));
  DappleProperties         properties;

  dapple_properties_init (&properties);
  for (guint i = 0; i < n_specs; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (operation, specs[i]->name, &value);
      dapple_properties_set (&properties, specs[i], &value);
    }

  plan = dapple_properties_make_plan (&properties, NULL);
  source.corner_x = properties.origin_x;
  source.corner_y = properties.origin_y;
  survey = dapple_survey_new_for_sources (&source, 1);
  analysed = *properties.settings.ramps ? dapple_plan_ref (plan) :
                                          dapple_survey_analyse (survey, plan);
  dapple_properties_clear (&properties);
  dapple_render (analysed, &source, result, &source.bounds, NULL);

  return result;
}

void
assert_shows (Graph *graph, GeglBuffer *result, GeglRectangle area)
{
  g_autoptr (GBytes) expected = read_buffer (result, area);
  g_autoptr (GBytes) shown = read_node (graph->cache, area);

  g_assert_true (g_bytes_equal (shown, expected));
}

void
assert_shows_fresh_result (Graph *graph, GeglRectangle area)
{
  g_autoptr (GeglBuffer) fresh = render_afresh (graph);

  assert_shows (graph, fresh, area);
}
