/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/applies.h"

#include <glib/gi18n-lib.h>

#include "core/mix/line.h"

static gboolean
is_named (const DappleArgument *row, const gchar *name)
{
  return g_str_equal (row->name, name);
}

static gboolean
is_set (const gchar *name, const DappleSettings *settings)
{
  return ! dapple_argument_is_default (dapple_setting_find (name), settings);
}

/* A material of `ramps` may have a pattern of its own. */
static gboolean
uses_pattern (const DappleSettings *settings, DapplePatternKind kind)
{
  return settings->pattern == kind ||
         (settings->mapping == DAPPLE_MAPPING_SPRITE &&
          strstr (settings->ramps,
                  dapple_setting_find ("pattern")->choices[kind].name));
}

static gboolean
chooses_colors (const DappleJobOptions *options)
{
  DappleColorSource colors;

  if (! options || options->machine.machine == DAPPLE_MACHINE_NONE)
    return FALSE;

  colors = dapple_machine_options_get_row (&options->machine).colors;

  return colors != DAPPLE_COLORS_SHADES && colors != DAPPLE_COLORS_MASTER;
}

/* Each of these returns what must be so for a @row to apply, or NULL if it is.
 */
static const gchar *
check_condition (const DappleArgument   *row,
                 const DappleSettings   *settings,
                 const DappleJobOptions *options)
{
  DappleMapping mapping = settings->mapping;
  gboolean      is_open = mapping == DAPPLE_MAPPING_AUTO;
  gboolean      is_cut = settings->alpha == DAPPLE_ALPHA_THRESHOLD ||
                    (options &&
                     dapple_settings_get_hard_alpha (settings) ==
                         DAPPLE_ALPHA_THRESHOLD &&
                     (options->has_hard_alpha ||
                      options->machine.machine != DAPPLE_MACHINE_NONE));
  const struct
  {
    gboolean     holds;
    const gchar *remedy;
  } conditions[] = {
    [DAPPLE_WHEN_ALWAYS] = { TRUE, NULL },
    [DAPPLE_WHEN_RAMP] = { is_open || mapping == DAPPLE_MAPPING_RAMP,
                           N_("It needs “mapping” “ramp”.") },
    [DAPPLE_WHEN_COLOR] = { is_open || mapping == DAPPLE_MAPPING_COLOR,
                            N_("It needs “mapping” “color”.") },
    [DAPPLE_WHEN_SPRITE] = { mapping == DAPPLE_MAPPING_SPRITE,
                             N_("It needs “mapping” “sprite”.") },
    [DAPPLE_WHEN_DITHERED] = { settings->pattern != DAPPLE_PATTERN_NONE,
                               N_("It needs a “pattern” other than “none”.") },
    [DAPPLE_WHEN_BAYER] = { uses_pattern (settings, DAPPLE_PATTERN_BAYER),
                            N_("It needs “pattern” “bayer”.") },
    [DAPPLE_WHEN_NOISE] = { uses_pattern (settings,
                                          DAPPLE_PATTERN_BLUE_NOISE) ||
                                uses_pattern (settings,
                                              DAPPLE_PATTERN_WHITE_NOISE),
                            N_("It needs “pattern” “blue-noise” or “white-noise”.") },
    [DAPPLE_WHEN_CUSTOM] = { uses_pattern (settings, DAPPLE_PATTERN_CUSTOM),
                             N_("To use it, set “pattern” to “custom”.") },
    [DAPPLE_WHEN_ALPHA_CUT] = { is_cut, N_("It needs “alpha” “threshold”.") },
    [DAPPLE_WHEN_OUTLINED] = { settings->outline != DAPPLE_OUTLINE_NONE,
                               N_("It needs an “outline”.") },
    [DAPPLE_WHEN_CELLS] = { settings->cell_width > 0 ||
                                settings->cell_height > 0,
                            N_("It needs “cell-width” or “cell-height”.") },
  };

  return conditions[row->when].holds ? NULL : conditions[row->when].remedy;
}

static const gchar *
check_setting (const DappleArgument   *row,
               const DappleSettings   *settings,
               const DappleJobOptions *options)
{
  DappleColor key;

  if (chooses_colors (options) &&
      (is_named (row, "palette") || is_named (row, "source-palette") ||
       (is_named (row, "skip-colors") &&
        ! dapple_settings_get_key_background (settings, &key))))
    return N_(
        "This machine chooses its own colours. To give some, use “sub-palettes”.");

  if (chooses_colors (options) && row->when == DAPPLE_WHEN_RAMP)
    return N_("This machine chooses its own colours, and they make no ramp.");

  if (settings->pattern == DAPPLE_PATTERN_NONE &&
      (is_named (row, "grain") || is_named (row, "spread")))
    return N_("It needs a “pattern” other than “none”.");

  if (is_named (row, "grain") && settings->pairs &&
      ! dapple_diffusion_kernel_find (settings->pattern))
    return N_("It needs “pairs” to be off.");

  if (is_named (row, "pairs") && options &&
      options->machine.machine == DAPPLE_MACHINE_ZX_SPECTRUM)
    return N_("This machine mixes the two colours of a tile by itself.");

  if (is_named (row, "pairs") &&
      (settings->pattern == DAPPLE_PATTERN_NONE ||
       dapple_diffusion_kernel_find (settings->pattern)))
    return N_(
        "It needs a “pattern” that is not “none”, and diffuses no error.");

  if (is_named (row, "bayer-size") &&
      settings->mapping == DAPPLE_MAPPING_SPRITE && settings->spread == 0 &&
      ! strstr (settings->ramps, "spread") &&
      settings->alpha != DAPPLE_ALPHA_DITHER)
    return N_("A sprite’s seams are too narrow to show it. Raise “spread”.");

  if (is_named (row, "order") && settings->spacing == DAPPLE_SPACING_PALETTE)
    return N_("“spacing” “palette” always sorts the colours.");

  return check_condition (row, settings, options);
}

