/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a picture is taken for: finished art, a painted sprite or a screen. */

#include "core/tiles/machine.h"

#include "machine-kit.h"

#define GB_STUDIO_LOOK "skip-colors=65ff00;background=65ff00;alpha=threshold"

/* Each stripe is solid, and has one of the @indices or of the @colors. */
static void
assert_stripes (const DappleOutcome *outcome,
                const gchar         *indices,
                const gchar         *colors)
{
  g_auto (Picture) result = dapple_outcome_to_rgba8 (outcome, 0);
  g_auto (Picture) wanted = picture_new_stripes (
      colors ? colors : "000000", result.rect.width, result.rect.height);

  for (gint y = 0; indices && y < result.rect.height; y++)
    for (gint x = 0; x < result.rect.width; x++)
      g_assert_cmpint (outcome_get_index (outcome, x, y), ==,
                       indices[x / 2 % strlen (indices)] - '0');

  if (colors)
    picture_assert_equal (&result, &wanted);
}

static void
test_spellings (void)
{
  static const struct
  {
    const gchar *machine, *art, *indices, *colors;
  } cases[] = {
    { "gb-studio", "e0f8cf 86c06c 306850 071821", "0123", NULL },
    { "gb-studio", "071821 86c06c 306850", "312", NULL },
    { "gb-studio", "071821", "3", NULL },
    { "gb-studio", "383838 c8c8c8", "31", NULL },
    { "gb-studio", "65ff00 86c06c e0f8cf", "021", NULL },
    { "gameboy", "f0f0f0 d0d0d0 909090 101010", "0123", NULL },
    { "gameboy", "9bbc0f 8bac0f 0f380f", "013", NULL },
    { "snes", "346856 44a810", NULL, "316b52 42ad10" },
    { "gameboy-color", "346856 000000", NULL, "316b52 000000" },
    { "mega-drive", "62658b cb815e 6d6d6d", NULL, "747490 ce9057 6d6d6d" },
    { "nes", "000000 b53120 ea9e22 6b6d00", NULL,
      "000000 f83800 fca044 ac7c00" },
    { "nes", "5c94fc c84c0c fcbcb0", NULL, "6888fc e45c10 f0d0b0" },
    { "zx-spectrum", "0000c0 c0c000", NULL, "0000d7 d7d700" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Picture) art = picture_new_stripes (cases[i].art, 256, 192);
      g_autoptr (DappleOutcome) outcome = NULL;

      g_test_message ("%s: %s", cases[i].machine, cases[i].art);
      outcome = machine_run (cases[i].machine, HOLLOW, "", &art);
      assert_stripes (outcome, cases[i].indices, cases[i].colors);
    }
}

/* One colour, and steps too small to be drawn, still get their dots. */
static void
test_tones (void)
{
  const gchar *sources[] = { "828282", "767676 7c7c7c 828282 888888" };

  for (gint i = 0; i < 4; i++)
    {
      g_auto (Picture) tone = picture_new_stripes (sources[i % 2], 8, 8);
      g_autoptr (DappleOutcome) outcome =
          machine_run (i < 2 ? "gameboy" : "mega-drive", GREYS, "", &tone);
      gint n_changes = 0;

      for (gint at = 8; at < 64; at++)
        n_changes += outcome_get_index (outcome, at % 8, at / 8) !=
                     outcome_get_index (outcome, at % 8, at / 8 - 1);

      g_assert_cmpint (n_changes, >, 8);
    }
}

/* Hues 0 and $D are grey, and a row's hues are about as vivid as each other. */
static void
test_nes_colors (void)
{
  DapplePalette palette;

  dapple_nes_get_palette (0, &palette);

  for (gint i = 0; i < palette.n_colors; i++)
    {
      DappleColor  color = palette.colors[i];
      gint         code = dapple_nes_get_code (color);
      DappleVector lab = get_lab (dapple_color_pack (color));

      g_assert_cmpint (dapple_color_is_grey (color), ==,
                       code % 16 == 0 || code % 16 >= 0xd);
      if (code >= 0x30)
        g_assert_cmpint (MIN (MIN (color.r, color.g), color.b), >=, 0x78);
      if (code >= 0x30)
        g_assert_cmpfloat (lab[0], >, 75);
    }
}

