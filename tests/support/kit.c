/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "kit.h"

#define CUSTOM_PATTERN "0 7 3; 6 5 2; 4 1 1"

Picture
picture_new (gint width, gint height)
{
  return (Picture) { g_malloc0_n ((gsize) width * height, 4),
                     { 0, 0, width, height },
                     DAPPLE_FORMAT_RGBA8 };
}

Picture
picture_new_flat (guint32 rgb, gint width, gint height)
{
  Picture picture = picture_new (width, height);

  for (gint i = 0; i < width * height; i++)
    picture_set (&picture, i % width, i / width, rgb);

  return picture;
}

Picture
picture_new_random (GRand               *rand,
                    const DapplePalette *palette,
                    gint                 width,
                    gint                 height)
{
  Picture picture = picture_new (width, height);

  for (gint i = 0; i < width * height; i++)
    {
      guint32 bits = g_rand_int (rand);
      guint32 own =
          dapple_color_pack (palette->colors[bits % palette->n_colors]);
      guint32 kinds[] = { own, (bits & 255) * 0x010101, bits >> 8, bits >> 8 };
      guint8  alphas[] = { 0, (guint8) (bits >> 4), 255, 255 };

      picture_set (&picture, i % width, i / width,
                   kinds[g_rand_int (rand) % 4]);
      *picture_alpha (&picture, i % width,
                      i / width) = alphas[g_rand_int (rand) % 4];
    }

  return picture;
}

void
picture_clear (Picture *picture)
{
  g_clear_pointer (&picture->data, g_free);
}

guint32
picture_get (const Picture *picture, gint x, gint y)
{
  return dapple_color_pack (*(DappleColor *) dapple_view_at (picture, x, y));
}

guint8 *
picture_alpha (const Picture *picture, gint x, gint y)
{
  return (guint8 *) dapple_view_at (picture, x, y) + 3;
}

void
picture_set (Picture *picture, gint x, gint y, guint32 rgb)
{
  *(DappleColor *) dapple_view_at (picture, x, y) = dapple_color_unpack (rgb);
  *picture_alpha (picture, x, y) = 255;
}

gint
picture_count (const Picture *picture, guint32 rgb)
{
  gint count = 0;

  for (gint y = 0; y < picture->rect.height; y++)
    for (gint x = 0; x < picture->rect.width; x++)
      count += picture_get (picture, x, y) == rgb;

  return count;
}

void
picture_assert_equal (const Picture *picture, const Picture *other)
{
  g_assert_cmpmem (picture->data,
                   4 * picture->rect.width * picture->rect.height, other->data,
                   4 * other->rect.width * other->rect.height);
}

static DapplePlan *
finish_plan (const DappleSettings *settings, DappleResources *resources)
{
  g_autoptr (GError) error = NULL;
  DapplePlan        *plan;

  resources->custom_pattern = dapple_matrix_parse (CUSTOM_PATTERN, NULL);
  plan = dapple_plan_new (settings, resources, &error);
  g_assert_no_error (error);

  return plan;
}

void
set_from_text (const DappleArgument *row, gpointer values, const gchar *text)
{
  if (row->kind == DAPPLE_KIND_TEXT)
    dapple_argument_set_text (row, values, text);
  else
    dapple_argument_set_number (row, values,
                                row->choices ?
                                    dapple_choice_find (row->choices, text) :
                                    g_ascii_strtod (text, NULL));
}

DapplePlan *
plan_new (const gchar *palette, const gchar *options, ...)
{
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };
  g_autofree gchar        *text = NULL;
  g_auto (GStrv)           words = NULL;
  va_list                  arguments;

  va_start (arguments, options);
  text = g_strdup_vprintf (options, arguments);
  va_end (arguments);

  dapple_settings_init (&settings);
  g_assert_true (dapple_palette_parse_hex (&resources.palette, palette, NULL));

  words = g_strsplit_set (text, " =", -1);
  for (gchar **word = words; *word; word += 2)
    {
      const DappleArgument *setting = dapple_setting_find (word[0]);

      if (g_str_equal (setting->name, "source-palette"))
        g_assert_true (dapple_palette_parse_hex (&resources.source_palette,
                                                 word[1], NULL));
      else
        set_from_text (setting, &settings, word[1]);
    }

  return finish_plan (&settings, &resources);
}