static const gchar *
check_size (const DappleArgument *row, const DappleSize *size)
{
  if (is_named (row, "fit") && (size->width == 0 || size->height == 0))
    return N_("It needs both “width” and “height”.");

  if (is_named (row, "reducer") && ! dapple_size_may_change (size))
    return N_("It needs “width” or “height”.");

  return NULL;
}

static const gchar *
check (const DappleArgument   *row,
       const DappleSettings   *settings,
       const DappleJobOptions *options)
{
  if (dapple_arguments_find (dapple_machine_table, row->name))
    return options && dapple_machine_options_apply (&options->machine, row) ?
               NULL :
               N_("It needs a “machine” that has a use for it.");

  if (dapple_arguments_find (dapple_size_table, row->name))
    return options ? check_size (row, &options->size) : NULL;

  return check_setting (row, settings, options);
}

gboolean
dapple_argument_applies (const DappleArgument   *row,
                         const DappleSettings   *settings,
                         const DappleJobOptions *options)
{
  return check (row, settings, options) == NULL;
}

DappleMapping
dapple_settings_ask_for_mapping (const DappleSettings *settings,
                                 gboolean              has_guide)
{
  if (has_guide || ! dapple_text_is_blank (settings->ramps) ||
      is_set ("lines", settings) || is_set ("spread", settings) ||
      is_set ("ramp-shift", settings))
    return DAPPLE_MAPPING_SPRITE;

  if (is_set ("reverse", settings) || is_set ("tone", settings) ||
      is_set ("spacing", settings) || is_set ("order", settings))
    return DAPPLE_MAPPING_RAMP;

  return settings->pairs ? DAPPLE_MAPPING_COLOR : DAPPLE_MAPPING_AUTO;
}

gboolean
dapple_settings_allow_sprite (const DappleSettings *settings)
{
  return ! dapple_diffusion_kernel_find (settings->pattern) &&
         ! is_set ("grain", settings);
}

static void
add_line (GString *lines, const gchar *name, const gchar *remedy)
{
  /* Translators: a setting's name, and a sentence that says why. */
  g_string_append_printf (lines, _("“%s” is ignored. %s"), name, _(remedy));
  g_string_append_c (lines, '\n');
}

static void
add_table (GString                *lines,
           const DappleArgument   *table,
           gconstpointer           values,
           const DappleSettings   *settings,
           const DappleJobOptions *options)
{
  for (const DappleArgument *row = table; row->name; row++)
    if (! dapple_argument_is_default (row, values) &&
        check (row, settings, options))
      add_line (lines, row->name, check (row, settings, options));
}

/* What turns on the palette, so that no control hides.
 */
static void
add_values (GString              *lines,
            const DappleSettings *settings,
            const DapplePalette  *palette)
{
  DapplePalette skipped = { 0 };
  DappleLine    line;

  if (settings->mapping == DAPPLE_MAPPING_COLOR && is_set ("grain", settings) &&
      settings->pattern != DAPPLE_PATTERN_NONE &&
      dapple_line_fit (&line, palette))
    add_line (lines, "grain",
              N_("This palette has only one way to mix each colour."));

  dapple_palette_parse_hex (&skipped, settings->skip_colors, NULL);
  for (gint i = 0; i < skipped.n_colors; i++)
    if (dapple_palette_find (palette, skipped.colors[i]) < 0)
      g_string_append_printf (
          lines, _("“skip-colors” has %06x, which the palette lacks.\n"),
          dapple_color_pack (skipped.colors[i]));
}

gchar *
dapple_list_ignored (const DappleSettings   *settings,
                     const DapplePalette    *palette,
                     const DappleJobOptions *options)
{
  GString *lines = g_string_new (NULL);

  add_table (lines, dapple_settings_table, settings, settings, options);
  add_table (lines, dapple_size_table, &options->size, settings, options);
  add_table (lines, dapple_machine_table, &options->machine, settings, options);

  if (settings->mapping == DAPPLE_MAPPING_SPRITE &&
      dapple_diffusion_kernel_find (settings->pattern))
    add_line (
        lines, "pattern",
        N_("Sprite mapping diffuses no error, and uses Bayer. Choose another mapping or pattern."));

  if (! chooses_colors (options))
    add_values (lines, settings, palette);
  else if (settings->mapping == DAPPLE_MAPPING_RAMP)
    add_line (
        lines, "mapping",
        N_("This machine chooses its own colours, and they make no ramp."));

  return lines->len > 0 ? g_strchomp (g_string_free (lines, FALSE)) :
                          g_string_free (lines, TRUE);
}
