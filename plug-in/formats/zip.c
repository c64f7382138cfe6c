/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Krita's and Procreate's palettes are zip archives. */

#include <archive.h>
#include <archive_entry.h>

#include "formats/bytes.h"
#include "formats/file.h"
#include "formats/format.h"
#include "formats/krita.h"

#define MAX_FILES 256

typedef struct archive Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

static gboolean
claims_zip (const guint8 *data, gsize size)
{
  return dapple_has_magic (data, size, 0, "PK\3\4") ||
         dapple_has_magic (data, size, 0, "PK\5\6");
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

static gboolean
read_zip (const guint8  *data,
          gsize          size,
          DapplePalette *palette,
          GError       **error)
{
  g_autoptr (GHashTable) files = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  GBytes *swatches;

  if (! unpack (data, size, files, error))
    return FALSE;

  if (g_hash_table_contains (files, DAPPLE_KRITA_COLORS))
    return dapple_krita_read (files, palette, error);

  swatches = g_hash_table_lookup (files, "Swatches.json");
  if (swatches)
    return dapple_json_format.read (g_bytes_get_data (swatches, NULL),
                                    g_bytes_get_size (swatches), palette,
                                    error);

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("It is a zip archive, but no palette of Krita’s or "
                        "Procreate’s. Unpack it, and choose a palette file "
                        "from it."));
}

const DapplePaletteFormat dapple_zip_format = { claims_zip, read_zip };
