/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "formats/rules.h"

#define HEAD "[Dapple Look]\nversion = 1\n"

static DappleLook *
parse (const gchar *text, GError **error)
{
  return dapple_look_parse ((const guint8 *) text, strlen (text), error);
}

static DappleLookValue
make_random_value (const DappleArgument *row, GRand *random)
{
  DappleLookValue value = { .argument = row };

  if (row->kind == DAPPLE_KIND_TEXT)
    value.text = g_strdup_printf ("#%x; a=b C:\\new 猫", g_rand_int (random));
  else if (row->kind == DAPPLE_KIND_DOUBLE)
    value.number = g_rand_double_range (random, row->minimum, row->maximum);
  else
    value.number = g_rand_boolean (random) ?
                       row->maximum :
                       g_rand_int_range (random, (gint) row->minimum,
                                         (gint) row->maximum);

  return value;
}

static void
test_every_row_comes_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gint round = 0; round < 100; round++)
    {
      g_autoptr (DappleLook) look = dapple_look_new ();
      g_autoptr (DappleLook) again = NULL;
      g_autofree gchar      *text = NULL;

      for (gsize i = 0; dapple_look_tables[i]; i++)
        for (const DappleArgument *row = dapple_look_tables[i]; row->name;
             row++)
          if (! g_str_equal (row->name, "rules"))
            {
              DappleLookValue value = make_random_value (row, random);

              g_array_append_val (look, value);
            }

      text = dapple_look_to_text (look);
      again = parse (text, NULL);
      g_assert_cmpuint (again->len, ==, look->len);

      for (guint i = 0; i < look->len; i++)
        {
          const DappleLookValue *a = &g_array_index (look, DappleLookValue, i);
          const DappleLookValue *b = dapple_look_find (again,
                                                       a->argument->name);

          g_assert_cmpstr (a->text, ==, b->text);
          g_assert_cmpfloat ((gfloat) a->number, ==, (gfloat) b->number);
        }
    }
}

static void
test_as_people_type (void)
{
  g_autoptr (DappleLook) look = parse (
      "\xef\xbb\xbf# Ours\r\n\r\n[dapple look]\r\nVersion=1\r\n"
      "  Reverse = YES\r\nbayer_size=\"4x4\"\r\n; old\r\n"
      "Pixel size\t=\t2 # chunky\r\nthreshold = 0,25\r\n#7e2553 is the cloak\r\n"
      "palette = #000 #fff # mine\nsource-palette = 'a # b' # theirs",
      NULL);
  g_autofree gchar *text = dapple_look_to_text (look);

  g_assert_cmpstr (text, ==,
                   HEAD "palette = #000 #fff\nbayer-size = 4x4\n"
                        "threshold = 0.25\nreverse = true\npixel-size = 2\n"
                        "source-palette = \"a # b\"\n");
}

static void
test_ramps_with_comments (void)
{
  g_autoptr (DappleLook) look = dapple_look_new ();
  g_autofree gchar      *text = NULL;

  dapple_look_set (
      look, dapple_setting_find ("ramps"),
      "# Ours\r\ne8553c: #7e2553 # the cap\n# 102030:\n3e8948: 008751\n", 0);
  text = dapple_look_to_text (look);
  g_assert_cmpstr (text, ==, HEAD "ramps = e8553c: #7e2553; 3e8948: 008751\n");
}

