/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/error.h"
#include "kit.h"

static void
test_spellings (void)
{
  static const gchar *const spellings[] = {
    "ff004d 00aabb",    "#FF004D,#00AABB", " 0xff004d , 0X00aabb, ",
    "ff004d\r\n#0ab\n", "ff004d\t00aabb",  "ff004d\u00a000aabb",
    "ff004d，00aabb",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      DapplePalette     palette;
      g_autofree gchar *hex = NULL;

      g_assert_true (dapple_palette_parse_hex (&palette, spellings[i], NULL));
      hex = dapple_palette_to_hex (&palette);
      g_assert_cmpstr (hex, ==, "ff004d 00aabb");
    }
}

static void
test_mistakes_are_named (void)
{
  static const gchar *const cases[][2] = {
    { "ff004d ff04d", "“ff04d”" }, { "255 128 100", "“255”" },
    { "ff004dff", "“ff004dff”" },  { "gg0000", "“gg0000”" },
    { " , ", "no colours" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      DapplePalette      palette;

      g_assert_false (dapple_palette_parse_hex (&palette, cases[i][0], &error));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_limit (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError)  error = NULL;
  DapplePalette       palette;

  for (gint i = 0; i < 1024; i++)
    g_string_append_printf (text, "%06x ", i / 2);

  g_assert_true (dapple_palette_parse_hex (&palette, text->str, NULL));
  g_assert_cmpint (palette.n_colors, ==, 1024);
  g_assert_cmpint (dapple_palette_list_distinct (&palette, NULL), ==, 512);

  g_string_append (text, "ffffff");
  g_assert_false (dapple_palette_parse_hex (&palette, text->str, &error));
  g_assert_error (error, DAPPLE_ERROR, DAPPLE_ERROR_LIMIT);
}

static void
test_srgb_round_trip (void)
{
  for (gint value = 0; value <= DAPPLE_FULL; value++)
    g_assert_cmpint (dapple_srgb_encode (dapple_srgb_decode (value)), ==,
                     value);

  g_assert_cmpfloat_with_epsilon (dapple_srgb_decode (128 * DAPPLE_LEVEL),
                                  0.2158605, 1e-6);
}

static void
test_lab (void)
{
  static const struct
  {
    guint32 rgb;
    gfloat  lab[3];
  } cases[] = {
    { 0xffffff, { 100, 0, 0 } },
    { 0x010101, { 0.2742f, 0, 0 } },
    { 0xff0000, { 53.2408f, 80.0925f, 67.2032f } },
    { 0x0000ff, { 32.2970f, 79.1875f, -107.8602f } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      DappleVector lab = dapple_linear_to_lab (
          dapple_color_to_linear (dapple_color_unpack (cases[i].rgb)), NULL);

      for (gint axis = 0; axis < 3; axis++)
        g_assert_cmpfloat_with_epsilon (lab[axis], cases[i].lab[axis], 0.001);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palette/spellings", test_spellings);
  g_test_add_func ("/palette/mistakes-are-named", test_mistakes_are_named);
  g_test_add_func ("/palette/limit", test_limit);
  g_test_add_func ("/palette/srgb-round-trip", test_srgb_round_trip);
  g_test_add_func ("/palette/lab", test_lab);

  return g_test_run ();
}