/* Slot 15 repeats slot 0, which the machine would show as clear. */
static void
test_indices (void)
{
  g_autoptr (DappleJob)     job = job_new (GREYS, "machine=mega-drive");
  g_auto (Picture)          art = picture_new_flat (0, 16, 8);
  g_autoptr (DappleOutcome) outcome = NULL;
  DapplePalette             colormap = { .n_colors = 32 };
  guint8                    indices[16 * 8];

  for (gint i = 0; i < 32; i++)
    colormap.colors[i] = dapple_color_unpack (
        i % 16 % 15 ? dapple_scramble (i) & 0xe0e0e0 : 0x2000e0);

  for (gint i = 0; i < 16 * 8; i++)
    {
      indices[i] = (guint8) (i * 7 / 3 % 16 + (i % 16 < 8 ? 16 : 0));
      picture_set (&art, i % 16, i / 16,
                   dapple_color_pack (colormap.colors[indices[i]]));
    }

  outcome = dapple_job_run (job,
                            &(DappleLayerSet) { .width = 16,
                                                .height = 8,
                                                .layers = &art,
                                                .n_layers = 1,
                                                .colormap = &colormap,
                                                .indices = indices },
                            NULL, NULL);
  for (gint i = 0; i < 16 * 8; i++)
    g_assert_cmpint (outcome_get_index (outcome, i % 16, i / 16), ==,
                     indices[i]);
}

/* Tiles that each have their own colours, and all differ if @is_varied. */
static Picture
new_patches (const gchar *machine,
             gint         n_palettes,
             gint         width,
             gint         height,
             gboolean     is_varied)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  Picture           art = picture_new_flat (0, width, height);
  guint32           colors[32];

  for (gint i = 0; i < 4 * n_palettes; i++)
    colors[i] = rules_pick_color (rules_find (machine), rand);

  for (gint i = 0; i < width * height; i++)
    picture_set (&art, i % width, i / width,
                 colors[i % width / 8 % n_palettes * 4 +
                        (is_varied ? g_rand_int (rand) : (guint) i) % 4]);

  return art;
}

static void
assert_unchanged (const gchar *words, const Picture *art, const gchar *warning)
{
  g_autoptr (DappleJob)     job = job_new (GREYS, words);
  g_autoptr (DappleOutcome) outcome = job_run (job, art, NULL);
  g_auto (Picture)          result = dapple_outcome_to_rgba8 (outcome, 0);

  picture_assert_equal (&result, art);
  g_assert_nonnull (strstr (outcome->prepared.warnings->str, warning));
}

static void
test_reserves (void)
{
  g_auto (Picture) eight = new_patches ("gb-studio-color", 8, 160, 144, FALSE);
  g_auto (Picture) full = new_patches ("mega-drive", 3, 320, 224, TRUE);
  g_auto (Picture) sprite = new_patches ("nes", 2, 16, 16, FALSE);

  assert_unchanged ("machine=gb-studio-color", &eight, "eighth");
  assert_unchanged ("machine=mega-drive", &full, "1004");

  for (gint i = 0; i < 16 * 16; i += 4)
    memset (dapple_view_at (&sprite, i % 16, i / 16), 0, 4);
  assert_unchanged ("machine=nes", &sprite, "");
}