static void
test_mistakes_have_a_line (void)
{
  static const gchar *const cases[][2] = {
    { "", "On line 1:*starts with*" },
    { "\nGIMP Palette\n", "On line 2:*starts with*" },
    { "[Dapple Look]\nseed = 1\n", "On line 2:*version is missing*" },
    { "[Dapple Look]\nversion = 3\nnew = 1\n", "On line 2:*newer Dapple*" },
    { HEAD "\ntreshold = 1\n", "On line 4:*treshold*" },
    { HEAD "<<<<<<< HEAD\n", "On line 3:*has no*" },
    { HEAD "palette = #1d2b53\n#7e2553 #fff\n", "On line 4:*one line*" },
    { HEAD "ramps = e8553c:\n #7e2553 steps=50\n", "On line 4:*one line*" },
    { HEAD "action = copy\n", "On line 3:*belongs to a rule*" },
    { HEAD "seed = 1\nSeed = 2\n", "On line 4:*line 3*" },
    { HEAD "threshold = 1.5\n", "On line 3:*from 0 to 1*" },
    { HEAD "threshold = nan\n", "On line 3:*from 0 to 1*" },
    { HEAD "threshold = 50%\n", "On line 3:*from 0 to 1*" },
    { HEAD "threshold =\n", "On line 3:*from 0 to 1*" },
    { HEAD "seed = 1,000\n", "On line 3:*whole number*" },
    { HEAD "seed = 1.000\n", "On line 3:*whole number*" },
    { HEAD "pattern = bayern\n", "On line 3:*bayer, blue-noise*" },
    { HEAD "reverse = 2\n", "On line 3:*false, true*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (cases[i][0], &error));
      if (! g_pattern_match_simple (cases[i][1], error->message))
        g_test_fail_printf ("%s gave: %s", cases[i][0], error->message);
    }
}

static DappleRules *
parse_rules (const gchar *text, GError **error)
{
  g_autoptr (DappleLook) look = parse (text, error);

  return dapple_rules_parse (dapple_look_find (look, "rules")->text, error);
}

static void
test_globs (void)
{
  /* A glob, a name that it matches, and one that it does not. */
  static const gchar *const cases[][3] = {
    { "*_n.png", "a/b/c_n.png", "c_n.png/d" },
    { "hero/*", "hero/a.png", "hero/b/a.png" },
    { "hero/*", "hero/.a", "x/hero/a.png" },
    { "/a.png", "a.png", "b/a.png" },
    { "a.png", "b/a.png", "ba.png" },
    { "a.png", "a.png", "A.png" },
    { "t/**", "t/a/b.png", "tt/a.png" },
    { "./t/", "t/a/b.png", "a/t/b.png" },
    { "t\\**\\a.png", "t/a.png", "t/ba.png" },
    { "**/ui/*", "ui/a", "gui/a" },
    { "{a, b{1,2}}.png", "b2.png", "b.png" },
    { "m[0-9]?", "m1猫", "ma1" },
    { "m[!0-9]", "ma", "m1" },
    { "a+(b)$,}", "a+(b)$,}", "aab" },
    { "e\xcc\x81*", "é.png", "e.png" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree gchar *text =
          g_strdup_printf (HEAD "[%s] # why\naction = skip", cases[i][0]);
      g_autoptr (DappleRules) rules = parse_rules (text, NULL);

      if (dapple_rules_get_action (rules, cases[i][1]) != DAPPLE_ACTION_SKIP ||
          dapple_rules_get_action (rules, cases[i][2]) != DAPPLE_ACTION_DITHER)
        g_test_fail_printf ("%s", cases[i][0]);
    }
}

static void
test_rules_however_saved (void)
{
  const gchar *text =
      "\xef\xbb\xbf[Dapple Look]\r\nversion=2\r\n [ * ] \r\nseed=1\r\noutline=inside\r\r[a*]\rSeed = 2";
  gsize                  size;
  g_autofree gchar      *wide = g_convert (text, -1, "UTF-16BE", "UTF-8", NULL,
                                           &size, NULL);
  g_autoptr (DappleLook) look = dapple_look_parse ((guint8 *) wide, size, NULL);
  g_autofree gchar      *saved = dapple_look_to_text (look);
  g_autoptr (DappleRules) rules = parse_rules (saved, NULL);
  g_autoptr (DappleLook)  values = dapple_rules_apply (rules, "a.png");
  g_autofree gchar       *result = dapple_look_to_text (values);

  g_assert_true (g_str_has_prefix (saved, "[Dapple Look]\nversion = 2\n"));
  g_assert_cmpstr (result, ==, HEAD "seed = 2\noutline = inside\n");
}

static void
test_mistakes_in_rules (void)
{
  static const gchar *const cases[][2] = {
    { HEAD "\n[*.png\n", "On line 4:*no heading*" },
    { HEAD "[a] seed = 1\n", "On line 3:*no heading*" },
    { HEAD "[a]\r\n[{a,b]\n", "On line 4:*no glob*" },
    { HEAD "[]\n", "On line 3:*no glob*" },
    { HEAD "[a]\n# why\naction = cpy\n", "On line 5:*dither, copy, skip*" },
    { HEAD "[a]\nversion = 2\n", "On line 4:*no setting*" },
    { HEAD "[a]\nrules = [b]\n", "On line 4:*no setting*" },
    { HEAD "[a]\nseed = 1\nseed = 1\n", "On line 5:*line 4*" },
    { HEAD HEAD, "On line 3:*second look*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse_rules (cases[i][0], &error));
      if (! g_pattern_match_simple (cases[i][1], error->message))
        g_test_fail_printf ("%s gave: %s", cases[i][0], error->message);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/look/every-row-comes-back", test_every_row_comes_back);
  g_test_add_func ("/look/as-people-type", test_as_people_type);
  g_test_add_func ("/look/mistakes-have-a-line", test_mistakes_have_a_line);
  g_test_add_func ("/look/ramps-with-comments", test_ramps_with_comments);
  g_test_add_func ("/look/globs", test_globs);
  g_test_add_func ("/look/rules-however-saved", test_rules_however_saved);
  g_test_add_func ("/look/mistakes-in-rules", test_mistakes_in_rules);

  return g_test_run ();
}
