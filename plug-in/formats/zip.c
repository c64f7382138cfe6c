/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Krita's and Procreate's palettes are zip archives. */

#include <archive.h>
#include <archive_entry.h>
#include <math.h>

#include "formats/color-models.h"
#include "formats/file.h"
#include "formats/format.h"

#define MAX_FILES 256

typedef struct archive Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

#define KRITA_COLORS "colorset.xml"

/* Each of Krita's swatches has a colour in some profile, and a place in a
 * group's grid. The file lists them in no particular order.
 */
typedef struct
{
  GHashTable    *files;
  GHashTable    *profiles; /* GBytes in the files, for each profile's name */
  DapplePalette *palette;
  gint           group;
  gdouble        places[DAPPLE_MAX_COLORS];
} Kpl;

typedef struct
{
  const gchar **names;
  const gchar **values;
} Attributes;

/* Rows and columns are far fewer. */
#define GRID_SIDE 65536.0

static const gchar *
get_text (const Attributes *attributes, const gchar *name)
{
  for (gint i = 0; attributes->names[i]; i++)
    if (g_str_equal (attributes->names[i], name))
      return attributes->values[i];

  return "";
}

/* NaN if it is missing. Some versions wrote the locale's decimal comma. */
static gdouble
get_number (const Attributes *attributes, const gchar *name)
{
  g_autofree gchar *text = g_strdup (get_text (attributes, name));
  gchar            *end;
  gdouble number = g_ascii_strtod (g_strdelimit (text, ",", '.'), &end);

  return end > text && ! *end ? number : NAN;
}

static gboolean
append_in_space (Kpl              *kpl,
                 const Attributes *attributes,
                 const gchar      *channels,
                 GError          **error)
{
  const gchar *space = get_text (attributes, "space");
  GBytes      *profile = g_hash_table_lookup (kpl->profiles, space);
  gdouble      rgb[3];

  for (gint i = 0; i < 3; i++)
    rgb[i] = get_number (attributes, (gchar[]) { channels[i], '\0' });

  /* Krita names its linear profiles g10. */
  if (! profile && *space &&
      ! g_regex_match_simple ("^(?!.*g10).*srgb", space, G_REGEX_CASELESS, 0))
    return dapple_fail_without_profile (error);

  return dapple_palette_append_in_profile (kpl->palette, rgb, profile, error);
}

/* Before version 4.3, Krita scaled all three from 0 to 1. */
static gboolean
append_lab (Kpl *kpl, const Attributes *attributes, GError **error)
{
  gdouble l = get_number (attributes, "L");
  gdouble a = get_number (attributes, "a");
  gdouble b = get_number (attributes, "b");

  if (l <= 1 && a > 0 && a <= 1 && b > 0 && b <= 1)
    return dapple_fail_without_profile (error);

  return dapple_palette_append_lab (kpl->palette, l, a, b, error);
}

static void
read_in_entry (Kpl              *kpl,
               const gchar      *element,
               const Attributes *attributes,
               GError          **error)
{
  gint count = kpl->palette->n_colors;

  if (g_str_equal (element, "RGB") || g_str_equal (element, "sRGB"))
    append_in_space (kpl, attributes, "rgb", error);
  else if (g_str_equal (element, "Gray"))
    append_in_space (kpl, attributes, "ggg", error);
  else if (g_str_equal (element, "Lab"))
    append_lab (kpl, attributes, error);
  else if (g_str_equal (element, "CMYK"))
    dapple_fail_as_ink (error);
  else if (! g_str_equal (element, "Position"))
    dapple_fail_without_profile (error);
  else if (count > 0)
    kpl->places[count - 1] += get_number (attributes, "row") * GRID_SIDE +
                              get_number (attributes, "column");

  if (kpl->palette->n_colors > count)
    kpl->places[count] = kpl->group * GRID_SIDE * GRID_SIDE;
}

static void
on_element (GMarkupParseContext *context,
            const gchar         *element,
            const gchar        **names,
            const gchar        **values,
            gpointer             data,
            GError             **error)
{
  const GSList *parent =
      g_markup_parse_context_get_element_stack (context)->next;
  Attributes attributes = { names, values };
  Kpl       *kpl = data;

  if (parent && g_str_equal (parent->data, "ColorSetEntry"))
    read_in_entry (kpl, element, &attributes, error);
  else if (g_str_equal (element, "Group"))
    kpl->group++;
  else if (g_str_equal (element, "Profile"))
    g_hash_table_insert (
        kpl->profiles, g_strdup (get_text (&attributes, "name")),
        g_hash_table_lookup (kpl->files, get_text (&attributes, "filename")));
}

