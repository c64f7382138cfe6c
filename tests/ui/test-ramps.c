/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The artist's changes to a ramp, and what a new palette does to them. */

#include "ui/model/ramps-memory.h"
#include "ui/ramps/edits.h"

#include "kit.h"

#define CAP    "803020 e8553c: 7e2553 ff004d ffa300 steps=40,60"
#define LEAF   "3e8948: 008751 strength=0"
#define RAMPS  CAP "\n" LEAF
#define FEW    "7e2553 ff004d ffa300 008751"
#define UNSURE "803020 e8553c:\n3e8948: strength=0"

static void
assert_ramps (const DappleRamps *ramps, const gchar *expected)
{
  g_autofree gchar *text = dapple_ramps_to_text (ramps);

  g_assert_cmpstr (g_strchomp (text), ==, expected);
}

static void
test_edits_leave_the_other_steps (void)
{
  DappleRamps           ramps;
  DappleSpriteMaterial *cap = ramps.materials;

  g_assert_true (dapple_ramps_parse (&ramps, CAP, NULL, NULL));

  dapple_sprite_material_set_step (cap, 0, dapple_color_unpack (0x1d2b53));
  dapple_sprite_material_move_step (cap, 1, 30);
  assert_ramps (&ramps, "803020 e8553c: 1d2b53 ff004d ffa300 steps=30,60");

  dapple_sprite_material_move_step (cap, 2, 0);
  assert_ramps (&ramps, "803020 e8553c: 1d2b53 ff004d ffa300 steps=30,31");

  dapple_sprite_material_remove_step (cap, 1);
  assert_ramps (&ramps, "803020 e8553c: 1d2b53 ffa300 steps=30.5");

  g_assert_cmpint (
      dapple_sprite_material_add_step (cap, dapple_color_unpack (0xfff1e8)), ==,
      2);
  g_assert_cmpfloat (cap->cuts[0], ==, 30.5);
  g_assert_cmpfloat (cap->cuts[1], >, 30.5);
}

static void
test_a_mix_stays_with_its_step (void)
{
  DappleColor           white = dapple_color_unpack (0xfff1e8);
  DappleRamps           ramps;
  DappleSpriteMaterial *cap = ramps.materials;

  g_assert_true (dapple_ramps_parse (&ramps, CAP, NULL, NULL));

  dapple_sprite_material_mix_step (cap, 2, white);
  dapple_sprite_material_remove_step (cap, 0);
  assert_ramps (&ramps, "803020 e8553c: ff004d ffa300/fff1e8 steps=60");

  dapple_sprite_material_add_step (cap, dapple_color_unpack (0));
  g_assert_cmpint (cap->mixes[1].quarters, ==, 0);
  g_assert_cmpint (cap->mixes[2].quarters, ==, 2);

  dapple_sprite_material_mix_step (cap, 2, white);
  g_assert_cmpint (cap->mixes[2].quarters, ==, 0);
}

/* Text that the parser refuses would lock the artist out of the page. */
static void
test_any_edits_give_good_text (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  DapplePalette     palette;
  DappleRamps       ramps;

  g_assert_true (dapple_palette_parse_hex (&palette, PICO_8, NULL));
  g_assert_true (dapple_ramps_parse (&ramps, RAMPS, NULL, NULL));

  for (gint i = 0; i < 4000; i++)
    {
      DappleSpriteMaterial *material = &ramps.materials[i % 2];
      gint               step = g_rand_int_range (rand, 0, material->n_steps);
      DappleColor        color = palette.colors[g_rand_int_range (rand, 0, 16)];
      gint               edit = g_rand_int_range (rand, 0, 5);
      g_autofree gchar  *text = NULL;
      g_autoptr (GError) error = NULL;

      if (edit == 0)
        dapple_sprite_material_set_step (material, step, color);
      else if (edit == 1)
        dapple_sprite_material_add_step (material, color);
      else if (edit == 2)
        dapple_sprite_material_remove_step (material, step);
      else if (edit == 3)
        dapple_sprite_material_mix_step (material, step, color);
      else if (step > 0)
        dapple_sprite_material_move_step (
            material, step, (gfloat) g_rand_double_range (rand, -10, 110));

      text = dapple_ramps_to_text (&ramps);
      dapple_ramps_parse (&ramps, text, &palette, &error);
      g_assert_no_error (error);
    }
}

static void
assert_follows (DappleRampsMemory *memory,
                const gchar       *text,
                const gchar       *colors,
                const gchar       *expected)
{
  g_autofree gchar *followed = NULL;
  DapplePalette     palette;
  DappleRamps       ramps;

  g_assert_true (dapple_palette_parse_hex (&palette, colors, NULL));
  followed = dapple_ramps_memory_follow (memory, text ? text : memory->text,
                                         &palette);
  g_assert_true (dapple_ramps_parse (&ramps, followed, &palette, NULL));
  assert_ramps (&ramps, expected);
}

static void
test_materials_outlast_a_palette (void)
{
  DappleRampsMemory memory = { 0 };

  assert_follows (&memory, RAMPS, PICO_8, RAMPS);
  assert_follows (&memory, NULL, ENDESGA_32, UNSURE);
  assert_follows (&memory, NULL, PICO_8, RAMPS);

  /* As a look or Undo does. */
  assert_follows (&memory, "808080: ffffff", BW, "808080: ffffff");
  dapple_ramps_memory_clear (&memory);
}

static void
test_one_color_changes (void)
{
  DappleRampsMemory memory = { 0 };

  assert_follows (&memory, RAMPS, FEW, RAMPS);
  assert_follows (&memory, NULL, FEW " 000000", RAMPS);
  assert_follows (&memory, NULL, "7e2553 ff004d ffa300 00e436 000000",
                  CAP "\n3e8948: 00e436 strength=0");
  assert_follows (&memory, NULL, "7e2553 ff004d ffa300 000000",
                  CAP "\n3e8948: strength=0");
  dapple_ramps_memory_clear (&memory);
}

static void
test_mixes_and_lines_follow_a_color (void)
{
  DappleRampsMemory memory = { 0 };
  const gchar      *text = "808080: 000000/ffffff line=000000";

  assert_follows (&memory, text, BW, text);
  assert_follows (&memory, NULL, "000040 ffffff",
                  "808080: 000040/ffffff line=000040");
  dapple_ramps_memory_clear (&memory);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ramps/edits", test_edits_leave_the_other_steps);
  g_test_add_func ("/ramps/any-edits", test_any_edits_give_good_text);
  g_test_add_func ("/ramps/new-palette", test_materials_outlast_a_palette);
  g_test_add_func ("/ramps/one-color", test_one_color_changes);
  g_test_add_func ("/ramps/mix", test_a_mix_stays_with_its_step);
  g_test_add_func ("/ramps/mixes-and-lines",
                   test_mixes_and_lines_follow_a_color);

  return g_test_run ();
}
