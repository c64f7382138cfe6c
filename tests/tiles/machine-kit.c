/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "machine-kit.h"

const DappleTiled *
outcome_get_tiled (const DappleOutcome *outcome)
{
  return outcome->tiled->pdata[0];
}

gint
outcome_get_index (const DappleOutcome *outcome, gint x, gint y)
{
  return dapple_tiled_get_index (outcome_get_tiled (outcome), x, y);
}

void
outcome_assert_obeys (const DappleOutcome *outcome, const Rules *rules)
{
  gint width = outcome->prepared.width, height = outcome->prepared.height;
  g_autofree guint8 *indices = g_malloc ((gsize) width * height);
  guint32            entries[DAPPLE_MAX_COLORS] = { 0 };
  Screen             screen = { width, height, indices, entries,
                                outcome->palette.n_colors };

  for (gint i = 0; i < screen.n_entries; i++)
    entries[i] = dapple_color_pack (outcome->palette.colors[i]);
  for (gint i = 0; i < width * height; i++)
    indices[i] = (guint8) outcome_get_index (outcome, i % width, i / width);

  g_assert_cmpstr (screen_find_fault (&screen, rules), ==, NULL);
  g_assert_cmpint (screen_count_tiles (&screen, rules), ==,
                   outcome_get_tiled (outcome)->n_tiles);
}

DappleOutcome *
machine_run (const gchar   *name,
             const gchar   *palette,
             const gchar   *words,
             const Picture *picture)
{
  g_autofree gchar     *all = g_strdup_printf ("machine=%s;%s", name, words);
  g_autoptr (DappleJob) job = job_new (palette, all);
  DappleOutcome        *outcome = job_run (job, picture, NULL);

  outcome_assert_obeys (outcome, rules_find (name));

  return outcome;
}

void
picture_paint (Picture *picture, GRand *rand, gboolean with_holes)
{
  gint noise = 1 << g_rand_int_range (rand, 0, 8);
  gint slopes[6];

  for (gint i = 0; i < 6; i++)
    slopes[i] = g_rand_int_range (rand, 0, 5);

  for (gint y = 0; y < picture->rect.height; y++)
    for (gint x = 0; x < picture->rect.width; x++)
      {
        guint32 rgb = 0;

        for (gint i = 0; i < 3; i++)
          rgb = rgb << 8 | ((slopes[i] * x + slopes[i + 3] * y +
                             g_rand_int_range (rand, 0, noise)) &
                            255);

        picture_set (picture, x, y, rgb);
        *picture_alpha (picture, x,
                        y) = with_holes && (x + 2 * y) % 37 < 9 ? x % 100 : 255;
      }
}

Picture
picture_new_stripes (const gchar *colors, gint width, gint height)
{
  Picture       picture = picture_new_flat (0, width, height);
  DapplePalette list;

  g_assert_true (dapple_palette_parse_hex (&list, colors, NULL));
  for (gint i = 0; i < width * height; i++)
    picture_set (
        &picture, i % width, i / width,
        dapple_color_pack (list.colors[i % width / 2 % list.n_colors]));

  return picture;
}
