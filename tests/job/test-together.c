/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* All settings, sizes and machines together: nothing crashes, a pass in tiles
 * gives what the whole job gives, and no setting is ignored in silence.
 */

#include "core/error.h"

#include "job-kit.h"

#define N_DRAWS 150

#define PICK(rand, array) (array)[g_rand_int (rand) % G_N_ELEMENTS (array)]

/* For each setting: a value off its default, and what it needs beside it. */
static const struct
{
  const gchar *name, *value, *company;
} changes[] = {
  { "palette", HOLLOW, "" },
  { "mapping", NULL, "" },
  { "pattern", "lines-vertical", "" },
  { "pattern", "floyd-steinberg", "" },
  { "bayer-size", "2x2", "" },
  { "bayer-size", "2x2", "spread=1" },
  { "custom-pattern", "0 1 2", "" },
  { "strength", "0", "" },
  { "threshold", "0.8", "" },
  { "bias", "0.4", "" },
  { "grain", "0", "" },
  { "pairs", "1", "" },
  { "tone", "red", "" },
  { "spacing", "bands", "" },
  { "order", "file", "" },
  { "reverse", "1", "" },
  { "keep-palette-colors", "0", "" },
  { "black-point", "0.4", "" },
  { "white-point", "0.6", "" },
  { "brightness", "0.3", "" },
  { "contrast", "0.5", "" },
  { "saturation", "1", "" },
  { "pixel-size", "2", "" },
  { "anchor", "content", "pixel-size=2" },
  { "offset-x", "1", "" },
  { "offset-y", "1", "" },
  { "cell-width", "13", "pixel-size=2" },
  { "cell-height", "13", "pixel-size=2" },
  { "source-palette", "010101 020202 6080a0 030303", "" },
  { "seed", "7", "pattern=white-noise" },
  { "seed", "7", "" },
  { "alpha", "dither", "" },
  { "alpha-threshold", "0.9", "" },
  { "skip-colors", "0f380f", "" },
  { "skip-colors", "123456", "" },
  { "sharpen", "1", "" },
  { "gamma", "2", "" },
  { "hue", "120", "" },
  { "outline", "inside", "" },
  { "outline-color", "light", "outline=inside" },
  { "outline-color", "light", "" },
  { "background", "808080", "" },
  { "ramps", "e8553c: 0f380f", "" },
  { "lines", "0", "saturation=-1;contrast=-0.6" },
  { "spread", "1", "" },
  { "ramp-shift", "-1", "" },
  { "cell-margin", "3", "cell-width=16;pixel-size=2" },
  { "cell-margin", "3", "" },
  { "cell-spacing", "3", "cell-width=16;pixel-size=2" },
  { "key-color", "6080a0", "" },
  { "width", "24", "" },
  { "height", "24", "" },
  { "fit", "stretch", "width=24;height=16" },
  { "fit", "stretch", "" },
  { "reducer", "average", "width=24" },
  { "reducer", "average", "" },
  { "max-tiles", "6", "" },
  { "sub-palettes",
    "000000 ffffff; 000000 ff0000; 000000 00ff00; 000000 0000ff", "" },
  { "spare", "0 0 24 24", "max-tiles=12" },
};

/* A sky, balls, a flat patch and a palette colour, with clear and soft parts
 * unless it is opaque.
 */
static Picture
new_scene (gboolean is_opaque)
{
  Picture scene = picture_new_sky (48, 48);

  for (gint i = 0; i < 48 * 48; i++)
    {
      gint x = i % 48, y = i / 48;

      if (y >= 40)
        picture_set (&scene, x, y,
                     x < 16 ? 0x6080a0 :
                     x < 32 ? 0x306230 :
                              0x0f380f);
      if (! is_opaque && (x < 4 || y < 2))
        *picture_alpha (&scene, x, y) = x == 3 && y >= 2 ? 160 : 0;
    }

  draw_ball (&scene, 6, 4, 26, RED);
  draw_ball (&scene, 24, 14, 22, GREEN);

  return scene;
}

static void
draw_request (Request *request, GRand *rand)
{
  static const gchar *const palettes[] = { BW, HOLLOW, GAME_BOY, PICO_8,
                                           ENDESGA_32 };
  const DappleArgument *tables[] = { dapple_settings_table, dapple_size_table,
                                     dapple_machine_table };

  request_init (request, PICK (rand, palettes));
  request->options.has_hard_alpha = g_rand_boolean (rand);

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const DappleArgument *row = tables[i]; row->name; row++)
      if (row->choices &&
          g_rand_int (rand) %
                  (row == tables[i] || g_str_equal (row->name, "mapping") ?
                       2 :
                       6) ==
              0)
        dapple_argument_set_number (
            row, request_find (request, row->name, &row),
            g_rand_int_range (rand, 0, (gint) row->maximum + 1));

  for (gint n = g_rand_int_range (rand, 0, 8); n > 0; n--)
    {
      gsize                 i = g_rand_int (rand) % G_N_ELEMENTS (changes);
      const DappleArgument *row;
      gpointer values = request_find (request, changes[i].name, &row);

      request_set (request, changes[i].company);
      if (changes[i].value)
        set_from_text (row, values, changes[i].value);
    }
}