static void
test_trim (void)
{
  const gchar *colors = "310000 3a083a 426352 e6d6ce";

  for (gint width = 56; width <= 64; width += 8)
    {
      g_auto (Picture)  art = picture_new_stripes (colors, 60, 16);
      g_autofree gchar *words = g_strdup_printf ("width=%d;height=16;fit=crop",
                                                 width);
      g_autoptr (DappleOutcome) outcome = machine_run ("gameboy-color", GREYS,
                                                       words, &art);
      g_auto (Picture)          result = dapple_outcome_to_rgba8 (outcome, 0);

      g_assert_cmpint (result.rect.width, ==, width);
      for (gint x = 0; x < width; x++)
        g_assert_cmphex (picture_get (&result, x, 5), ==,
                         x < 60 ? picture_get (&art, x, 5) : 0x310000);
    }
}

static void
test_screens (void)
{
  g_auto (Picture) sky = picture_new_sky (600, 400);
  g_auto (Picture) art = picture_new_stripes ("e0f8cf 86c06c 306850 071821",
                                              160, 144);
  g_auto (Picture) huge = picture_new_flat (0, 1024, 1024);
  g_autoptr (DappleOutcome) boxed = machine_run ("gb-studio", GREYS,
                                                 "width=160;height=144", &sky);
  g_autoptr (DappleOutcome) holed = NULL;
  g_autoptr (DappleOutcome) asked = NULL;
  g_autoptr (DappleJob)     job = job_new (GREYS, "machine=gb-studio");
  g_autoptr (GError)        error = NULL;

  g_assert_false (outcome_get_tiled (boxed)->is_transparent);
  for (gint x = 0; x < 160; x++)
    g_assert_cmpint (outcome_get_index (boxed, x, x % 8), ==, 3);

  *picture_alpha (&art, 12, 9) = 0;
  holed = machine_run ("gb-studio", GREYS, "", &art);
  assert_stripes (holed, "0123", NULL);

  asked = machine_run ("gb-studio", GREYS, "purpose=sprite", &art);
  g_assert_cmpint (outcome_get_index (asked, 12, 9), ==, 0);
  g_assert_cmpint (outcome_get_index (asked, 0, 0), ==, 1);

  g_assert_null (dapple_job_run (
      job,
      &(DappleLayerSet) {
          .width = 1024, .height = 1024, .layers = &huge, .n_layers = 1 },
      NULL, &error));
  g_assert_nonnull (strstr (error->message, "at most 1016 high"));
}

static void
test_gb_studio_sprites (void)
{
  const gchar              *colors = "65ff00 e0f8cf 86c06c 071821";
  g_auto (Picture)          keyed = picture_new_stripes (colors, 16, 16);
  g_auto (Picture)          balls = picture_new_balls ();
  g_autoptr (DappleOutcome) kept = machine_run ("gb-studio", colors,
                                                GB_STUDIO_LOOK, &keyed);
  g_autoptr (DappleOutcome) drawn = machine_run ("gb-studio", colors,
                                                 GB_STUDIO_LOOK, &balls);
  g_autoptr (DappleOutcome) blue =
      machine_run ("gb-studio", "0000ff 55aaaa ffffff", "", &balls);
  g_auto (Picture) result = dapple_outcome_to_rgba8 (drawn, 0);

  assert_stripes (kept, "0123", colors);
  g_assert_cmphex (picture_get (&result, 0, 0), ==, 0x65ff00);
  g_assert_cmpint (*picture_alpha (&result, 0, 0), ==, 255);

  /* It would take that blue for a key. */
  g_assert_cmphex (dapple_color_pack (blue->palette.colors[3]), ==, 0x071821);
}

