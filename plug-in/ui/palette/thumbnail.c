/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/thumbnail.h"

#include <glib/gstdio.h>

#include "lookup/lookup.h"
#include "ui/widgets/widgets.h"

#define MAX_CAPTION 48
#define SMALL_FILE  512

#define BAR_GAP 2

DappleThumbnail *
dapple_thumbnail_new (const gchar *name,
                      const gchar *credit,
                      const gchar *value,
                      gint         scale)
{
  DappleThumbnail *thumbnail = g_new0 (DappleThumbnail, 1);

  thumbnail->name = g_strdup (name);
  thumbnail->credit = g_strdup (credit);
  thumbnail->value = g_strdup (value);
  thumbnail->face = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, DAPPLE_THUMBNAIL_WIDTH * scale,
      (DAPPLE_THUMBNAIL_HEIGHT + BAR_GAP + DAPPLE_BAR_HEIGHT) * scale);
  cairo_surface_set_device_scale (thumbnail->face, scale, scale);

  return thumbnail;
}

void
dapple_thumbnail_free (DappleThumbnail *thumbnail)
{
  cairo_surface_destroy (thumbnail->face);
  g_clear_error (&thumbnail->error);
  g_free (thumbnail->palette);
  g_free (thumbnail->name);
  g_free (thumbnail->credit);
  g_free (thumbnail->value);
  g_free (thumbnail);
}

const DapplePalette *
dapple_thumbnail_get_palette (DappleThumbnail *thumbnail)
{
  if (! thumbnail->palette)
    {
      thumbnail->palette = g_new0 (DapplePalette, 1);
      if (! dapple_lookup_palette (thumbnail->value, thumbnail->palette,
                                   &thumbnail->error))
        thumbnail->palette->n_colors = 0;
    }

  return thumbnail->palette;
}

gboolean
dapple_thumbnail_is_empty (DappleThumbnail *thumbnail)
{
  GStatBuf file;

  return g_path_is_absolute (thumbnail->value) &&
         g_stat (thumbnail->value, &file) == 0 && file.st_size < SMALL_FILE &&
         dapple_thumbnail_get_palette (thumbnail)->n_colors == 0;
}

gchar *
dapple_thumbnail_get_caption (const DappleThumbnail *thumbnail)
{
  glong             length = g_utf8_strlen (thumbnail->name, -1);
  g_autofree gchar *start = g_utf8_substring (thumbnail->name, 0,
                                              MIN (length, MAX_CAPTION));

  return g_strconcat (thumbnail->is_favourite ? "★ " : "", start,
                      length > MAX_CAPTION ? "…" : "", NULL);
}

/* Without spaces and signs, so that "gameboy" finds "Game Boy". */
static gchar *
fold (const gchar *text)
{
  g_autofree gchar *lower = g_utf8_casefold (text, -1);
  g_autofree gchar *plain = g_utf8_normalize (lower, -1, G_NORMALIZE_ALL);
  GString          *letters = g_string_new (NULL);

  for (const gchar *next = plain; next && *next; next = g_utf8_next_char (next))
    if (g_unichar_isalnum (g_utf8_get_char (next)))
      g_string_append_unichar (letters, g_utf8_get_char (next));

  return g_string_free (letters, FALSE);
}

gboolean
dapple_thumbnail_matches (DappleThumbnail *thumbnail, const gchar *query)
{
  g_auto (GStrv)    words = g_strsplit (query, " ", -1);
  g_autofree gchar *name = fold (thumbnail->name);

  for (gsize i = 0; words[i]; i++)
    {
      g_autofree gchar *word = fold (words[i]);
      gint64            count;

      if (! g_ascii_string_to_signed (word, 10, 1, DAPPLE_MAX_COLORS, &count,
                                      NULL))
        count = 0;

      /* A number is never part of a longer one: 4 does not find "Resurrect 64".
       */
      if (count ? count != dapple_thumbnail_get_palette (thumbnail)->n_colors &&
                      ! g_str_match_string (word, thumbnail->name, FALSE) :
                  ! strstr (name, word))
        return FALSE;
    }

  return TRUE;
}

gchar *
dapple_thumbnail_describe (DappleThumbnail *thumbnail)
{
  g_autofree gchar *count =
      dapple_count_colors (dapple_thumbnail_get_palette (thumbnail)->n_colors);

  return g_strjoin ("\n", thumbnail->name,
                    thumbnail->error ? thumbnail->error->message : count,
                    thumbnail->credit, NULL);
}

void
dapple_thumbnail_draw_bar (DappleThumbnail *thumbnail, cairo_t *cr, gint width)
{
  const DapplePalette *palette = dapple_thumbnail_get_palette (thumbnail);

  for (gint x = 0; x < width && palette->n_colors > 0; x++)
    {
      dapple_set_source_color (cr,
                               palette->colors[x * palette->n_colors / width]);
      cairo_rectangle (cr, x, 0, 1, DAPPLE_BAR_HEIGHT);
      cairo_fill (cr);
    }
}

void
dapple_thumbnail_paint (DappleThumbnail *thumbnail, cairo_surface_t *picture)
{
  cairo_t *cr = cairo_create (thumbnail->face);
  gint     width = cairo_image_surface_get_width (picture);
  gint     height = cairo_image_surface_get_height (picture);
  gint     zoom = MIN (DAPPLE_THUMBNAIL_WIDTH / width,
                       DAPPLE_THUMBNAIL_HEIGHT / height);
  gint     x = (DAPPLE_THUMBNAIL_WIDTH - width * zoom) / 2;
  gint     y = (DAPPLE_THUMBNAIL_HEIGHT - height * zoom) / 2;

  /* Mid grey, on which both a dark outline and a light edge can be seen. */
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.4);
  cairo_rectangle (cr, 0, 0, DAPPLE_THUMBNAIL_WIDTH, DAPPLE_THUMBNAIL_HEIGHT);
  cairo_fill (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_OVER);
  dapple_draw_magnified (cr, picture, x, y, zoom);

  cairo_translate (cr, 0, DAPPLE_THUMBNAIL_HEIGHT + BAR_GAP);
  dapple_thumbnail_draw_bar (thumbnail, cr, DAPPLE_THUMBNAIL_WIDTH);
  cairo_destroy (cr);
}
