/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "shader/plan-values.h"

#include <math.h>

#include "core/ramp/rule.h"

/* Stands for the size of a cell where a sheet has none. */
#define ENDLESS (1 << 24)

/* With a point, which Godot asks for, and with every digit of a float. */
static void
append_float (GString *text, gdouble number)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (digits, sizeof digits, "%.9g", number);
  g_string_append_printf (text, strpbrk (digits, ".e") ? "%s" : "%s.0", digits);
}

static void
append_vector (GString *text, DappleVector vector)
{
  for (gint i = 0; i < 3; i++)
    append_float (g_string_append (text, i ? ", " : "vec3("), vector[i]);

  g_string_append_c (text, ')');
}

/* Starts item @number of a list. */
static GString *
begin_item (GString *list, gint number, gint per_line)
{
  return g_string_append (list, number == 0       ? "  " :
                                number % per_line ? ", " :
                                                    ",\n  ");
}

static void
take (DappleValues *values, const gchar *name, GString *text)
{
  g_hash_table_insert (values, (gpointer) name, g_string_free (text, FALSE));
}

static void
set_float (DappleValues *values, const gchar *name, gdouble number)
{
  GString *text = g_string_new (NULL);

  append_float (text, number);
  take (values, name, text);
}

static void
set_vector (DappleValues *values, const gchar *name, DappleVector vector)
{
  GString *text = g_string_new (NULL);

  append_vector (text, vector);
  take (values, name, text);
}

static void
set_pair (DappleValues *values, const gchar *name, gint x, gint y)
{
  dapple_values_set (values, name, "ivec2(%d, %d)", x, y);
}

/* Unless the @number is negative. */
static void
set_number (DappleValues *values, const gchar *name, gint number)
{
  if (number >= 0)
    dapple_values_set (values, name, "%d", number);
}

static void
add_levels (DappleValues *values)
{
  GString *list = g_string_new (NULL);

  for (gint i = 0; i < (gint) G_N_ELEMENTS (dapple_srgb_levels); i++)
    append_float (begin_item (list, i, 12), dapple_srgb_levels[i]);

  take (values, "LEVELS", list);
}

static void
add_places (DappleValues *values, const DappleSettings *settings)
{
  gint across = settings->cell_width ? settings->cell_width : ENDLESS;
  gint down = settings->cell_height ? settings->cell_height : ENDLESS;

  set_pair (values, "OFFSET", settings->offset_x, settings->offset_y);

  if (settings->cell_width || settings->cell_height)
    {
      set_pair (values, "CELL", across, down);
      set_pair (values, "PITCH", across + settings->cell_spacing,
                down + settings->cell_spacing);
      set_pair (values, "MARGIN",
                settings->cell_width ? settings->cell_margin : 0,
                settings->cell_height ? settings->cell_margin : 0);
    }

  if (settings->pixel_size > 1)
    {
      set_number (values, "CHUNKY", settings->pixel_size);
      add_levels (values);
    }
}

static void
add_pattern (DappleValues         *values,
             const DapplePattern  *pattern,
             const DappleSettings *settings)
{
  if (pattern->matrix)
    set_pair (values, "TILE", pattern->matrix->width, pattern->matrix->height);
  else
    dapple_values_set (values, "NOISE_KEY", "%u", pattern->noise_key);

  if (settings->alpha == DAPPLE_ALPHA_DITHER)
    dapple_values_set (values, "ALPHA_CUT", "threshold");
  else if (settings->alpha == DAPPLE_ALPHA_THRESHOLD)
    set_number (values, "ALPHA_CUT",
                (gint) lrint (settings->alpha_threshold * DAPPLE_FULL));
}

static void
add_adjustment (DappleValues           *values,
                const DappleAdjustment *adjustment,
                const DappleSettings   *settings)
{
  dapple_values_set (values, "ADJUSTED",
                     adjustment->active ? "dapple_adjust(pixel.rgb)" :
                                          "pixel.rgb");
  if (! adjustment->active)
    return;

  set_number (values, "ADJUSTS", TRUE);
  set_float (values, "BLACK", adjustment->black);
  set_float (values, "LEVEL_GAIN", adjustment->level_gain);
  set_float (values, "SATURATION", adjustment->saturation);
  set_float (values, "CONTRAST", adjustment->contrast);
  set_float (values, "GAIN", adjustment->gain);
  set_float (values, "LIFT", adjustment->lift);

  if (adjustment->has_curve)
    set_float (values, "EXPONENT", 1 / settings->gamma);
  if (adjustment->turn > 0)
    set_float (values, "TURN", adjustment->turn);
}

