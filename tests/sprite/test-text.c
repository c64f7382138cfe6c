/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The text of the `ramps` setting. */

#include "core/sprite/ramps.h"

#include "kit.h"

#define TIDY                                                                   \
  "e8553c ffb070: 7e2553 ff004d ffa300 steps=40,65.5\n"                        \
  "3e8948 + 204080: 1d2b53 008751 strength=0.5"

static gchar *
rewrite (const gchar *text, GError **error)
{
  DapplePalette palette;
  DappleRamps   ramps;

  dapple_palette_parse_hex (&palette, PICO_8, NULL);

  return dapple_ramps_parse (&ramps, text, &palette, error) ?
             dapple_ramps_to_text (&ramps) :
             NULL;
}

static void
test_untidy_text_reads_alike (void)
{
  static const gchar *const texts[] = {
    TIDY,
    "ffb070,e8553c:7e2553,ff004d,ffa300,steps=40,65.5;"
    "3e8948+204080:1d2b53,008751,strength=.5;",
    "\xef\xbb\xbf# The cap\r\n"
    "#E8553C #FFB070 : #7E2553 #FF004D #FFA300 Steps = 40, 65.5\r\n\r\n"
    "\t3e8948 + + 204080\xef\xbc\x9a 1d2b53\xc2\xa0"
    "008751 STRENGTH=0,5 # leaves\r\n",
    "e8553c ffb070: 7e2553 ff004d ffa300 steps=40,65.5 # face and beard\n"
    "3e8948 +204080: 1d2b53 008751 strength=0.5",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree gchar *text = rewrite (texts[i], NULL);

      g_assert_cmpstr (text, ==, TIDY);
    }
}

static void
test_short_colors (void)
{
  g_autofree gchar *text =
      rewrite ("#f00: #000 ff004d line=#000 #bad cap\n#fff: #000", NULL);

  g_assert_cmpstr (text, ==,
                   "ff0000: 000000 ff004d line=000000\nffffff: 000000");
}

static void
test_mixes_and_options (void)
{
  g_autofree gchar *text = rewrite (
      "c8b090: 000000, 000000/000000/000000/fff1e8 #000000 / #fff1e8 "
      "000000/fff1e8/fff1e8/fff1e8 fff1e8/fff1e8 Drawn=Keep guide=#123456 match=original Seams=Figure solid=yes "
      "line=000000, fff1e8 pattern=Weave spread=0,25",
      NULL);
  g_autofree gchar *bare = dapple_ramps_text_forget_steps (text, NULL);

  g_assert_cmpstr (
      text, ==,
      "c8b090: 000000 000000/000000/000000/fff1e8 000000/fff1e8 "
      "000000/fff1e8/fff1e8/fff1e8 fff1e8 spread=0.25 "
      "pattern=weave line=000000,fff1e8 guide=123456 drawn=keep solid=yes match=original seams=figure");
  g_assert_cmpstr (
      bare, ==,
      "c8b090: spread=0.25 pattern=weave guide=123456 drawn=keep solid=yes match=original seams=figure");
}

static void
test_errors_give_line_and_cause (void)
{
  static const gchar *const cases[][2] = {
    { "e8553c ff004d", "one colon" },
    { ": ff004d", "one colon" },
    { "e8553c: ff004d: 000000", "one colon" },
    { "red: ff004d", "“red”" },
    { "e8553c: ff004e", "ff004e is not in the palette" },
    { "e8553c: ff004d strength=2", "“2” is no strength" },
    { "e8553c: ff004d strength=nan", "“nan” is no strength" },
    { "e8553c: #7e2553 #ff04d #ffa300", "ff04d” is not a colour" },
    { "e8553c: #7e2553 #ffa30", "ffa30” is not a colour" },
    { "e8553c: #7e2553 #ffx04d #ffa300", "ffx04d” is not a colour" },
    { "e8553c: ff004d/", "is no mix" },
    { "e8553c: ff004d/000000/ffa300/000000", "is no mix" },
    { "e8553c: ff004d/ff004e", "ff004e is not in the palette" },
    { "e8553c: ff004d line=ff004e", "ff004e is not in the palette" },
    { "e8553c: ff004d pattern=atkinson", "one of: bayer, " },
    { "e8553c: ff004d spread=2", "“2” is no spread" },
    { "e8553c: ff004d guide=red", "“red” is no colour" },
    { "e8553c: ff004d drawn=no", "drawn=keep" },
    { "e8553c: ff004d width=2", "no “width”" },
    { "e8553c: 000000 ff004d steps=1,2", "one number fewer" },
    { "e8553c: 000000 7e2553 ff004d steps=50,40", "“40” does not fit" },
    { "e8553c: " PICO_8 " 000000", "more than 16" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar  *text = g_strconcat ("000000: 000000\n\n", cases[i][0],
                                             NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (rewrite (text, &error));
      g_assert_true (g_str_has_prefix (error->message, "Line 3 "));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_limits (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree gchar   *blank = g_strnfill (DAPPLE_MAX_RAMPS_TEXT + 1, ' ');
  g_autofree gchar   *most = NULL;

  for (gint i = 0; i < DAPPLE_MAX_SPRITE_MATERIALS; i++)
    g_string_append_printf (text, "%06x: 000000;", i);

  most = rewrite (text->str, NULL);
  g_assert_nonnull (most);
  g_assert_null (rewrite (g_string_append (text, "ffffff:")->str, NULL));
  g_assert_null (rewrite (blank, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ramps-text/untidy-text-reads-alike",
                   test_untidy_text_reads_alike);
  g_test_add_func ("/ramps-text/errors-give-line-and-cause",
                   test_errors_give_line_and_cause);
  g_test_add_func ("/ramps-text/short-colors", test_short_colors);
  g_test_add_func ("/ramps-text/mixes-and-options", test_mixes_and_options);
  g_test_add_func ("/ramps-text/limits", test_limits);

  return g_test_run ();
}