static gboolean
parse (Kpl *kpl, const gchar *name, GError **error)
{
  static const GMarkupParser      parser = { .start_element = on_element };
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&parser, 0, kpl, NULL);
  g_auto (DappleLines) lines = { 0 };
  g_autoptr (GError)   cause = NULL;
  GBytes              *file = g_hash_table_lookup (kpl->files, name);

  if (! file || g_bytes_get_size (file) == 0)
    return TRUE;

  dapple_lines_init (&lines, g_bytes_get_data (file, NULL),
                     g_bytes_get_size (file));
  if (g_markup_parse_context_parse (context, lines.text, -1, &cause) &&
      g_markup_parse_context_end_parse (context, &cause))
    return TRUE;

  if (cause->domain != DAPPLE_ERROR)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("The %s in it is damaged. Save the palette again in "
                          "Krita."),
                        name);

  g_propagate_error (error, g_steal_pointer (&cause));

  return FALSE;
}

/* @files has GBytes for each name in the archive. */
static gboolean
read_krita (GHashTable *files, DapplePalette *palette, GError **error)
{
  g_autoptr (GHashTable) profiles =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Kpl kpl = { .files = files, .profiles = profiles, .palette = palette };

  if (! parse (&kpl, "profiles.xml", error) ||
      ! parse (&kpl, KRITA_COLORS, error))
    return FALSE;

  dapple_palette_sort_by_place (palette, kpl.places);

  return TRUE;
}

static gboolean
fail_as_damaged (GError **error)
{
  return dapple_fail (
      error, DAPPLE_ERROR_INVALID,
      _("The zip archive is damaged, cut short or locked. Save "
        "or download it again."));
}

static gboolean
fail_as_large (GError **error)
{
  return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                      _("The zip archive holds more than %d MiB or %d files, "
                        "which is the limit. Unpack it, and choose a palette "
                        "file from it."),
                      DAPPLE_MAX_FILE_MIB, MAX_FILES);
}

/* An archive may lie about its sizes, so the bytes count against the @room. */
static GBytes *
unpack_file (Archive *archive, gssize *room, GError **error)
{
  g_autoptr (GString) content = g_string_new (NULL);
  gchar               block[4096];
  gssize              size;

  while ((size = archive_read_data (archive, block, sizeof block)) > 0 &&
         (*room -= size) >= 0)
    g_string_append_len (content, block, size);

  if (size == 0)
    return g_string_free_to_bytes (g_steal_pointer (&content));

  if (size < 0)
    fail_as_damaged (error);
  else
    fail_as_large (error);

  return NULL;
}

static gboolean
unpack (const guint8 *data, gsize size, GHashTable *files, GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  gssize              room = (gssize) DAPPLE_MAX_FILE_MIB << 20;

  archive_read_support_format_zip (archive);
  if (archive_read_open_memory (archive, data, size) != ARCHIVE_OK)
    return fail_as_damaged (error);

  for (gint i = 0; i <= MAX_FILES; i++)
    {
      struct archive_entry *entry;
      gint                  status = archive_read_next_header (archive, &entry);
      const gchar          *path;
      GBytes               *content;

      if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return status == ARCHIVE_EOF || fail_as_damaged (error);

      content = unpack_file (archive, &room, error);
      if (! content)
        return FALSE;

      /* There is none if the locale cannot spell it. */
      path = archive_entry_pathname (entry);
      g_hash_table_insert (files, g_path_get_basename (path ? path : ""),
                           content);
    }

  return fail_as_large (error);
}

gboolean
dapple_read_zip (const guint8  *data,
                 gsize          size,
                 DapplePalette *palette,
                 GError       **error)
{
  g_autoptr (GHashTable) files = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_auto (DappleLines) json = { 0 };
  GBytes              *swatches;

  if (! unpack (data, size, files, error))
    return FALSE;

  if (g_hash_table_contains (files, KRITA_COLORS))
    return read_krita (files, palette, error);

  swatches = g_hash_table_lookup (files, "Swatches.json");
  if (swatches)
    {
      dapple_lines_init (&json, g_bytes_get_data (swatches, NULL),
                         g_bytes_get_size (swatches));
      return dapple_read_json (&json, palette, error);
    }

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("It is a zip archive, but no palette of Krita’s or "
                        "Procreate’s. Unpack it, and choose a palette file "
                        "from it."));
}