static void
add_tone (DappleValues *values, const DappleRule *rule)
{
  if (! rule->on_line && rule->tone != DAPPLE_TONE_LINEAR)
    {
      dapple_values_set (values, "TONE",
                         rule->tone == DAPPLE_TONE_RED ? "1000 * color.r" :
                                                         "dapple_luma(color)");
      return;
    }

  add_levels (values);
  set_vector (values, "START", rule->line.start);
  set_vector (values, "GAUGE",
              rule->on_line ? rule->line.gauge : DAPPLE_LUMINANCE);

  if (rule->line.is_bounded)
    {
      set_float (values, "BLACK_BOUND", rule->line.black_bound);
      set_float (values, "WHITE_BOUND", rule->line.white_bound);
    }
}

static void
add_ramps (DappleValues *values, const DappleShaderTables *tables)
{
  GString *list = g_string_new (NULL);
  gint     count = 0;

  for (gint i = 0; i < 2 && tables->ramps[i].pieces; i++)
    {
      const GArray *pieces = tables->ramps[i].pieces;

      set_number (values, i ? "FADE_STEPS" : "STEPS", tables->ramps[i].entries);
      dapple_values_set (values, i ? "FADE_RULE" : "RULE",
                         "ivec2(%d, %u), uvec2(%uu, %uu)", count,
                         count + pieces->len - 1, tables->ramps[i].push,
                         tables->ramps[i].strength);

      for (guint j = 0; j < pieces->len; j++)
        {
          DappleShaderPiece piece = g_array_index (pieces, DappleShaderPiece,
                                                   j);

          g_string_append_printf (begin_item (list, count++, 2),
                                  "uvec4(%uu, %uu, %uu, %uu)", piece.first,
                                  piece.position, piece.slope, piece.shift);
        }
    }

  set_number (values, "N_PIECES", count);
  take (values, "PIECES", list);
}

static void
add_nearest (DappleValues         *values,
             const DapplePalette  *palette,
             const DappleSettings *settings)
{
  GString *list = g_string_new (NULL);
  gfloat   cut = (gfloat) dapple_mapper_get_cut (settings);

  for (gint i = 0; i < palette->n_colors; i++)
    append_vector (begin_item (list, i, 2),
                   dapple_linear_to_lab (
                       dapple_color_to_linear (palette->colors[i]), NULL));

  take (values, "LABS", list);
  add_levels (values);

  if (cut != 0.5f)
    {
      set_float (values, "LIGHTENING", 0.5f - cut);
      set_float (values, "FARTHEST", MIN (cut, 1 - cut));
    }
}

/* core/fade.c has the reasons. */
static void
add_fade (DappleValues         *values,
          const DapplePalette  *palette,
          const DappleSettings *settings,
          gboolean              swaps)
{
  DappleColor ends[2];

  dapple_palette_find_ends (palette, &ends[0], &ends[1]);
  for (gint i = 0; i < 2; i++)
    {
      set_number (values, i ? "LIGHTEST" : "DARKEST",
                  dapple_palette_find (palette, ends[i]));
      dapple_values_set (values, i ? "LIGHT" : "DARK",
                         "ivec3(%d, %d, %d) * 257", ends[i].r, ends[i].g,
                         ends[i].b);
    }

  if (settings->mapping == DAPPLE_MAPPING_RAMP)
    set_number (values, "RAMP", TRUE);
  if (settings->spacing != DAPPLE_SPACING_PALETTE)
    set_number (values, "STRETCHED", TRUE);

  dapple_values_set (values, "FADES_FROM_PALETTE",
                     swaps || settings->reverse ||
                             settings->order == DAPPLE_ORDER_FILE ?
                         "true" :
                     settings->pixel_size > 1 ? "false" :
                                                "shown == pixel.rgb");
}

void
dapple_values_add_plan (DappleValues             *values,
                        const DapplePlan         *plan,
                        const DappleShaderTables *tables,
                        gboolean                  swaps)
{
  const DappleSettings *settings = dapple_plan_get_settings (plan);
  const DapplePalette  *palette = dapple_plan_get_usable (plan);
  DapplePlanParts       parts = dapple_plan_get_parts (plan);
  const DappleRule     *rule = dapple_ramp_get_rule (parts.mapper);

  set_number (values, "WIDTH", DAPPLE_TABLES_WIDTH);
  set_number (values, "LATTICE", tables->lattice);
  set_number (values, "MOVED", tables->moved);
  set_number (values, "THRESHOLDS", tables->pattern);
  set_number (values, "EXACT", tables->exact);
  set_number (values, "PALETTES", tables->palettes);
  set_number (values, "N_COLORS", palette->n_colors);

  add_places (values, settings);
  add_pattern (values, dapple_plan_get_pattern (plan), settings);
  add_adjustment (values, parts.adjustment, settings);
  add_fade (values, palette, settings, swaps);

  if (rule)
    {
      add_tone (values, rule);
      add_ramps (values, tables);
    }
  else if (tables->lattice < 0)
    {
      add_nearest (values, palette, settings);
    }
}