/* As the filter, the effect and the preview do: any part, by itself. */
static void
assert_parts_agree (const DappleOutcome *outcome,
                    const Picture       *picture,
                    GRand               *rand)
{
  const DapplePlan       *plan = dapple_job_get_plan (outcome->job);
  g_auto (Picture)        whole = dapple_outcome_to_rgba8 (outcome, 0);
  g_autoptr (DappleSheet) sheet = dapple_sheet_new_for_view (plan, picture,
                                                             picture->rect);
  DappleRect              part = { g_rand_int_range (rand, 0, 30),
                                   g_rand_int_range (rand, 0, 30), 18, 18 };
  DappleRect              rect = dapple_sheet_grow_for_error (sheet, part);
  g_auto (Picture)        source =
      dapple_view_copy (picture, dapple_sheet_grow_for_blocks (sheet, rect));
  g_auto (Picture)       result = dapple_view_new (rect, DAPPLE_FORMAT_RGBA8);
  g_autoptr (DapplePass) pass = dapple_pass_new (sheet, rect.x, rect.width);

  dapple_pass_run (pass, &(DappleViews) { .source = source, .result = result });

  for (gint y = part.y; y < part.y + part.height; y++)
    for (gint x = part.x; x < part.x + part.width; x++)
      {
        g_assert_cmpint (*picture_alpha (&result, x, y), ==,
                         *picture_alpha (&whole, x, y));
        if (*picture_alpha (&whole, x, y) > 0)
          g_assert_cmphex (picture_get (&result, x, y), ==,
                           picture_get (&whole, x, y));
      }
}

static gboolean
look_alike (const DappleOutcome *a, const DappleOutcome *b)
{
  g_auto (Picture) first = dapple_outcome_to_rgba8 (a, 0);
  g_auto (Picture) second = dapple_outcome_to_rgba8 (b, 0);
  const guint8    *one = first.data, *other = second.data;

  if (first.rect.width != second.rect.width ||
      first.rect.height != second.rect.height)
    return FALSE;

  for (gsize i = 0; i < 4 * dapple_rect_get_area (first.rect); i += 4)
    if ((one[i + 3] || other[i + 3]) && memcmp (one + i, other + i, 4) != 0)
      return FALSE;

  return TRUE;
}

static DappleOutcome *
try_request (Request *request, const Picture *picture)
{
  g_autoptr (GError)    error = NULL;
  g_autoptr (DappleJob) job = request_make_job (request, &error);
  DappleOutcome        *outcome = NULL;

  if (job)
    outcome =
        dapple_job_run (job,
                        &(DappleLayerSet) { .width = picture->rect.width,
                                            .height = picture->rect.height,
                                            .layers = picture,
                                            .n_layers = 1 },
                        NULL, &error);

  /* A refusal has its reason. */
  g_assert_true (outcome ? ! error : error && error->domain == DAPPLE_ERROR);

  return outcome;
}

static void
test_any_draw (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (23);
  gint              n_run = 0, n_machines = 0;

  for (gint draw = 0; draw < N_DRAWS; draw++)
    {
      g_auto (Picture)          picture = new_scene (g_rand_boolean (rand));
      g_auto (Request)          request = { 0 };
      g_autoptr (DappleOutcome) outcome = NULL;
      g_autoptr (DappleOutcome) again = NULL;
      const DappleEntry        *entries;

      g_test_message ("Draw %d", draw);
      draw_request (&request, rand);
      if (! (outcome = try_request (&request, &picture)))
        continue;

      n_run++;
      n_machines += outcome->tiled != NULL;
      entries = outcome->entries[0].data;
      for (gsize i = 0; i < dapple_rect_get_area (outcome->entries[0].rect);
           i++)
        g_assert_cmpint (entries[i].index, <, outcome->palette.n_colors);

      /* What was decided gives the same pixels when it is run by itself. */
      again = job_run (outcome->job, &picture, NULL);
      g_assert_true (look_alike (outcome, again));

      if (! dapple_job_options_are_set (&request.options) &&
          ! request.options.has_hard_alpha)
        assert_parts_agree (outcome, &picture, rand);
    }

  g_assert_cmpint (n_run, >, N_DRAWS / 2);
  g_assert_cmpint (n_machines, >, N_DRAWS / 10);
}

/* The Spectrum takes a whole screen. */
static Picture
new_screen (void)
{
  g_auto (Picture) scene = new_scene (FALSE);

  return dapple_view_copy (&scene, (DappleRect) { 0, 0, 256, 192 });
}

