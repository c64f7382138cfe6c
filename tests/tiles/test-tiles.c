/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Results obey their machine, and art that obeys it already is left alone. */

#include "core/error.h"
#include "machine-kit.h"

typedef struct
{
  DappleMachineOptions options;
  DappleSettings       settings;
  DappleResources      resources;
  Rules                rules;
  Picture              result;
  DappleTiled         *tiled;
  GError              *error;
} Run;

static void
run_clear (Run *run)
{
  dapple_arguments_clear (dapple_machine_table, &run->options);
  dapple_settings_clear (&run->settings);
  picture_clear (&run->result);
  g_clear_pointer (&run->tiled, dapple_tiled_unref);
  g_clear_error (&run->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static void
run_init (Run *run, const Rules *rules, gint max_tiles)
{
  dapple_arguments_init (dapple_machine_table, &run->options);
  dapple_settings_init (&run->settings);
  dapple_palette_parse_hex (&run->resources.palette, GREYS, NULL);

  run->rules = *rules;
  run->rules.tiles = max_tiles < 0 ? rules->tiles : max_tiles;
  run->options.machine = dapple_choice_find (dapple_machine_table->choices,
                                             rules->name);
  run->options.max_tiles = max_tiles;
  run->options.area_width = run->options.area_height = rules->area;
  run->options.n_palettes = MIN (rules->n_palettes, 16);
  run->options.n_slots = rules->size;
  run->options.shares_color = rules->shared;
  run->options.depth = rules->bits;
  run->options.flips = rules->flips;
}

/* Every result goes past the checker. */
static gboolean
convert (Run *run, const Picture *source)
{
  DappleJobOptions          options = { .machine = run->options };
  g_autoptr (DappleJob)     job = NULL;
  g_autoptr (DappleOutcome) outcome = NULL;

  picture_clear (&run->result);
  g_clear_pointer (&run->tiled, dapple_tiled_unref);
  g_clear_error (&run->error);

  job = dapple_job_new (&run->settings, &run->resources, &options, &run->error);
  if (job)
    outcome = dapple_job_run (job,
                              &(DappleLayerSet) { .width = source->rect.width,
                                                  .height = source->rect.height,
                                                  .layers = source,
                                                  .n_layers = 1 },
                              NULL, &run->error);
  if (! outcome)
    return FALSE;

  run->tiled = dapple_tiled_ref (outcome->tiled->pdata[0]);
  outcome_assert_obeys (outcome, &run->rules);
  run->result = dapple_outcome_to_rgba8 (outcome, 0);
  for (gsize i = 0; i < dapple_rect_get_area (run->result.rect); i++)
    if (((guint8 *) run->result.data)[4 * i + 3] == 0)
      memset ((guint8 *) run->result.data + 4 * i, 0, 4);

  return TRUE;
}

static void
assert_refused (Run           *run,
                const Picture *source,
                const gchar   *argument,
                const gchar   *words)
{
  g_assert_false (convert (run, source));
  g_assert_cmpstr (dapple_error_get_argument (run->error), ==, argument);
  g_assert_nonnull (strstr (run->error->message, words));
}

static Picture
new_blank (const Rules *rules, GRand *rand)
{
  if (g_str_equal (rules->name, "zx-spectrum"))
    return picture_new_flat (0, 256, 192);

  if (g_str_has_prefix (rules->name, "gb-studio"))
    return picture_new_flat (0, 160, 144);

  return picture_new_flat (0, 8 * g_rand_int_range (rand, 1, 12),
                           8 * g_rand_int_range (rand, 1, 12));
}

/* Choosing sub-palettes takes time for each colour, and 512 are still too many
 * to pass for art. One case of test_own_results() has thousands.
 */
static void
paint_coarsely (Picture *picture, GRand *rand, gboolean with_holes)
{
  guint8 *bytes = picture->data;

  picture_paint (picture, rand, with_holes);

  for (gsize i = 0; i < 4 * dapple_rect_get_area (picture->rect); i++)
    if (i % 4 < 3 && ! g_test_thorough ())
      bytes[i] = (bytes[i] & 0xe0) | 0x0b;
}

static Rules
pick_custom (GRand *rand)
{
  Rules rules = { .name = "custom" };

  rules.area = 8 * g_rand_int_range (rand, 1, 4);
  rules.n_palettes = g_rand_int_range (rand, 1, 7);
  rules.size = g_rand_int_range (rand, 2, 17);
  rules.shared = g_rand_boolean (rand);
  rules.bits = g_rand_int_range (rand, 0, 9);
  rules.flips = g_rand_boolean (rand);

  return rules;
}

static void
test_random (void)
{
  gint n_patterns = 1;

  while (all_patterns ()[n_patterns].name)
    n_patterns++;

  for (gint seed = 0; seed < (g_test_thorough () ? 1200 : 24); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Rules rules = seed % 12 < 8 ? all_rules[seed % 12] : pick_custom (rand);
      g_auto (Picture) source = new_blank (&rules, rand);
      g_auto (Picture) first = { 0 };
      g_auto (Run)     run = { 0 };
      gboolean has_holes = rules.n_palettes < 56 && g_rand_boolean (rand);

      g_test_message ("seed %d", seed);
      paint_coarsely (&source, rand, has_holes);
      run_init (&run, &rules, seed % 5 ? g_rand_int_range (rand, 1, 40) : -1);
      run.settings.pixel_size = seed % 7 ? 1 : 3;
      if (seed % n_patterns != DAPPLE_PATTERN_CUSTOM)
        run.settings.pattern = seed % n_patterns;

      g_assert_true (convert (&run, &source));
      g_assert_cmpint (run.tiled->is_transparent, ==, has_holes);

      first = run.result;
      run.result = (Picture) { 0 };
      g_assert_true (convert (&run, &source));
      picture_assert_equal (&run.result, &first);
    }
}

/* Each area draws on some colours of a sub-palette, whose colours recur. */
static void
draw_art (Picture *art, const Rules *rules, GRand *rand, gboolean with_holes)
{
  guint32 pool[128], palettes[8][16];
  gint    n_pool = rules->n_palettes * rules->size;

  for (gint i = 0; i < n_pool; i++)
    pool[i] = rules->n_palettes == 1 ? 0x555555u * i :
                                       rules_pick_color (rules, rand);

  for (gint i = 0; i < n_pool; i++)
    palettes[i / rules->size][i % rules->size] =
        pool[rules->shared && i % rules->size == 0 ? 0 :
             rules->n_palettes == 1                ? i :
                                      g_rand_int_range (rand, 0, n_pool)];

  for (gint top = 0; top < art->rect.height; top += rules->area)
    for (gint left = 0; left < art->rect.width; left += rules->area)
      {
        const guint32 *palette =
            palettes[g_rand_int_range (rand, 0, rules->n_palettes)];
        gint n_used = g_rand_int_range (rand, 1, rules->size + 1);
        gint used[16];

        for (gint i = 0; i < n_used; i++)
          used[i] = g_rand_int_range (rand, 0, rules->size);

        for (gint y = top; y < top + rules->area; y++)
          for (gint x = left; x < left + rules->area; x++)
            {
              gint     slot = used[g_rand_int_range (rand, 0, n_used)];
              gboolean is_clear = with_holes && slot == 0;

              picture_set (art, x, y, is_clear ? 0 : palette[slot]);
              *picture_alpha (art, x, y) = is_clear ? 0 : 255;
            }
      }
}

static void
test_art (void)
{
  for (gint seed = 0; seed < (g_test_thorough () ? 1400 : 56); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      const Rules      *rules = &all_rules[seed % 7];
      g_auto (Picture)  art = picture_new (160, 144);
      g_auto (Run)      run = { 0 };

      g_test_message ("seed %d", seed);
      draw_art (&art, rules, rand, seed % 2);
      run_init (&run, rules, 0);
      g_assert_true (convert (&run, &art));
      picture_assert_equal (&run.result, &art);
    }
}

static void
test_own_results (void)
{
  for (const Rules *rules = all_rules; rules->name; rules++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (rules - all_rules);
      g_auto (Picture)  source = new_blank (rules, rand);
      g_auto (Picture)  first = { 0 };
      g_auto (Run)      run = { 0 };

      if (g_str_equal (rules->name, "zx-spectrum"))
        picture_paint (&source, rand, FALSE);
      else
        paint_coarsely (&source, rand, FALSE);

      run_init (&run, rules, -1);
      g_assert_true (convert (&run, &source));

      first = run.result;
      run.result = (Picture) { 0 };
      g_assert_true (convert (&run, &first));
      picture_assert_equal (&run.result, &first);
    }
}

/* One tile in two sub-palettes whose slots run opposite ways, and mirrored. */
static void
test_shared_tile (void)
{
  static const guint32 palettes[2][4] = {
    { 0xf80000, 0xc00000, 0x800000, 0x400000 },
    { 0x000040, 0x000080, 0x0000f8, 0x0000c0 }
  };
  g_auto (Picture) art = picture_new_flat (0, 16, 8);
  g_auto (Run)     run = { 0 };

  for (gint i = 0; i < 64; i++)
    {
      picture_set (&art, i % 8, i / 8, palettes[0][i * i / 7 % 4]);
      picture_set (&art, 15 - i % 8, i / 8, palettes[1][i * i / 7 % 4]);
    }

  run_init (&run, rules_find ("gameboy-color"), 1);
  g_assert_true (convert (&run, &art));
  picture_assert_equal (&run.result, &art);
}

static void
test_shades (void)
{
  g_auto (Picture) white = picture_new_flat (0xffffff, 160, 144);
  g_auto (Run)     run = { 0 };

  run_init (&run, rules_find ("gameboy"), -1);
  dapple_palette_parse_hex (&run.resources.palette, GAME_BOY, NULL);
  g_assert_true (convert (&run, &white));
  g_assert_cmpint (dapple_tiled_get_index (run.tiled, 0, 0), ==, 0);
  g_assert_cmphex (picture_get (&run.result, 0, 0), ==, 0x9bbc0f);

  /* GB Studio would take that green for the second shade. */
  run.options.machine = DAPPLE_MACHINE_GB_STUDIO;
  g_assert_true (convert (&run, &white));
  g_assert_cmphex (picture_get (&run.result, 0, 0), ==, 0xe0f8cf);

  dapple_palette_parse_hex (&run.resources.palette, BW, NULL);
  run.settings.reverse = TRUE;
  g_assert_true (convert (&run, &white));
  g_assert_cmpint (dapple_tiled_get_index (run.tiled, 0, 0), ==, 3);
  g_assert_cmphex (picture_get (&run.result, 0, 0), ==, 0);
}

static void
test_spared (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_auto (Picture)  source = picture_new (96, 96);
  g_auto (Run)      free = { 0 };
  g_auto (Run)      run = { 0 };
  gint              n_changed = 0;
  g_autofree gchar *text = NULL;

  paint_coarsely (&source, rand, FALSE);
  run_init (&free, rules_find ("gameboy-color"), 0);
  run_init (&run, rules_find ("gameboy-color"), 24);
  g_set_str (&run.options.spare, "9 9 16 8;\r\n 88,88, 500,500\n");
  g_assert_true (convert (&free, &source));
  g_assert_true (convert (&run, &source));
  g_assert_cmpint (run.tiled->n_tiles_wanted, ==, free.tiled->n_tiles);

  for (gint place = 0; place < 144; place++)
    {
      gboolean differs = memcmp (&run.tiled->tiles[place],
                                 &free.tiled->tiles[place],
                                 sizeof (DappleTile)) != 0;
      gint     x = place % 12, y = place / 12;

      g_assert_cmpint (run.tiled->changed[place], ==, differs);
      g_assert_false (differs &&
                      (place == 143 || (x >= 1 && x <= 3 && y >= 1 && y <= 2)));
      n_changed += differs;
    }

  g_assert_cmpint (n_changed, >, 50);

  text = dapple_spare_to_text (run.tiled->spared, 12, 12);
  g_assert_cmpstr (text, ==, "8 8 24 16; 88 88 8 8");

  g_set_str (&run.options.spare, "0 0 96 96");
  assert_refused (&run, &source, "spare", "Spare less");
}

static void
test_locks (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_auto (Picture)  source = picture_new (64, 64);
  g_auto (Run)      run = { 0 };
  DapplePalette     palette;
  g_autofree gchar *hex = NULL;

  picture_paint (&source, rand, FALSE);
  run_init (&run, rules_find ("nes"), -1);
  g_set_str (&run.options.sub_palettes,
             "; 0000bc fcfcfc 000001 f83800;; #0000BC,00b800");
  g_assert_true (convert (&run, &source));

  dapple_tiled_get_palette (run.tiled, &palette);
  hex = dapple_palette_to_hex (&palette);
  g_assert_true (g_pattern_match_simple (
      "0000bc ?????? ?????? ?????? 0000bc fcfcfc 000000 f83800 "
      "0000bc ?????? ?????? ?????? 0000bc 00b800 ?????? ??????",
      hex));
}

static void
test_refusals (void)
{
  g_auto (Picture) odd = picture_new_flat (0, 100, 64);
  g_auto (Picture) screen = picture_new_flat (0, 256, 192);
  g_auto (Run)     run = { 0 };

  run_init (&run, rules_find ("nes"), -1);
  assert_refused (&run, &odd, "machine", "96 and 64");

  g_set_str (&run.options.spare, "1 2 3");
  assert_refused (&run, &screen, "spare", "1 2 3");
  g_set_str (&run.options.spare, "");
  g_set_str (&run.options.sub_palettes, "000000; fcfcfc");
  assert_refused (&run, &screen, "sub-palettes", "each with 000000");
  g_set_str (&run.options.sub_palettes, ";;;;000000");
  assert_refused (&run, &screen, "sub-palettes", "4 of 4");

  run.options.machine = DAPPLE_MACHINE_GB_STUDIO;
  assert_refused (&run, &odd, "machine", "160 and 144");
  dapple_palette_parse_hex (&run.resources.palette, PICO_8, NULL);
  assert_refused (&run, &screen, "palette", "16 colours");

  run.options.machine = DAPPLE_MACHINE_ZX_SPECTRUM;
  assert_refused (&run, &odd, "machine", "256 × 192");
  run.options.purpose = DAPPLE_PURPOSE_SPRITE;
  assert_refused (&run, &screen, "purpose", "no sprites");

  run.options.machine = DAPPLE_MACHINE_CUSTOM;
  run.options.area_height = 12;
  assert_refused (&run, &screen, "custom-area-height", "multiples of 8");
}

static void
test_checker (void)
{
  guint8  indices[16 * 8] = { 0 };
  guint32 entries[4] = { 0, 0xffffff, 0, 0xff0000 };
  Rules   rules = { "custom", 8, 2, 2, TRUE, 3, 1, TRUE };
  Screen  screen = { 16, 8, indices, entries, 4 };

  indices[0] = indices[15] = 1;
  g_assert_null (screen_find_fault (&screen, &rules));
  rules.flips = FALSE;
  g_assert_cmpstr (screen_find_fault (&screen, &rules), ==,
                   "the number of tiles");
  indices[1] = 2;
  g_assert_cmpstr (screen_find_fault (&screen, &rules), ==,
                   "an area's sub-palette");
  entries[2] = 0xff0000;
  g_assert_cmpstr (screen_find_fault (&screen, &rules), ==,
                   "the shared colour");
  entries[1] = 0x100000;
  g_assert_cmpstr (screen_find_fault (&screen, &rules), ==, "a colour");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tiles/checker", test_checker);
  g_test_add_func ("/tiles/refusals", test_refusals);
  g_test_add_func ("/tiles/shades", test_shades);
  g_test_add_func ("/tiles/locks", test_locks);
  g_test_add_func ("/tiles/spared", test_spared);
  g_test_add_func ("/tiles/shared-tile", test_shared_tile);
  g_test_add_func ("/tiles/random", test_random);
  g_test_add_func ("/tiles/own-results", test_own_results);
  g_test_add_func ("/tiles/art", test_art);

  return g_test_run ();
}
