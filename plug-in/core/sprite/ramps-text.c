/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading and writing the `ramps` setting. */

#include <math.h>

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/sprite/ramps.h"

typedef enum
{
  AT_LINES,
  AT_COMMENT,
  AT_OPTIONS,
  AT_STEPS,
  AT_NUMBERS,
  N_SPLITS
} Split;

/* Each pattern is compiled once, as a batch reads thousands of texts. */
static GStrv
split (const gchar *text, Split where)
{
  static const gchar *const patterns[N_SPLITS] = {
    [AT_LINES] = "\\R",

    /* A # starts a comment, unless it starts a colour or what was meant for
     * one: three hex digits that are no word, a few more with a figure among
     * them, or a word before another colour.
     */
    [AT_COMMENT] =
        ("#(?![[:xdigit:]]{6}|"
         "(?!(?i:ace|add|bad|bed|bee|cab|dad|fab|fed))[[:xdigit:]]{3}\\b|"
         "(?=\\w*\\d)[[:xdigit:]oO]{4,6}\\b|"
         "\\w{3,7}[\\s,/]+#[[:xdigit:]]{6})"),
    [AT_OPTIONS] = "(?:^|[\\s,]++)([^\\s,=]++)\\s*+=",
    [AT_STEPS] = "(?<![/\\s,])[\\s,]++(?!/)|^[\\s,]++",
    [AT_NUMBERS] = "[\\s,]+",
  };
  static GRegex *regexes[N_SPLITS];

  if (g_once_init_enter (&regexes[where]))
    g_once_init_leave (&regexes[where],
                       g_regex_new (patterns[where], 0, 0, NULL));

  return g_regex_split (regexes[where], text, 0);
}

static gboolean
fail_on_word (GError **error, const gchar *message, const gchar *word)
{
  g_autofree gchar *shown = dapple_excerpt (word);

  return dapple_fail (error, DAPPLE_ERROR_INVALID, message, shown);
}

static gboolean
fail_on_length (GError **error)
{
  return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                      _("There are more than %d colours on one side of the "
                        "colon. Make two materials of them."),
                      DAPPLE_MAX_STEPS);
}

static gboolean
parse_colors (const gchar *text,
              DappleColor *colors,
              gint        *count,
              gint         room,
              GError     **error)
{
  DapplePalette list;

  if (! text[strspn (text, " \t,")])
    return TRUE;

  if (! dapple_palette_parse_hex (&list, text, error))
    return FALSE;

  if (list.n_colors > room)
    return fail_on_length (error);

  memcpy (colors, list.colors, list.n_colors * sizeof (DappleColor));
  *count = list.n_colors;

  return TRUE;
}

static gboolean
parse_parts (DappleSpriteMaterial *material, const gchar *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "+", -1);

  for (gchar **part = parts; *part; part++)
    {
      DappleColor colors[DAPPLE_MAX_MATERIAL_COLORS];
      gint        count = 0;

      if (! parse_colors (*part, colors, &count,
                          DAPPLE_MAX_MATERIAL_COLORS - material->n_colors,
                          error))
        return FALSE;

      dapple_sprite_material_add_part (material, colors, count);
    }

  return TRUE;
}

/* One colour, or two with slashes between, in halves or in quarters. */
static gboolean
parse_step (DappleSpriteMaterial *material, const gchar *word, GError **error)
{
  g_autofree gchar *list = g_strdelimit (g_strdup (word), "/", ' ');
  DapplePalette     shares;
  DappleStepMix     mix = { 0 };
  gboolean          fits;

  if (! dapple_palette_parse_hex (&shares, list, error))
    return FALSE;

  fits = shares.n_colors == 2 || shares.n_colors == 4 || ! strchr (word, '/');

  for (gint i = 1; fits && i < shares.n_colors; i++)
    if (dapple_palette_find (&shares, shares.colors[i]) > 0)
      {
        fits = mix.quarters == 0 || dapple_color_pack (mix.color) ==
                                        dapple_color_pack (shares.colors[i]);
        mix.color = shares.colors[i];
        mix.quarters += 4 / shares.n_colors;
      }

  if (! fits)
    return fail_on_word (error,
                         _("“%s” is no mix. Write two colours in halves or "
                           "quarters: a/b, or a/b/b/b."),
                         word);

  material->ramp[material->n_steps] = shares.colors[0];
  material->mixes[material->n_steps++] = mix;

  return TRUE;
}