static void
init_with (Request *request, const gchar *words, const gchar *more)
{
  request_init (request, strstr (words, "machine=none") ?
                             "306230 0f380f 9bbc0f ff004d" :
                             "306230 0f380f 9bbc0f 8bac0f");
  request_set (request, words);
  if (strstr (words, "zx-spectrum"))
    request_set (request, "background=0000d7");
  request_set (request, more);
}

static gboolean
is_warned_of (Request *request, const gchar *name)
{
  g_autoptr (DappleJob) job = request_make_job (request, NULL);
  g_autofree gchar     *warnings = job ? dapple_job_get_warnings (job) : NULL;
  g_autofree gchar     *quoted = g_strdup_printf ("^“%s”", name);

  return warnings &&
         g_regex_match_simple (quoted, warnings, G_REGEX_MULTILINE, 0);
}

/* Whether change number @i shows, is refused or is warned of, with these @locks
 * on the sub-palettes. The @usual outcome has them too.
 */
static gboolean
is_heeded (const gchar         *words,
           gsize                i,
           const gchar         *locks,
           const Picture       *picture,
           const DappleOutcome *usual)
{
  g_auto (Request)          request = { 0 };
  g_autoptr (DappleOutcome) before = NULL;
  g_autoptr (DappleOutcome) after = NULL;
  const DappleArgument     *row;
  gpointer                  values;

  init_with (&request, words, changes[i].company);
  g_set_str (&request.options.machine.sub_palettes, locks);
  if (*changes[i].company)
    before = try_request (&request, picture);

  values = request_find (&request, changes[i].name, &row);
  if (changes[i].value)
    set_from_text (row, values, changes[i].value);
  else
    request.settings.mapping =
        request.settings.mapping % DAPPLE_MAPPING_SPRITE + 1;

  if (is_warned_of (&request, changes[i].name))
    return TRUE;

  /* A refusal is no silence either, unless the locks may be its reason. */
  if (! (after = try_request (&request, picture)))
    return ! *locks;

  /* Locks show in the sub-palettes, which may still have room for every colour
   * of a drawing. */
  return ! look_alike (before ? before : usual, after) ||
         (g_str_equal (changes[i].name, "sub-palettes") &&
          ! dapple_palettes_agree (&usual->palette, &after->palette));
}

static void
test_each_setting (gconstpointer words)
{
  g_auto (Picture) picture = strstr (words, "zx-spectrum") ? new_screen () :
                                                             new_scene (FALSE);
  g_auto (Request) plain = { 0 };
  g_autoptr (DappleOutcome) usual = NULL;
  g_autoptr (DappleOutcome) locked = NULL;
  const gchar              *locks;

  init_with (&plain, words, "");
  usual = try_request (&plain, &picture);
  g_assert_nonnull (usual);

  /* Such a machine runs the same as for another mapping, and says so. */
  if (is_warned_of (&plain, "mapping"))
    return;

  /* Choosing sub-palettes takes nearly all the time, so a setting first gets
   * the chance to show with those that were chosen without it.
   */
  locks = dapple_job_get_options (usual->job)->machine.sub_palettes;
  g_set_str (&plain.options.machine.sub_palettes, locks);
  if (*locks)
    locked = try_request (&plain, &picture);

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    if (! (locked && ! g_str_equal (changes[i].name, "sub-palettes") &&
           is_heeded (words, i, locks, &picture, locked)) &&
        ! is_heeded (words, i, "", &picture, usual))
      {
        g_test_message ("%s is ignored in silence", changes[i].name);
        g_test_fail ();
      }
}

static void
test_no_setting_is_forgotten (void)
{
  for (const DappleArgument *row = dapple_settings_table; row->name; row++)
    {
      gsize i = 0;

      while (i < G_N_ELEMENTS (changes) &&
             ! g_str_equal (changes[i].name, row->name))
        i++;
      g_assert_cmpuint (i, <, G_N_ELEMENTS (changes));
    }
}

int
main (int argc, char **argv)
{
  const DappleChoice *machines =
      dapple_arguments_find (dapple_machine_table, "machine")->choices;
  const DappleChoice *mappings = dapple_setting_find ("mapping")->choices;

  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/together/any-draw", test_any_draw);
  g_test_add_func ("/together/every-setting-is-tried",
                   test_no_setting_is_forgotten);

  for (const DappleChoice *machine = machines; machine->name; machine++)
    for (const DappleChoice *mapping = mappings + DAPPLE_MAPPING_RAMP;
         mapping->name; mapping++)
      {
        g_autofree gchar *path = g_strdup_printf (
            "/together/each-setting/%s/%s", machine->name, mapping->name);

        g_test_add_data_func_full (path,
                                   g_strdup_printf ("machine=%s;mapping=%s",
                                                    machine->name,
                                                    mapping->name),
                                   test_each_setting, g_free);
      }

  return g_test_run ();
}
