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

static gchar *
get_favourites_path (void)
{
  return g_build_filename (gimp_directory (), "dapple", "favourites.txt", NULL);
}

/* Values of the `palette` setting. Another dialog may change them at any time.
 */
static GStrv
read_favourites (void)
{
  g_autofree gchar *path = get_favourites_path ();
  g_autofree gchar *text = NULL;

  return g_strsplit_set (
      g_file_get_contents (path, &text, NULL, NULL) ? text : "", "\r\n", -1);
}

gboolean
dapple_thumbnail_set_favourite (DappleThumbnail *thumbnail,
                                gboolean         is_favourite,
                                GError         **error)
{
  g_autofree gchar   *path = get_favourites_path ();
  g_auto (GStrv)      lines = read_favourites ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; lines[i]; i++)
    if (*lines[i] && ! g_str_equal (lines[i], thumbnail->value))
      g_string_append_printf (text, "%s\n", lines[i]);

  thumbnail->is_favourite = is_favourite;
  if (is_favourite)
    g_string_append_printf (text, "%s\n", thumbnail->value);

  return g_file_set_contents (path, text->str, -1, error);
}

static void
thumbnail_free (DappleThumbnail *thumbnail)
{
  cairo_surface_destroy (thumbnail->face);
  g_clear_error (&thumbnail->error);
  g_free (thumbnail->palette);
  g_free (thumbnail->name);
  g_free (thumbnail->credit);
  g_free (thumbnail->value);
  g_free (thumbnail);
}

/* It opens no large file to find out. */
static gboolean
is_empty (DappleThumbnail *thumbnail)
{
  GStatBuf file;

  return g_path_is_absolute (thumbnail->value) &&
         g_stat (thumbnail->value, &file) == 0 && file.st_size < SMALL_FILE &&
         dapple_thumbnail_get_palette (thumbnail)->n_colors == 0;
}

void
dapple_thumbnails_add (GPtrArray                *thumbnails,
                       const DappleCatalogEntry *entry,
                       gint                      scale)
{
  DappleThumbnail *thumbnail = g_new0 (DappleThumbnail, 1);
  g_auto (GStrv)   favourites = read_favourites ();

  thumbnail->kind = entry->kind;
  thumbnail->name = g_strdup (entry->name);
  thumbnail->credit = g_strdup (entry->credit);
  thumbnail->value = g_strdup (entry->value);
  thumbnail->is_favourite = g_strv_contains ((const gchar *const *) favourites,
                                             entry->value);
  thumbnail->face = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, DAPPLE_THUMBNAIL_WIDTH * scale,
      (DAPPLE_THUMBNAIL_HEIGHT + BAR_GAP + DAPPLE_BAR_HEIGHT) * scale);
  cairo_surface_set_device_scale (thumbnail->face, scale, scale);

  if (is_empty (thumbnail))
    thumbnail_free (thumbnail);
  else
    g_ptr_array_add (thumbnails, thumbnail);
}

GPtrArray *
dapple_thumbnails_new (gint scale)
{
  GPtrArray *thumbnails =
      g_ptr_array_new_with_free_func ((GDestroyNotify) thumbnail_free);
  g_autoptr (GPtrArray) catalog = dapple_lookup_catalog ();

  for (guint i = 0; i < catalog->len; i++)
    dapple_thumbnails_add (thumbnails, catalog->pdata[i], scale);

  return thumbnails;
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
  dapple_draw_colors (cr, thumbnail->palette->colors,
                      thumbnail->palette->n_colors, DAPPLE_THUMBNAIL_WIDTH,
                      DAPPLE_BAR_HEIGHT);
  cairo_destroy (cr);
}
