/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <locale.h>

#include "core/error.h"
#include "scene/materials.h"

static gchar *
respell (const gchar *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) materials = dapple_materials_parse (text, &error);

  g_assert_no_error (error);

  return dapple_materials_to_text (materials);
}

static void
test_spellings (void)
{
  static const gchar *const spellings[] = {
    "1: palette=\"000000 ffffff\" pattern=blue-noise strength=0.5\n#ff0000: "
    "threshold=0.25",
    "1: palette=000000 ffffff pattern=blue strength=.5; ff0000: "
    "threshold=0,25;",
    "\xef\xbb\xbf# Walls\r\n\r\n 1 :\t000000 ffffff, Pattern = Blue Noise, "
    "STRENGTH=5e-1\r\n#F00 threshold=0.25\r\n",
    "1: pattern=blue strength=0.5 palette=000000 ffffff # the floor; bias=1\n"
    "#f00: threshold='0.25' #",
    "01=“000000 ffffff”\xc2\xa0pattern='blue_noise' "
    "strength=0.50\r0xFF0000:threshold=0.25",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree gchar *text = respell (spellings[i]);

      g_assert_cmpstr (text, ==, spellings[0]);
    }
}

static void
test_comma_locale (void)
{
  if (! setlocale (LC_ALL, "de_DE.UTF-8"))
    {
      g_test_skip ("there is no German locale");
      return;
    }

  test_spellings ();
  setlocale (LC_ALL, "C");
}

static void
test_apply (void)
{
  g_autoptr (GArray) materials = dapple_materials_parse (
      "7: bright=000000 dark=#fff bias=−0.25 reverse=yes", NULL);
  g_auto (DappleSettings) settings = { 0 };

  dapple_settings_init (&settings);
  g_set_str (&settings.source_palette, "gameboy");
  settings.strength = 0.25;
  dapple_material_apply (dapple_materials_find (materials, 7), &settings);

  g_assert_cmpstr (settings.palette, ==, "ffffff 000000");
  g_assert_cmpstr (settings.source_palette, ==, "");
  g_assert_cmpint (settings.order, ==, DAPPLE_ORDER_FILE);
  g_assert_cmpint (settings.reverse, ==, TRUE);
  g_assert_cmpfloat (settings.bias, ==, -0.25);
  g_assert_cmpfloat (settings.strength, ==, 0.25);
}

static void
test_errors (void)
{
  static const gchar *const cases[][2] = {
    { "wall: pattern=none", "Line 1 *“wall: pattern=none” does not start with "
                            "an ID*" },
    { "65536: pattern=none", "*does not start with an ID*" },
    { "1.5: pattern=none", "*does not start with an ID*" },
    { "1:\r\n\r\n2: patern=none", "Line 3 *no setting “patern”*" },
    { "1: pattern=bayr", "*“pattern” cannot be “bayr”*bayer, blue-noise*" },
    { "1: pattern= strength=1", "*“pattern” cannot be “”*" },
    { "1: pattern: bayer", "*“pattern: bayer” is not a setting*" },
    { "1: pattern='none' gameboy", "*“gameboy” is not a setting*" },
    { "1: strength=50", "*“strength” cannot be “50”*0 to 1*" },
    { "1: strength=nan", "*“strength” cannot be*" },
    { "1: seed=1,000", "*whole number*" },
    { "1: seed=1.000", "*whole number*" },
    { "1: reverse=perhaps", "*false, true*" },
    { "1: pixel-size=2", "*“pixel-size” is the same for every material*" },
    { "1: strength=1 strength=0", "*“strength” is given twice*" },
    { "#f00:; ff0000:", "*“#ff0000” is given twice*" },
    { "1: dark=000000", "*both “dark” and “bright”*" },
    { "1: gameboy dark=000000 bright=ffffff", "*either a palette*" },
    { "1: dark=%s bright=ffffff", "*“%s” is not a colour*" },
    { "1: palette=\"gameboy", "*never closed*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (dapple_materials_parse (cases[i][0], &error));
      if (! g_pattern_match_simple (cases[i][1], error->message))
        g_test_fail_printf ("%s gave: %s", cases[i][0], error->message);
    }
}

static void
test_limit (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray)  materials = NULL;
  g_autoptr (GError)  error = NULL;

  for (gint id = 0; id < DAPPLE_MAX_MATERIALS; id++)
    g_string_append_printf (text, "%d: gameboy\n", id);

  materials = dapple_materials_parse (text->str, NULL);
  g_assert_cmpuint (materials->len, ==, 256);

  g_string_append (text, "256: gameboy");
  g_assert_null (dapple_materials_parse (text->str, &error));
  g_assert_error (error, DAPPLE_ERROR, DAPPLE_ERROR_LIMIT);
}

static gchar *
make_jumble (GRand *dice, gint length)
{
  static const gchar *const pieces[] = {
    "1:",  "#f00",  " ",   "\n", ";",   ",",        "\"",
    "'",   "“",     "”",   "\\", "=",   "palette=", "strength=",
    "0.5", "dark=", "<b>", "%s", "$(x)"
  };
  GString *text = g_string_new (NULL);

  while (length--)
    g_string_append (text,
                     pieces[g_rand_int_range (dice, 0, G_N_ELEMENTS (pieces))]);

  return g_string_free (text, FALSE);
}

static void
test_any_name_survives (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (gint i = 0; i < 2000; i++)
    {
      g_autoptr (GArray) written = dapple_materials_parse ("1: gameboy", NULL);
      g_autoptr (GArray) reread = NULL;
      g_autofree gchar  *name = make_jumble (dice, i % 8);
      g_autofree gchar  *text = NULL;

      g_set_str (
          &dapple_look_find (dapple_materials_find (written, 1), "palette")
               ->text,
          name);
      text = dapple_materials_to_text (written);
      reread = dapple_materials_parse (text, NULL);
      g_assert_cmpstr (
          dapple_look_find (dapple_materials_find (reread, 1), "palette")->text,
          ==, name);
    }
}

static void
test_any_text_is_read_or_refused (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);

  for (gint i = 0; i < 10000; i++)
    {
      g_autofree gchar  *jumble = make_jumble (dice, i % 10);
      g_autofree gchar  *text = g_strconcat (i % 2 ? "2:" : "", jumble,
                                            i % 7 ? "" : "\xe2", NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) materials = dapple_materials_parse (text, &error);

      g_assert_true (materials ? ! error :
                                 g_utf8_validate (error->message, -1, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/materials/spellings", test_spellings);
  g_test_add_func ("/materials/comma-locale", test_comma_locale);
  g_test_add_func ("/materials/apply", test_apply);
  g_test_add_func ("/materials/errors", test_errors);
  g_test_add_func ("/materials/limit", test_limit);
  g_test_add_func ("/materials/any-name-survives", test_any_name_survives);
  g_test_add_func ("/materials/any-text", test_any_text_is_read_or_refused);

  return g_test_run ();
}
