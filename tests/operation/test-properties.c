/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What XCF files depend on, and values that must do no harm. */

#include "graph.h"

#include "core/settings.h"

/* Each property with its type and default, and an enum's values from number 0.
 * Properties and values may be appended. Nothing here may change.
 */
static const struct
{
  const gchar *name, *type, *initial, *values;
} pinned[] = {
  { "palette", "enum", "hollow",
    "custom black-white hollow pico-8 sweetie-16 db16 db32 endesga-32 "
    "resurrect-64 kirokaze ice-cream-gb gameboy cga cga-0 cga-0-high cga-1 "
    "cga-1-high mono-macintosh mono-ibm-5151 mono-zenith mono-ibm-8503 "
    "gb-studio gb-studio-sprite grey-3 grey-4 grey-8 grey-16 gameboy-pocket "
    "virtual-boy nes commodore-64 colodore zx-spectrum msx amstrad-cpc "
    "rgb-3-bit arne-16" },
  { "colors", "gchararray", "000000 ffffff", NULL },
  { "mapping", "enum", "auto", "auto-legacy ramp color-legacy auto color" },
  { "pattern", "enum", "bayer",
    "bayer blue-noise white-noise none floyd-steinberg atkinson "
    "lines-horizontal lines-vertical lines-diagonal halftone custom" },
  { "bayer-size", "enum", "8x8", "2x2 4x4 8x8 16x16 32x32 64x64" },
  { "custom-pattern", "gchararray", "", NULL },
  { "strength", "gdouble", "1.000000", NULL },
  { "threshold", "gdouble", "0.500000", NULL },
  { "bias", "gdouble", "0.000000", NULL },
  { "grain", "gdouble", "0.500000", NULL },
  { "tone", "enum", "luma", "luma linear red" },
  { "spacing", "enum", "even", "even bands palette" },
  { "order", "enum", "brightness", "brightness file" },
  { "reverse", "gboolean", "FALSE", NULL },
  { "keep-palette-colors", "gboolean", "TRUE", NULL },
  { "black-point", "gdouble", "0.000000", NULL },
  { "white-point", "gdouble", "1.000000", NULL },
  { "brightness", "gdouble", "0.000000", NULL },
  { "contrast", "gdouble", "0.000000", NULL },
  { "saturation", "gdouble", "0.000000", NULL },
  { "pixel-size", "gint", "1", NULL },
  { "anchor", "enum", "layer", "layer canvas" },
  { "offset-x", "gint", "0", NULL },
  { "offset-y", "gint", "0", NULL },
  { "cell-width", "gint", "0", NULL },
  { "cell-height", "gint", "0", NULL },
  { "source-palette", "gchararray", "", NULL },
  { "seed", "gint", "0", NULL },
  { "alpha", "enum", "keep", "keep threshold dither" },
  { "alpha-threshold", "gdouble", "0.500000", NULL },
  { "origin-x", "gint", "0", NULL },
  { "origin-y", "gint", "0", NULL },
};

static const GeglRectangle bounds = { 0, 0, 40, 150 };

static void
assert_enum (GParamSpecEnum *pspec, const gchar *initial, const gchar *values)
{
  g_auto (GStrv) names = g_strsplit (values, " ", -1);

  g_assert_true (GEGL_IS_PARAM_SPEC_ENUM (pspec));
  g_assert_cmpstr (
      g_enum_get_value (pspec->enum_class, pspec->default_value)->value_nick,
      ==, initial);

  for (gint i = 0; names[i]; i++)
    g_assert_cmpstr (g_enum_get_value (pspec->enum_class, i)->value_nick, ==,
                     names[i]);
}

static void
test_pinned (void)
{
  guint                   n_specs;
  g_autofree GParamSpec **specs =
      gegl_operation_list_properties ("dapple:dither", &n_specs);

  /* A new property must be pinned too. */
  g_assert_cmpuint (n_specs, ==, G_N_ELEMENTS (pinned));
  g_assert_cmpstr (gegl_operation_get_op_version ("dapple:dither"), ==, "0:0");

  for (gsize i = 0; i < G_N_ELEMENTS (pinned); i++)
    {
      GParamSpec     *pspec = gegl_operation_find_property ("dapple:dither",
                                                            pinned[i].name);
      g_auto (GValue) text = G_VALUE_INIT;

      g_assert_nonnull (pspec);

      if (pinned[i].values)
        {
          assert_enum (G_PARAM_SPEC_ENUM (pspec), pinned[i].initial,
                       pinned[i].values);
          continue;
        }

      g_value_transform (g_param_spec_get_default_value (pspec),
                         g_value_init (&text, G_TYPE_STRING));
      g_assert_cmpstr (g_type_name (pspec->value_type), ==, pinned[i].type);
      g_assert_cmpstr (g_value_get_string (&text), ==, pinned[i].initial);
    }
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

  g_test_add_func ("/properties/pinned", test_pinned);
  g_test_add_func ("/properties/bad-text", test_bad_text);
  g_test_add_func ("/properties/crossed-levels", test_crossed_levels);
  g_test_add_func ("/properties/endless-input", test_endless_input);
  g_test_add_func ("/properties/no-input", test_no_input);
  g_test_add_func ("/properties/ends-of-ranges", test_ends_of_ranges);

  return g_test_run ();
}
