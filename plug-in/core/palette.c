/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/palette.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define SEPARATORS ", \t\r\n"

gboolean
dapple_palette_append (DapplePalette *palette,
                       DappleColor    color,
                       GError       **error)
{
  if (palette->n_colors == DAPPLE_MAX_COLORS)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("The palette has more than %d colours, which is the "
                          "limit. Use a smaller one."),
                        DAPPLE_MAX_COLORS);

  palette->colors[palette->n_colors++] = color;

  return TRUE;
}

void
dapple_palette_add (DapplePalette *palette, DappleColor color)
{
  if (dapple_palette_find (palette, color) < 0)
    dapple_palette_append (palette, color, NULL);
}

gint
dapple_palette_find (const DapplePalette *palette, DappleColor color)
{
  for (gint i = 0; i < palette->n_colors; i++)
    if (dapple_color_equal (palette->colors[i], color))
      return i;

  return -1;
}

gint
dapple_palette_list_distinct (const DapplePalette *palette, guint16 *entries)
{
  gint count = 0;

  for (gint i = 0; i < palette->n_colors; i++)
    if (dapple_palette_find (palette, palette->colors[i]) == i)
      {
        if (entries)
          entries[count] = (guint16) i;
        count++;
      }

  return count;
}

void
dapple_palette_drop_repeats (DapplePalette *palette)
{
  gint count = palette->n_colors;

  palette->n_colors = 0;
  for (gint i = 0; i < count; i++)
    dapple_palette_add (palette, palette->colors[i]);
}

static gint
compare_tones (gconstpointer a, gconstpointer b)
{
  const DappleColor *first = a;
  const DappleColor *second = b;
  gint32             difference = dapple_color_get_luma (*first) -
                      dapple_color_get_luma (*second);

  return difference ? difference : memcmp (a, b, sizeof (DappleColor));
}

void
dapple_palette_tidy (DapplePalette *palette)
{
  qsort (palette->colors, palette->n_colors, sizeof (DappleColor),
         compare_tones);
  dapple_palette_drop_repeats (palette);
}

void
dapple_palette_keep_nearest (DapplePalette *palette,
                             DappleColor    color,
                             gint           count)
{
  DappleVector lab = dapple_color_to_lab (color);
  gfloat       distances[DAPPLE_MAX_COLORS];

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleColor other = palette->colors[i];
      gfloat      distance = dapple_vector_distance2 (lab,
                                                      dapple_color_to_lab (other));
      gint        place = MIN (i, count);

      for (; place > 0 && distances[place - 1] > distance; place--)
        {
          distances[place] = distances[place - 1];
          palette->colors[place] = palette->colors[place - 1];
        }
      distances[place] = distance;
      palette->colors[place] = other;
    }

  palette->n_colors = MIN (palette->n_colors, count);
}

void
dapple_palette_find_ends (const DapplePalette *palette,
                          DappleColor         *dark,
                          DappleColor         *light)
{
  *dark = *light = palette->colors[0];

  for (gint i = 1; i < palette->n_colors; i++)
    if (dapple_color_get_luma (palette->colors[i]) <
        dapple_color_get_luma (*dark))
      *dark = palette->colors[i];
    else if (dapple_color_get_luma (palette->colors[i]) >
             dapple_color_get_luma (*light))
      *light = palette->colors[i];
}

gboolean
dapple_color_parse_hex (const gchar *word, DappleColor *color)
{
  gboolean     has_hash = word[0] == '#';
  const gchar *digits = word;
  guint32      rgb = 0;
  gsize        length;

  if (has_hash)
    digits += 1;
  else if (g_ascii_strncasecmp (word, "0x", 2) == 0)
    digits += 2;

  length = strlen (digits);
  if (length != 6 && ! (length == 3 && has_hash))
    return FALSE;

  for (gsize i = 0; i < 6; i++)
    {
      gint digit = g_ascii_xdigit_value (digits[i * length / 6]);

      if (digit < 0)
        return FALSE;

      rgb = rgb << 4 | (guint32) digit;
    }

  *color = dapple_color_unpack (rgb);

  return TRUE;
}

