/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Pictures that are converted together. */

#include "core/job.h"

#include "machine-kit.h"

#define N_PICTURES 3

typedef struct
{
  Picture        pictures[N_PICTURES];
  DappleOutcome *outcomes[N_PICTURES];
  GError        *errors[N_PICTURES];
} Set;

static void
set_clear (Set *set)
{
  for (gint i = 0; i < N_PICTURES; i++)
    {
      picture_clear (&set->pictures[i]);
      g_clear_pointer (&set->outcomes[i], dapple_outcome_free);
      g_clear_error (&set->errors[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Set, set_clear)

static void
run (Set *set, const gchar *words, gboolean share_tiles)
{
  g_autoptr (DappleJob) job = job_new (GREYS, words);
  DappleLayerSet        pictures[N_PICTURES];

  for (gint i = 0; i < N_PICTURES; i++)
    pictures[i] = (DappleLayerSet) { .width = set->pictures[i].rect.width,
                                     .height = set->pictures[i].rect.height,
                                     .layers = &set->pictures[i],
                                     .n_layers = 1 };

  dapple_job_run_together (job, pictures, N_PICTURES, share_tiles, NULL,
                           set->outcomes, set->errors);
}

static void
test_still_pixels (void)
{
  const gchar *cases[] = {
    "machine=gameboy-color", "machine=nes;max-tiles=40",
    "machine=gameboy;max-tiles=30;pattern=floyd-steinberg",
    "machine=gameboy-color;mapping=sprite"
  };

  for (gsize n = 0; n < G_N_ELEMENTS (cases); n++)
    {
      g_auto (Set) set = { 0 };

      for (gint i = 0; i < N_PICTURES; i++)
        {
          g_autoptr (GRand) rand = g_rand_new_with_seed (4);

          set.pictures[i] = picture_new (96, 80);
          picture_paint (&set.pictures[i], rand, FALSE);
          draw_ball (&set.pictures[i], 5 + 27 * i, 6, 22, RED);
        }

      run (&set, cases[n], FALSE);

      for (gint i = 0; i < N_PICTURES; i++)
        {
          const DappleTiled *tiled = outcome_get_tiled (set.outcomes[i]);

          g_assert_true (dapple_palettes_agree (&set.outcomes[i]->palette,
                                                &set.outcomes[0]->palette));
          g_assert_cmpint (tiled->n_tiles, <=, tiled->machine.max_tiles);
          for (gint at = 96 * 32; at < 96 * 80; at++)
            g_assert_cmpint (
                outcome_get_index (set.outcomes[i], at % 96, at / 96), ==,
                outcome_get_index (set.outcomes[0], at % 96, at / 96));
        }
    }
}

/* Screens of three sizes, laid from 48 painted tiles. */
static void
test_bank (void)
{
  g_autoptr (GRand)  rand = g_rand_new_with_seed (7);
  g_auto (Picture)   tiles = picture_new (8 * 48, 8);
  g_auto (Set)       set = { 0 };
  gint               kinds[N_PICTURES][120], seen[48] = { 0 };
  const DappleTiled *bank;

  picture_paint (&tiles, rand, FALSE);

  for (gint i = 0; i < N_PICTURES; i++)
    {
      gint columns = 8 + 2 * i, rows = 10 - i;

      set.pictures[i] = picture_new_flat (0, 8 * columns, 8 * rows);
      for (gint place = 0; place < columns * rows; place++)
        {
          kinds[i][place] = g_rand_int_range (rand, 0, 48);
          for (gint y = 0; y < 8; y++)
            memcpy (dapple_view_at (&set.pictures[i], place % columns * 8,
                                    place / columns * 8 + y),
                    dapple_view_at (&tiles, 8 * kinds[i][place], y), 32);
        }
    }

  run (&set, "machine=gameboy-color;max-tiles=20", TRUE);
  bank = outcome_get_tiled (set.outcomes[0])->bank;
  g_assert_cmpint (bank->n_tiles, <=, 20);
  g_assert_cmpint (bank->n_tiles, >, 15);

  for (gint i = 0; i < N_PICTURES; i++)
    {
      const DappleTiled *tiled = outcome_get_tiled (set.outcomes[i]);

      outcome_assert_obeys (set.outcomes[i], rules_find ("gameboy-color"));
      g_assert_true (tiled->bank == bank);

      for (gint place = 0; place < tiled->n_places; place++)
        {
          DappleTile own = dapple_tile_normalize (&tiled->tiles[place],
                                                  &tiled->machine);
          DappleTile banked = dapple_tile_normalize (
              &bank->tiles[tiled->numbers[place]], &tiled->machine);
          gint look = 1 + 8 * tiled->numbers[place] + tiled->choices[place];

          g_assert_cmpmem (&own, sizeof own, &banked, sizeof banked);
          if (! seen[kinds[i][place]])
            seen[kinds[i][place]] = look;
          g_assert_cmpint (seen[kinds[i][place]], ==, look);
        }
    }
}

static void
test_strangers (void)
{
  g_auto (Set) set = { .pictures = { picture_new_balls (),
                                     picture_new_sky (20, 20),
                                     picture_new_sky (32, 32) } };

  run (&set, "machine=gameboy", TRUE);
  g_assert_true (outcome_get_tiled (set.outcomes[0])->bank->is_transparent);
  g_assert_null (set.outcomes[1]);
  g_assert_nonnull (strstr (set.errors[1]->message, "multiples of 8"));
  g_assert_false (outcome_get_tiled (set.outcomes[2])->bank->is_transparent);
}

/* With no colour in common, they could have no backdrop. */
static void
test_art_that_fits_alone (void)
{
  g_auto (Set) set = {
    .pictures = { picture_new_stripes ("0000fc 0078f8 3cbcfc fcfcfc", 16, 16),
                  picture_new_stripes ("a81000 f83800 f87858 000000", 16, 16),
                  picture_new_stripes ("007800 00b800 b8f818 7c7c7c", 16, 16) }
  };

  run (&set, "machine=nes", FALSE);

  for (gint i = 0; i < N_PICTURES; i++)
    {
      g_auto (Picture) result = dapple_outcome_to_rgba8 (set.outcomes[i], 0);

      picture_assert_equal (&result, &set.pictures[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sets/still-pixels", test_still_pixels);
  g_test_add_func ("/sets/bank", test_bank);
  g_test_add_func ("/sets/strangers", test_strangers);
  g_test_add_func ("/sets/art-that-fits-alone", test_art_that_fits_alone);

  return g_test_run ();
}
