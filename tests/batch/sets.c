/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which pictures `together` `auto` joins, and the globs that name a set. */

#include "batch/sets.h"

#include "figures.h"

static GPtrArray *
folder_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_input_free);
}

/* It takes over the @picture. */
static void
add (GPtrArray *folder, const gchar *name, Picture picture)
{
  g_autoptr (DappleRules) none = dapple_rules_parse ("", NULL);
  DappleInput            *input = g_new0 (DappleInput, 1);

  input->name = g_strdup (name);
  picture.rect.x = picture.rect.y = 0;
  dapple_input_take_rules (input, none, DAPPLE_TOGETHER_AUTO, FALSE);
  input->likeness =
      dapple_likeness_new (&(DappleLayerSet) { .width = picture.rect.width,
                                               .height = picture.rect.height,
                                               .layers = &picture,
                                               .n_layers = 1 });
  g_ptr_array_add (folder, input);
  picture_clear (&picture);
}

/* On a flat @backdrop, or with 0 on a clear one. */
static Picture
ball (guint32 rgb, gint left, guint32 backdrop)
{
  Picture picture = backdrop ? picture_new_flat (backdrop, 64, 32) :
                               picture_new (64, 32);

  draw_ball (&picture, left, 4, 24, rgb);

  return picture;
}

/* The glob of each set, which must match its members and no others. */
static void
assert_sets (const GPtrArray *folder, const gchar *expected)
{
  g_autoptr (GPtrArray) sets = dapple_sets_find (folder);
  g_autoptr (GString)   globs = g_string_new (NULL);

  for (guint i = 0; i < sets->len; i++)
    {
      g_autofree gchar *glob = dapple_set_make_glob (sets->pdata[i], folder);
      g_autofree gchar *heading = g_strdup_printf ("[%s]", glob);
      g_autoptr (DappleRules) rules = dapple_rules_parse (heading, NULL);

      for (guint n = 0; n < folder->len; n++)
        g_assert_cmpint (
            dapple_rule_matches (&g_array_index (rules, DappleRule, 0),
                                 ((DappleInput *) folder->pdata[n])->name),
            ==, g_ptr_array_find (sets->pdata[i], folder->pdata[n], NULL));

      g_string_append_printf (globs, "%s%s", i ? " " : "", glob);
    }

  g_assert_cmpstr (globs->str, ==, expected);
}

static void
test_pictures_decide (void)
{
  g_autoptr (GPtrArray) folder = folder_new ();

  add (folder, "a/1.png", ball (RED, 2, 0));
  add (folder, "a/2.png", ball (BLUE, 36, 0));
  add (folder, "a/{x}, [y].png", ball (RED, 20, 0));
  add (folder, "b/walk1.png", ball (RED, 2, 0));
  add (folder, "b/walk2.png", ball (RED, 30, 0));
  add (folder, "b/walker.png", ball (GREEN, 2, 0));
  add (folder, "b/empty.png", picture_new (64, 32));
  add (folder, "flash-9.png", ball (RED, 2, 0));
  add (folder, "flash-10.png", ball (BLUE, 2, 0));

  assert_sets (
      folder,
      "a/{1.png,[{]x*} a/2.png b/walk[0-9]* b/walker* b/empty* /flash*");
}

static void
test_backdrops_and_grass (void)
{
  g_autoptr (GPtrArray) folder = folder_new ();

  add (folder, "apple.png", ball (RED, 2, 0xff00ff));
  add (folder, "berry.png", ball (BLUE, 2, 0xff00ff));
  add (folder, "cherry.png", ball (0x901040, 2, 0x808080));
  add (folder, "lime.png", ball (0xc0f040, 2, 0x808080));
  add (folder, "meadow.png", picture_new_flat (GREEN, 16, 16));
  add (folder, "rock.png", ball (0x806040, 2, GREEN));

  assert_sets (folder, "/apple* /berry* /cherry* /lime* /{meadow*,rock*}");
}

static void
test_tiles_meet (void)
{
  g_autoptr (GPtrArray) folder = folder_new ();
  g_auto (Picture)      whole = picture_new_flat (0, 90, 90);

  for (gint y = 0; y < 90; y++)
    for (gint x = 0; x < 90; x++)
      picture_set (&whole, x, y,
                   (x * 255 / 89) << 16 | (y * 255 / 89) << 8 | 90);

  for (gint i = 0; i < 9; i++)
    add (folder, (gchar[]) { 't', '/', "hbefcaigd"[i], 0 },
         dapple_view_copy (&whole,
                           (DappleRect) { i % 3 * 30, i / 3 * 30, 30, 30 }));

  assert_sets (folder, "t/*");
}

static DappleSet *
find_set (const GPtrArray *sets, gconstpointer member)
{
  for (guint i = 0; i < sets->len; i++)
    if (g_ptr_array_find (sets->pdata[i], member, NULL))
      return sets->pdata[i];

  return NULL;
}

/* Also whatever the order is in which the others come. */
static void
test_a_new_file_changes_only_its_set (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint             n_compared = 0;

  for (gint round = 0; round < 10; round++)
    {
      g_autoptr (GPtrArray) folder = folder_new ();
      g_autoptr (GPtrArray) others = g_ptr_array_new ();
      g_autoptr (GPtrArray) before = NULL;
      g_autoptr (GPtrArray) after = NULL;

      for (gint i = 0; i < 24; i++)
        {
          g_autofree gchar *name = g_strdup_printf ("%c%d.png", 'a' + i / 4, i);

          add (folder, name,
               picture_new_figure (g_rand_int_range (random, 0, 16), i, 0, 96));
          if (i != round)
            g_ptr_array_insert (
                others, g_rand_int_range (random, 0, (gint) others->len + 1),
                folder->pdata[i]);
        }

      before = dapple_sets_find (others);
      after = dapple_sets_find (folder);

      for (guint i = 0; i < after->len; i++)
        {
          const DappleSet *set = after->pdata[i];
          const DappleSet *old = find_set (before, set->pdata[0]);

          if (set == find_set (after, folder->pdata[round]))
            continue;

          g_assert_cmpuint (set->len, ==, old->len);
          for (guint n = 0; n < set->len; n++)
            g_assert_true (find_set (before, set->pdata[n]) == old);
          n_compared += set->len > 1;
        }
    }

  g_assert_cmpuint (n_compared, >, 10);
}

static void
test_a_rare_color_is_surveyed (void)
{
  g_autoptr (GPtrArray) folder = folder_new ();
  g_autoptr (GPtrArray) picked = NULL;

  for (gint i = 0; i < 40; i++)
    {
      add (folder, "a.png", ball (i == 29 ? BLUE : RED, i, 0));
      ((DappleInput *) folder->pdata[i])->likeness->area = 1 << 24;
    }

  picked = dapple_set_pick_surveyed (folder);
  g_assert_cmpuint (picked->len, <, 10);
  g_assert_true (g_ptr_array_find (picked, folder->pdata[29], NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sets/pictures-decide", test_pictures_decide);
  g_test_add_func ("/sets/backdrops-and-grass", test_backdrops_and_grass);
  g_test_add_func ("/sets/tiles-meet", test_tiles_meet);
  g_test_add_func ("/sets/new-file", test_a_new_file_changes_only_its_set);
  g_test_add_func ("/sets/rare-color", test_a_rare_color_is_surveyed);

  return g_test_run ();
}