static gboolean
parse_ramp (DappleSpriteMaterial *material, const gchar *text, GError **error)
{
  g_auto (GStrv) words = split (text, AT_STEPS);

  for (gchar **word = words; *word; word++)
    if (! **word)
      continue;
    else if (material->n_steps == DAPPLE_MAX_STEPS)
      return fail_on_length (error);
    else if (! parse_step (material, *word, error))
      return FALSE;

  return TRUE;
}

/* The text keeps three decimals, so a number must not hold more. */
static gboolean
parse_number (const gchar *word, gdouble low, gdouble high, gfloat *number)
{
  gchar  *end;
  gdouble value = g_ascii_strtod (word, &end);

  if (end == word || *end || ! (value >= low - 0.0005 && value <= high))
    return FALSE;

  *number = (gfloat) (floor (value * 1000 + 0.5) / 1000);

  return *number >= low;
}

static gboolean
parse_cuts (DappleSpriteMaterial *material, const gchar *text, GError **error)
{
  g_auto (GStrv) words = split (text, AT_NUMBERS);
  gint           count = (gint) g_strv_length (words);

  if (count + 1 != material->n_steps)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("“steps” needs one number fewer than the ramp has "
                          "colours. Correct it, or leave it out."));

  for (gint i = 0; i < count; i++)
    if (! parse_number (words[i], i > 0 ? material->cuts[i - 1] : 0, 100,
                        &material->cuts[i]))
      return fail_on_word (error,
                           _("“%s” does not fit “steps”. Write rising numbers "
                             "from 0 to 100, such as steps=40,65."),
                           words[i]);

  material->has_cuts = count > 0;

  return TRUE;
}

static const DappleChoice *
get_patterns (void)
{
  return dapple_setting_find ("pattern")->choices;
}

static gboolean
parse_pattern (DappleSpriteMaterial *material,
               const gchar          *name,
               GError              **error)
{
  const DappleChoice *patterns = get_patterns ();
  g_autoptr (GString) names = g_string_new (NULL);

  for (DapplePatternKind kind = 0; kind < DAPPLE_N_PATTERNS; kind++)
    if (! dapple_sprite_material_takes_pattern (kind))
      continue;
    else if (g_ascii_strcasecmp (patterns[kind].name, name) != 0)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                              patterns[kind].name);
    else
      {
        material->has_pattern = TRUE;
        material->pattern = kind;

        return TRUE;
      }

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("A material’s “pattern” is one of: %s."), names->str);
}

static gboolean
parse_switch (const gchar *name,
              const gchar *value,
              const gchar *only_value,
              gboolean    *is_on,
              GError     **error)
{
  *is_on = g_ascii_strcasecmp (value, only_value) == 0;

  return *is_on ||
         dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("Write %s=%s, or leave it out."), name, only_value);
}

static gboolean
parse_option (DappleRamps          *ramps,
              DappleSpriteMaterial *material,
              const gchar          *name,
              gchar                *value,
              GError              **error)
{
  if (g_str_equal (name, "steps"))
    return parse_cuts (material, value, error);

  if (g_str_equal (name, "pattern"))
    return parse_pattern (material, value, error);

  if (g_str_equal (name, "line"))
    return parse_colors (value, material->lines, &material->n_lines,
                         DAPPLE_MAX_STEPS, error);

  if (g_str_equal (name, "guide"))
    return (material->has_guide = dapple_color_parse_hex (value,
                                                          &material->guide)) ||
           fail_on_word (error,
                         _("“%s” is no colour of a guide. Write six hex "
                           "digits, such as guide=ff004d."),
                         value);

  if (g_str_equal (name, "drawn"))
    return parse_switch (name, value, "keep", &material->keeps_drawn, error);

  if (g_str_equal (name, "solid"))
    return parse_switch (name, value, "yes", &material->is_solid, error);

  if (g_str_equal (name, "match"))
    return parse_switch (name, value, "original", &ramps->matches_original,
                         error);

  if (g_str_equal (name, "seams"))
    return parse_switch (name, value, "figure", &ramps->seams_follow_figure,
                         error);

  /* Half the world writes 0,5. */
  g_strdelimit (value, ",", '.');

  if (g_str_equal (name, "strength"))
    return parse_number (value, 0, 1, &material->strength) ||
           fail_on_word (error,
                         _("“%s” is no strength. Write a number from 0 to 1."),
                         value);

  if (g_str_equal (name, "spread"))
    return (material->has_spread = parse_number (value, 0, 1,
                                                 &material->spread)) ||
           fail_on_word (error,
                         _("“%s” is no spread. Write a number from 0 to 1."),
                         value);

  return fail_on_word (error,
                       _("A material has no “%s”. It takes “steps”, "
                         "“strength”, “spread”, “pattern”, “line”, “guide”, "
                         "“drawn”, “solid”, “match” and “seams”."),
                       name);
}