gboolean
dapple_palette_parse_hex (DapplePalette *palette,
                          const gchar   *text,
                          GError       **error)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  /* Text pasted from a web page can hold no-break spaces and wide commas. */
  g_autofree gchar *plain = g_utf8_normalize (valid, -1, G_NORMALIZE_ALL);
  const gchar      *next = plain;

  palette->n_colors = 0;

  while (*(next += strspn (next, SEPARATORS)))
    {
      g_autofree gchar *word = g_strndup (next, strcspn (next, SEPARATORS));
      DappleColor       color;

      next += strlen (word);

      if (! dapple_color_parse_hex (word, &color))
        return dapple_fail_as_not_hex (error, word);

      if (! dapple_palette_append (palette, color, error))
        return FALSE;
    }

  if (palette->n_colors == 0)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("The palette has no colours. Give at least one, "
                          "such as ff004d."));

  return TRUE;
}

gchar *
dapple_palette_to_hex (const DapplePalette *palette)
{
  GString *text = g_string_new (NULL);

  for (gint i = 0; i < palette->n_colors; i++)
    g_string_append_printf (text, "%s%06x", i ? " " : "",
                            dapple_color_pack (palette->colors[i]));

  return g_string_free (text, FALSE);
}

gboolean
dapple_palettes_agree (const DapplePalette *a, const DapplePalette *b)
{
  return a->n_colors == b->n_colors &&
         memcmp (a->colors, b->colors, a->n_colors * sizeof (DappleColor)) == 0;
}

gboolean
dapple_fail_as_not_hex (GError **error, const gchar *word)
{
  g_autofree gchar *shown = dapple_excerpt (word);

  return dapple_fail (
      error, DAPPLE_ERROR_INVALID,
      _("“%s” is not a colour. Write six hex digits, such as ff004d."), shown);
}

static void
add_entries (DappleUsable        *usable,
             const DapplePalette *whole,
             const DapplePalette *skipped,
             gboolean             are_skipped)
{
  for (gint i = 0; i < whole->n_colors; i++)
    if ((dapple_palette_find (skipped, whole->colors[i]) >= 0) == are_skipped)
      {
        usable->palette.colors[usable->n_entries] = whole->colors[i];
        usable->entries[usable->n_entries++] = (guint16) i;
      }
}

gboolean
dapple_usable_init (DappleUsable        *usable,
                    const DapplePalette *whole,
                    const gchar         *skip_colors,
                    GError             **error)
{
  DapplePalette skipped = { 0 };

  if (skip_colors[strspn (skip_colors, SEPARATORS)] &&
      ! dapple_palette_parse_hex (&skipped, skip_colors, error))
    return dapple_blame (error, "skip-colors");

  *usable = (DappleUsable) { 0 };
  add_entries (usable, whole, &skipped, FALSE);
  usable->palette.n_colors = usable->n_entries;
  add_entries (usable, whole, &skipped, TRUE);

  return usable->palette.n_colors > 0 ||
         dapple_fail_at (error, "skip-colors", DAPPLE_ERROR_INVALID,
                         _("Every colour of the palette is skipped. Take at "
                           "least one out of “skip-colors”."));
}

gint
dapple_usable_find (const DappleUsable *usable, DappleColor color)
{
  for (gint i = 0; i < usable->n_entries; i++)
    if (dapple_color_equal (usable->palette.colors[i], color))
      return i;

  return -1;
}

void
dapple_usable_to_entries (const DappleUsable *usable,
                          guint16            *numbers,
                          gint                count)
{
  if (usable->n_entries > usable->palette.n_colors)
    for (gint i = 0; i < count; i++)
      numbers[i] = usable->entries[numbers[i]];
}
