/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Values that must do no harm, and the words that GIMP shows. */

#include "graph.h"

#include "operation/properties.h"

static const GeglRectangle bounds = { 0, 0, 40, 150 };

/* A Japanese label has its mnemonic in brackets. */
static void
test_labels (void)
{
  const gchar *const cases[][2] = {
    { "_Palette", "Palette" },
    { "S_wap from", "Swap from" },
    { "Seed", "Seed" },
    { "パレット(_P)", "パレット" },
    { "调色板 (_P)", "调色板" },
    { "パレット（_P）", "パレット" },
    { "_Size (pixels)", "Size (pixels)" },
    { "Size (_pixels)", "Size (pixels)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (dapple_strip_mnemonic (cases[i][0]), ==, cases[i][1]);
}

static void
test_texts_have_their_own_help (void)
{
  guint                   n_specs;
  g_autofree GParamSpec **specs =
      gegl_operation_list_properties ("dapple:dither", &n_specs);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < n_specs; i++)
    if (G_IS_PARAM_SPEC_STRING (specs[i]))
      {
        const gchar *help = g_param_spec_get_blurb (specs[i]);

        g_assert_true (g_hash_table_add (seen, (gpointer) help));
        g_assert_null (strstr (help, "path"));
      }

  g_assert_cmpuint (g_hash_table_size (seen), >=, 3);
}

static gint n_patterns_found;

static DappleMatrix *
count_patterns (const gchar *text, GError **error)
{
  n_patterns_found++;

  return dapple_matrix_parse (text, error);
}

/* Parsing the largest pattern takes half a second. */
static void
test_sliders_keep_the_pattern (void)
{
  DappleFinders    finders = dapple_typed_finders;
  DappleProperties properties;

  finders.pattern = count_patterns;
  dapple_properties_init (&properties);
  properties.finders = &finders;
  properties.palette = 1;
  properties.settings.pattern = DAPPLE_PATTERN_CUSTOM;

  for (gint step = 0; step < 10; step++)
    {
      g_autoptr (DapplePlan) plan = NULL;

      g_set_str (&properties.settings.custom_pattern,
                 step < 5 ? "0 1" : "0 1 2");
      properties.settings.threshold = step / 10.0;
      plan = dapple_properties_make_plan (&properties, NULL);

      g_assert_nonnull (plan);
      g_assert_cmpint (properties.resources.custom_pattern->width, ==,
                       step < 5 ? 2 : 3);
      g_assert_cmpint (n_patterns_found, ==, step < 5 ? 1 : 2);
    }

  dapple_properties_clear (&properties);
}

/* Any second warning is fatal. */
static void
assert_passes_through (Graph *graph, const gchar *warning)
{
  GeglNode *input = gegl_node_get_producer (graph->dither, "input", NULL);

  g_test_expect_message ("Dapple", G_LOG_LEVEL_WARNING, warning);

  for (gint y = 0; y < bounds.height; y += 50)
    {
      GeglRectangle      area = { 0, y, bounds.width, 50 };
      g_autoptr (GBytes) shown = read_node (graph->dither, area);
      g_autoptr (GBytes) original = read_node (input, area);

      g_assert_true (g_bytes_equal (shown, original));
    }

  g_test_assert_expected_messages ();
}

static gchar *
repeat (const gchar *text, gint count)
{
  GString *whole = g_string_new (NULL);

  while (count--)
    g_string_append (whole, text);

  return g_string_free (whole, FALSE);
}

static void
test_bad_text (void)
{
  g_autofree gchar *many_colors = repeat ("ff004d ", 1025);
  g_autofree gchar *wide_row = repeat ("1 ", 1025);
  const struct
  {
    const gchar *property, *text, *warning;
  } cases[] = {
    { "colors", NULL, "*no colours*" },
    { "colors", "ff004d %s%n", "*%s%n*not a colour*" },
    { "colors", "\xff\xfe", "*" },
    { "colors", "/some/palette.gpl", "*not a colour*" },
    { "colors", many_colors, "*1024*" },
    { "custom-pattern", "", "*empty*" },
    { "custom-pattern", "0 1; 2", "*ragged*" },
    { "custom-pattern", "nan inf", "*not a number*" },
    { "custom-pattern", wide_row, "*1024*" },
    { "source-palette", "ff004d", "*equal length*" },
    { "source-palette", "gameboy", "*not a colour*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Graph) graph = graph_new (bounds, "R'G'B'A u8");

      set_choice (graph.dither, "palette", "custom");
      set_choice (graph.dither, "pattern", "custom");
      gegl_node_set (graph.dither, "custom-pattern", "0 1", cases[i].property,
                     cases[i].text, NULL);
      assert_passes_through (&graph, cases[i].warning);

      gegl_node_set (graph.dither, "custom-pattern", "0 1", "colors",
                     "000000 ff004d", "source-palette", "", NULL);
      assert_shows_fresh_result (&graph, bounds);
    }
}

static void
test_crossed_levels (void)
{
  g_auto (Graph) graph = graph_new (bounds, "R'G'B'A u8");

  gegl_node_set (graph.dither, "black-point", 0.7, "white-point", 0.3, NULL);
  assert_passes_through (&graph, "*black point*");
}

static void
test_endless_input (void)
{
  g_auto (Graph)      graph = graph_new (bounds, "R'G'B'A u8");
  g_autoptr (GObject) grey = G_OBJECT (gegl_color_new ("#808080"));
  g_autoptr (GBytes)  shown = NULL;
  const guint8       *bytes;

  gegl_node_link (gegl_node_new_child (graph.root, "operation", "gegl:color",
                                       "value", grey, NULL),
                  graph.dither);
  set_choice (graph.dither, "palette", "black-white");
  gegl_node_set (graph.dither, "pixel-size", 2, "cell-width", 64, NULL);
  shown = read_node (graph.dither, (GeglRectangle) { -1024, 0, 4, 1 });
  bytes = g_bytes_get_data (shown, NULL);
  g_assert_cmpint (bytes[0], ==, 255);
  g_assert_cmpint (bytes[8], ==, 0);

  set_choice (graph.dither, "pattern", "floyd-steinberg");
  assert_passes_through (&graph, "*edges*");
}

static void
test_no_input (void)
{
  g_auto (Graph)     graph = graph_new (bounds, "R'G'B'A u8");
  g_autoptr (GBytes) shown = NULL;

  set_choice (graph.dither, "pattern", "floyd-steinberg");
  gegl_node_disconnect (graph.dither, "input");
  shown = read_node (graph.dither, (GeglRectangle) { 0, 0, 1, 1 });
  g_assert_cmpmem (g_bytes_get_data (shown, NULL), 4, "\0\0\0", 4);
}

static void
set_to_an_end (GeglNode *node, GParamSpec *pspec)
{
  gboolean low = g_test_rand_bit ();

  if (G_IS_PARAM_SPEC_INT (pspec))
    gegl_node_set (node, pspec->name,
                   low ? G_PARAM_SPEC_INT (pspec)->minimum :
                         G_PARAM_SPEC_INT (pspec)->maximum,
                   NULL);
  else if (G_IS_PARAM_SPEC_DOUBLE (pspec))
    gegl_node_set (node, pspec->name,
                   low ? G_PARAM_SPEC_DOUBLE (pspec)->minimum :
                         G_PARAM_SPEC_DOUBLE (pspec)->maximum,
                   NULL);
  else if (G_IS_PARAM_SPEC_ENUM (pspec))
    gegl_node_set (node, pspec->name,
                   g_test_rand_int_range (
                       0, G_PARAM_SPEC_ENUM (pspec)->enum_class->maximum + 1),
                   NULL);
  else if (G_IS_PARAM_SPEC_BOOLEAN (pspec))
    gegl_node_set (node, pspec->name, low, NULL);
}

static void
test_ends_of_ranges (void)
{
  guint                   n_specs;
  g_autofree GParamSpec **specs =
      gegl_operation_list_properties ("dapple:dither", &n_specs);

  for (gint round = 0; round < 60; round++)
    {
      g_auto (Graph) graph = graph_new (bounds, "R'G'B'A u8");

      for (guint i = 0; i < n_specs; i++)
        if (g_test_rand_bit () && ! g_str_has_suffix (specs[i]->name, "-point"))
          set_to_an_end (graph.dither, specs[i]);

      gegl_node_set (graph.dither, "custom-pattern", "-1e308 1e308", NULL);
      assert_shows_fresh_result (&graph, bounds);
    }
}

gint
main (gint argc, gchar **argv)
{
  start (&argc, &argv);

  g_test_add_func ("/properties/labels", test_labels);
  g_test_add_func ("/properties/text-help", test_texts_have_their_own_help);
  g_test_add_func ("/properties/sliders-keep-the-pattern",
                   test_sliders_keep_the_pattern);
  g_test_add_func ("/properties/bad-text", test_bad_text);
  g_test_add_func ("/properties/crossed-levels", test_crossed_levels);
  g_test_add_func ("/properties/endless-input", test_endless_input);
  g_test_add_func ("/properties/no-input", test_no_input);
  g_test_add_func ("/properties/ends-of-ranges", test_ends_of_ranges);

  return g_test_run ();
}