static gboolean
check_paints (DappleSpriteMaterial *material,
              const DapplePalette  *palette,
              GError              **error)
{
  DappleColor *paints[DAPPLE_MAX_MATERIAL_PAINTS];
  gint         count = dapple_sprite_material_list_paints (material, paints);

  for (gint i = 0; i < count; i++)
    if (dapple_palette_find (palette, *paints[i]) < 0)
      return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                          _("The colour %06x is not in the palette, or is "
                            "skipped. Choose another, or leave the ramp empty "
                            "to have one found."),
                          dapple_color_pack (*paints[i]));

  return TRUE;
}

static gboolean
parse_material (DappleRamps         *ramps,
                const gchar         *text,
                const DapplePalette *palette,
                GError             **error)
{
  DappleSpriteMaterial *material = &ramps->materials[ramps->count++];
  g_auto (GStrv)        sides = g_strsplit (text, ":", 3);
  g_auto (GStrv)        parts = NULL;

  *material = (DappleSpriteMaterial) { .strength = DAPPLE_COMMON_STRENGTH };

  if (g_strv_length (sides) != 2 || ! sides[0][strspn (sides[0], " \t,+")])
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("Write a material’s colours, one colon, and its "
                          "ramp, such as “e8553c: 7e2553 ff004d”."));

  /* The ramp, and then each option's name and value in turn. */
  parts = split (sides[1], AT_OPTIONS);

  if (! parse_parts (material, sides[0], error) ||
      ! parse_ramp (material, parts[0] ? parts[0] : "", error))
    return FALSE;

  for (guint i = 1; i < g_strv_length (parts); i += 2)
    {
      g_autofree gchar *name = g_ascii_strdown (parts[i], -1);
      g_autofree gchar *value = g_strdup (parts[i + 1] ? parts[i + 1] : "");

      if (! parse_option (ramps, material, name, g_strstrip (value), error))
        return FALSE;
    }

  return ! palette || check_paints (material, palette, error);
}

gchar *
dapple_ramps_text_drop_comments (const gchar *text)
{
  g_auto (GStrv) lines = split (text, AT_LINES);

  for (gchar **line = lines; *line; line++)
    {
      g_auto (GStrv) parts = split (*line, AT_COMMENT);

      g_set_str (line, parts[0] ? parts[0] : "");
    }

  return g_strjoinv ("\n", lines);
}

static gboolean
parse_line (DappleRamps         *ramps,
            const gchar         *line,
            const DapplePalette *palette,
            GError             **error)
{
  g_auto (GStrv) uncommented = split (line, AT_COMMENT);
  g_auto (GStrv) parts = g_strsplit (uncommented[0] ? uncommented[0] : "", ";",
                                     -1);

  for (gchar **part = parts; *part; part++)
    if (! *g_strstrip (*part))
      continue;
    else if (ramps->count == DAPPLE_MAX_SPRITE_MATERIALS)
      return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                          _("There are more than %d materials, which is the "
                            "limit. Join some."),
                          DAPPLE_MAX_SPRITE_MATERIALS);
    else if (! parse_material (ramps, *part, palette, error))
      return FALSE;

  return TRUE;
}