static void
fill_palette (GRand *rand, DapplePalette *palette, gint n_colors)
{
  static const guint32 masks[] = { 0xffffff, 0xffffff, 0xffffff, 0x030303,
                                   0xff0000, 0xffff00, 0x808080, 0 };
  guint32              mask = masks[g_rand_int (rand) % G_N_ELEMENTS (masks)];
  guint32              base = g_rand_int (rand) >> 8;

  /* The masks give close colours, lines, planes and repeats. None gives greys.
   */
  for (palette->n_colors = 0; palette->n_colors < n_colors; palette->n_colors++)
    palette->colors[palette->n_colors] =
        dapple_color_unpack (mask ? base ^ (g_rand_int (rand) & mask) :
                                    (g_rand_int (rand) & 255) * 0x010101);
}

DapplePlan *
plan_new_random (GRand *rand)
{
  static const gint        sizes[] = { 1, 2,  3,  4,  4,  5,   8,
                                       9, 16, 17, 64, 65, 256, DAPPLE_MAX_COLORS };
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };

  dapple_settings_init (&settings);
  fill_palette (rand, &resources.palette,
                sizes[g_rand_int (rand) % G_N_ELEMENTS (sizes)]);
  if (g_rand_int (rand) % 8 == 0)
    fill_palette (rand, &resources.source_palette, resources.palette.n_colors);

  /* Most settings keep their defaults, so that the short cuts get their turn.
   */
  for (const DappleArgument *setting = dapple_settings_table; setting->name;
       setting++)
    if (setting->kind != DAPPLE_KIND_TEXT &&
        g_rand_int (rand) % (setting->flags & DAPPLE_ADJUSTS_TONE ||
                                     g_str_equal (setting->name, "sharpen") ?
                                 20 :
                                 5) ==
            0)
      {
        gdouble low = MAX (setting->minimum, -20);
        gdouble high = MIN (setting->maximum, 20);
        gdouble choices[] = { low, high, g_rand_double_range (rand, low, high),
                              low + (high - low) / 8 };

        dapple_argument_set_number (setting, &settings,
                                    choices[g_rand_int (rand) % 4]);
      }

  settings.pattern = g_rand_int_range (rand, 0, DAPPLE_N_PATTERNS);
  /* Noise tries every pair for each pixel, and long palettes have thousands. */
  settings.pairs &= resources.palette.n_colors <= 17;
  settings.black_point = MIN (settings.black_point, 0.45);
  settings.white_point = MAX (settings.white_point, 0.55);

  return finish_plan (&settings, &resources);
}

Picture
dither (const DapplePlan *plan, const Picture *source)
{
  Picture result = picture_new (source->rect.width, source->rect.height);

  dapple_dither_whole (
      plan, &(DappleViews) { .source = *source, .result = result }, NULL);

  return result;
}

gint
count_in_flat (const DapplePlan *plan, guint32 rgb, guint32 counted)
{
  g_auto (Picture) source = picture_new_flat (rgb, 64, 64);
  g_auto (Picture) result = dither (plan, &source);

  return picture_count (&result, counted);
}

const DappleChoice *
all_patterns (void)
{
  return dapple_setting_find ("pattern")->choices;
}

DappleVector
get_lab (guint32 rgb)
{
  return dapple_linear_to_lab (
      dapple_color_to_linear (dapple_color_unpack (rgb)), NULL);
}

DappleVector
get_mean_lab (const DapplePlan *plan, guint32 rgb)
{
  g_auto (Picture) source = picture_new_flat (rgb, 32, 32);
  g_auto (Picture) result = dither (plan, &source);
  DappleVector     sum = { 0 };

  for (gint i = 0; i < 32 * 32; i++)
    sum += dapple_color_to_linear (
        dapple_color_unpack (picture_get (&result, i % 32, i / 32)));

  return dapple_linear_to_lab (sum / (32 * 32), NULL);
}

DapplePlan *
kit_analyse (DapplePlan *plan, const DappleView *layer)
{
  g_autoptr (DappleSurvey) survey = dapple_survey_new_for_views (layer, NULL,
                                                                 1);

  return dapple_survey_analyse (survey, plan);
}