/* It is padded and outlined, and what was decided gives it again. */
static void
test_drawn_sprites (void)
{
  g_auto (Picture) balls = picture_new_balls ();
  g_auto (Picture) odd = dapple_view_copy (&balls,
                                           (DappleRect) { 0, 0, 83, 43 });

  for (const Rules *rules = all_rules; rules->tiles > 0; rules++)
    {
      g_autoptr (DappleOutcome) outcome = machine_run (
          rules->name, GREYS, "outline=inside;outline-color=000000", &odd);
      const DappleJob      *job = outcome->job;
      g_autoptr (DappleJob) stored = dapple_job_new (
          dapple_job_get_settings (job), dapple_job_get_resources (job),
          dapple_job_get_options (job), NULL);
      g_autoptr (DappleOutcome) again = job_run (stored, &odd, NULL);
      g_auto (Picture)          first = dapple_outcome_to_rgba8 (outcome, 0);
      g_auto (Picture)          second = dapple_outcome_to_rgba8 (again, 0);

      g_test_message ("%s", rules->name);
      g_assert_cmpint (dapple_job_get_settings (job)->mapping, ==,
                       DAPPLE_MAPPING_SPRITE);
      g_assert_cmpint (first.rect.width, ==, 88);
      picture_assert_equal (&second, &first);

      for (gint y = 0; y < first.rect.height; y++)
        for (gint x = 1; x < first.rect.width; x++)
          {
            if (*picture_alpha (&first, x, y) >
                *picture_alpha (&first, x - 1, y))
              g_assert_cmphex (picture_get (&first, x, y), ==, 0);
            if (rules->size == 16)
              g_assert_cmpint (outcome_get_index (outcome, x, y), <, 16);
          }
    }
}

static void
test_ramps_and_guides (void)
{
  g_auto (Picture)          balls = picture_new_balls ();
  g_auto (Picture)          guide = picture_new_flat (0x0000ff, 80, 40);
  g_autoptr (DappleOutcome) typed =
      machine_run ("snes", GREYS, "ramps=e8553c: 000084 0000ff", &balls);
  g_autoptr (DappleOutcome) grey = machine_run ("gameboy", GREYS,
                                                "ramps=e8553c: 555555", &balls);
  g_autoptr (DappleJob)     job = job_new (GREYS, "machine=gameboy-color");
  g_autoptr (DappleOutcome) guided = job_run (job, &balls, &guide);
  g_auto (Picture)          blue = dapple_outcome_to_rgba8 (typed, 0);
  g_auto (Picture)          dark = dapple_outcome_to_rgba8 (grey, 0);

  g_assert_cmpint (picture_count (&blue, 0x000084) +
                       picture_count (&blue, 0x0000ff),
                   >, 300);
  g_assert_cmpint (picture_count (&dark, 0x555555), >, 300);
  g_assert_nonnull (
      strstr (dapple_job_get_settings (guided->job)->ramps, "guide=0000ff"));
}

static void
test_shadow (void)
{
  g_auto (Picture)          shadow = picture_new_flat (0, 32, 32);
  g_autoptr (DappleOutcome) outcome = NULL;
  gint                      n_dots = 0;

  for (gint i = 0; i < 32 * 32; i++)
    *picture_alpha (&shadow, i % 32, i / 32) = i < 32 * 8 ? 0 : 110;

  outcome = machine_run ("gameboy-color", GREYS, "", &shadow);
  for (gint i = 0; i < 32 * 32; i++)
    n_dots += outcome_get_index (outcome, i % 32, i / 32) % 4 > 0;

  g_assert_cmpfloat_with_epsilon (n_dots / (32 * 24.0), 110 / 255.0, 0.03);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/art/spellings", test_spellings);
  g_test_add_func ("/art/tones", test_tones);
  g_test_add_func ("/art/nes-colors", test_nes_colors);
  g_test_add_func ("/art/indices", test_indices);
  g_test_add_func ("/art/reserves", test_reserves);
  g_test_add_func ("/art/trim", test_trim);
  g_test_add_func ("/art/screens", test_screens);
  g_test_add_func ("/art/gb-studio-sprites", test_gb_studio_sprites);
  g_test_add_func ("/art/drawn-sprites", test_drawn_sprites);
  g_test_add_func ("/art/ramps-and-guides", test_ramps_and_guides);
  g_test_add_func ("/art/shadow", test_shadow);

  return g_test_run ();
}