gboolean
dapple_ramps_parse (DappleRamps         *ramps,
                    const gchar         *text,
                    const DapplePalette *palette,
                    GError             **error)
{
  g_autofree gchar *valid = NULL;
  g_autofree gchar *plain = NULL;
  g_auto (GStrv)    lines = NULL;

  ramps->count = 0;
  ramps->matches_original = ramps->seams_follow_figure = FALSE;

  if (strlen (text) > DAPPLE_MAX_RAMPS_TEXT)
    return dapple_fail_at (
        error, "ramps", DAPPLE_ERROR_LIMIT,
        _("The ramps are longer than %d bytes, which is the "
          "limit. Shorten them."),
        DAPPLE_MAX_RAMPS_TEXT);

  /* Pasted text can hold a byte order mark, no-break spaces and wide colons. */
  valid = g_utf8_make_valid (
      text + (g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0), -1);
  plain = g_utf8_normalize (valid, -1, G_NORMALIZE_ALL);
  lines = split (plain, AT_LINES);

  for (gint i = 0; lines[i]; i++)
    if (! parse_line (ramps, lines[i], palette, error))
      {
        g_prefix_error (error, _("Line %d of the ramps: "), i + 1);
        ramps->count = 0;

        return dapple_blame (error, "ramps");
      }

  return TRUE;
}

static void
append_number (GString *text, const gchar *before, gfloat number)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, before);
  g_string_append (text,
                   g_ascii_formatd (digits, sizeof digits, "%g",
                                    floor (number * 1000.0 + 0.5) / 1000));
}

static void
append_part (GString *text, const DappleSpriteMaterial *material, gint part)
{
  DappleColor colors[DAPPLE_MAX_MATERIAL_COLORS];
  gint        count = dapple_sprite_material_get_part (material, part, colors);

  for (gint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%06x",
                            i > 0    ? " " :
                            part > 0 ? " + " :
                                       "",
                            dapple_color_pack (colors[i]));
}

static void
append_step (GString *text, DappleColor color, DappleStepMix mix)
{
  gint stride = mix.quarters == 0 ? 4 : mix.quarters == 2 ? 2 : 1;

  for (gint quarter = 0; quarter < 4; quarter += stride)
    g_string_append_printf (
        text, "%c%06x", quarter > 0 ? '/' : ' ',
        dapple_color_pack (quarter + mix.quarters < 4 ? color : mix.color));
}

static void
append_options (GString *text, const DappleSpriteMaterial *material)
{
  for (gint i = 0; material->has_cuts && i + 1 < material->n_steps; i++)
    append_number (text, i > 0 ? "," : " steps=", material->cuts[i]);

  if (material->strength != DAPPLE_COMMON_STRENGTH)
    append_number (text, " strength=", material->strength);
  if (material->has_spread)
    append_number (text, " spread=", material->spread);
  if (material->has_pattern)
    g_string_append_printf (text, " pattern=%s",
                            get_patterns ()[material->pattern].name);

  for (gint i = 0; i < material->n_lines; i++)
    g_string_append_printf (text, "%s%06x", i > 0 ? "," : " line=",
                            dapple_color_pack (material->lines[i]));

  if (material->has_guide)
    g_string_append_printf (text, " guide=%06x",
                            dapple_color_pack (material->guide));
  if (material->keeps_drawn)
    g_string_append (text, " drawn=keep");
  if (material->is_solid)
    g_string_append (text, " solid=yes");
}

gchar *
dapple_ramps_to_text (const DappleRamps *ramps)
{
  GString *text = g_string_new (NULL);

  for (gint number = 0; number < ramps->count; number++)
    {
      const DappleSpriteMaterial *material = &ramps->materials[number];

      if (number > 0)
        g_string_append_c (text, '\n');

      for (gint part = 0; part < dapple_sprite_material_count_parts (material);
           part++)
        append_part (text, material, part);

      g_string_append_c (text, ':');
      for (gint i = 0; i < material->n_steps; i++)
        append_step (text, material->ramp[i], material->mixes[i]);

      append_options (text, material);
      if (number == 0 && ramps->matches_original)
        g_string_append (text, " match=original");
      if (number == 0 && ramps->seams_follow_figure)
        g_string_append (text, " seams=figure");
    }

  return g_string_free (text, FALSE);
}

gchar *
dapple_ramps_text_forget_steps (const gchar *text, GError **error)
{
  DappleRamps ramps;

  if (! dapple_ramps_parse (&ramps, text, NULL, error))
    return NULL;

  dapple_ramps_forget_steps (&ramps);

  return dapple_ramps_to_text (&ramps);
}
