/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding a palette by its colours, name or path. */

#include <glib/gi18n-lib.h>

#include "bundled/bundled.h"
#include "core/error.h"
#include "formats/palette-file.h"
#include "formats/path.h"
#include "lookup/gimp-palette.h"
#include "lookup/hint.h"
#include "lookup/lookup.h"

#define MAX_SHOWN 200

/* What a text leads to. At most one of the first three is set. */
typedef struct
{
  const DappleBundled *bundled;
  GimpPalette         *in_gimp;
  gchar               *path;
  gboolean             is_table; /* of the indexed image at @path */
} Place;

gchar *
dapple_lookup_user_folder (void)
{
  gchar *folder = g_build_filename (gimp_directory (), "dapple", "palettes",
                                    NULL);

  g_mkdir_with_parents (folder, 0755);

  return folder;
}

static gboolean
is_hex_list (const gchar *text)
{
  DapplePalette palette;

  return dapple_palette_parse_hex (&palette, text, NULL);
}

GPtrArray *
dapple_lookup_catalog (void)
{
  g_autofree gchar        *folder = dapple_lookup_user_folder ();
  GPtrArray               *catalog = dapple_catalog_new (folder);
  g_autofree GimpPalette **palettes = gimp_palettes_get_list ("");

  for (gint i = 0; palettes && palettes[i]; i++)
    {
      g_autofree gchar *name =
          gimp_resource_get_name (GIMP_RESOURCE (palettes[i]));
      g_autofree gchar *colors = NULL;
      DapplePalette     palette;

      if (gimp_palette_get_color_count (palettes[i]) == 0)
        continue;

      /* A name such as "PICO-8" or "Facade" would lead somewhere else. */
      if ((dapple_bundled_find (name) || is_hex_list (name)) &&
          dapple_palette_read_gimp (&palette, palettes[i], NULL))
        colors = dapple_palette_to_hex (&palette);

      dapple_catalog_add (catalog, DAPPLE_PALETTE_GIMP, name, NULL,
                          colors ? colors : name);
    }

  return catalog;
}

/* @name may be with or without the extension. */
static gchar *
find_user_file (const gchar *name)
{
  g_autofree gchar *folder = dapple_lookup_user_folder ();
  g_autofree gchar *path = g_build_filename (folder, name, NULL);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&path);

  return dapple_catalog_find_file (folder, name);
}

static Place
find_place (const gchar *text)
{
  g_autofree gchar *name = g_strstrip (g_strdup (text));
  Place             place = { .bundled = dapple_bundled_find (name) };

  if (is_hex_list (text))
    return (Place) { 0 };
  if (place.bundled || ! *name)
    return place;

  if (g_utf8_validate (text, -1, NULL))
    place.in_gimp = gimp_palette_get_by_name (text);
  if (place.in_gimp)
    return place;

  place.path = dapple_file_find (text);
  if (! place.path)
    place.path = find_user_file (name);
  if (! place.path)
    {
      place.path = dapple_palette_find_table (text);
      place.is_table = place.path != NULL;
    }

  return place;
}

/* Whether @text that is no hex list was meant as one. */
static gboolean
resembles_hex_list (const gchar *text)
{
  return g_regex_match_simple (
      "^[\\s,]*$|(^|[\\s,])(#|0x|[[:xdigit:]]{6}([\\s,;]|$))|^[[:xdigit:]\\s,]{5,}$|^(?=.{0,5}\\d)[[:xdigit:]o]{5}\\w$",
      text, G_REGEX_CASELESS, 0);
}

static gboolean
fail_as_missing (const gchar *text, GError **error)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_autofree gchar *shown =
      g_utf8_substring (valid, 0, MIN (g_utf8_strlen (valid, -1), MAX_SHOWN));
  g_autoptr (GPtrArray) catalog = NULL;
  g_autofree gchar     *hint = NULL;
  DapplePalette         palette;

  if (strpbrk (text, "/\\"))
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                        _("There is no file “%s”. Check the path."), shown);

  catalog = dapple_lookup_catalog ();
  hint = dapple_catalog_hint (catalog, shown);
  if (hint)
    return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                        _("There is no palette “%s”. Did you mean %s?"), shown,
                        hint);

  if (resembles_hex_list (shown))
    return dapple_palette_parse_hex (&palette, valid, error);

  return dapple_fail (error, DAPPLE_ERROR_NOT_FOUND,
                      _("There is no palette “%s”. Give hex colours, a "
                        "bundled palette’s id, a GIMP palette’s name or a "
                        "file’s path."),
                      shown);
}

static gchar *
get_name (const Place *place, const gchar *text)
{
  if (place->bundled)
    return g_strdup (place->bundled->name);
  if (place->in_gimp)
    return g_strdup (text);

  return place->path ? dapple_catalog_name_file (place->path) : NULL;
}

gboolean
dapple_lookup_named_palette (const gchar   *text,
                             DapplePalette *palette,
                             gchar        **name,
                             GError       **error)
{
  g_autofree gchar *path = NULL;
  Place             place;

  if (dapple_palette_parse_hex (palette, text, NULL))
    return TRUE;

  place = find_place (text);
  path = place.path;
  if (name)
    *name = get_name (&place, text);

  if (place.bundled)
    return dapple_palette_parse_hex (palette, place.bundled->colors, error);
  if (place.in_gimp)
    return dapple_palette_read_gimp (palette, place.in_gimp, error);
  if (place.is_table)
    return dapple_palette_read_table (palette, path, error);
  if (path)
    return dapple_palette_read_file (palette, path, error);

  return fail_as_missing (text, error);
}

gboolean
dapple_lookup_palette (const gchar   *text,
                       DapplePalette *palette,
                       GError       **error)
{
  return dapple_lookup_named_palette (text, palette, NULL, error);
}

gchar *
dapple_lookup_palette_name (const gchar *text)
{
  Place  place = find_place (text);
  gchar *name = get_name (&place, text);

  g_free (place.path);

  return name;
}

gchar *
dapple_lookup_palette_warning (const gchar *text)
{
  Place             place = find_place (text);
  g_autofree gchar *path = place.path;

  return path && ! place.is_table ? dapple_palette_file_get_warning (path) :
                                    NULL;
}

gchar *
dapple_lookup_other_table (const gchar *text, const DapplePalette *used)
{
  Place             place = find_place (text);
  g_autofree gchar *path = place.path;
  DapplePalette     table;

  if (! path || place.is_table ||
      ! dapple_palette_read_table (&table, path, NULL) ||
      dapple_palettes_agree (&table, used))
    return NULL;

  return g_strconcat (path, DAPPLE_TABLE_MARK, NULL);
}
