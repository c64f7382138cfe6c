/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/palette-file.h"

#include "formats/file.h"
#include "formats/format.h"
#include "formats/path.h"
#include "formats/picture.h"

#define has(offset, magic) dapple_has_magic (data, size, offset, magic)

static DappleBytesReader *
find_by_signature (const guint8 *data, gsize size)
{
  if (has (0, "RIFF") && has (8, "PAL "))
    return dapple_read_riff;
  if (has (0, "ASEF"))
    return dapple_read_ase;

  /* A small file's size ends in two zeros, even if the file was cut short. */
  if (has (4, "\xe0\xa5") &&
      (has (2, "\0\0") || dapple_get_le32 (data) == size))
    return dapple_read_aseprite;
  if (has (2, "\0\0\x23\xb1\0\0"))
    return dapple_read_animator;
  if (has (0, "PK\3\4") || has (0, "PK\5\6"))
    return dapple_read_zip;

  return dapple_picture_has_signature (data, size) ? dapple_read_image : NULL;
}

/* Whether it is no text in any encoding that extends ASCII. */
static gboolean
has_control_bytes (const guint8 *data, gsize size)
{
  /* DOS ends a text with one, and C with another. */
  for (gsize i = 0; i + 1 < size; i++)
    if (data[i] < ' ' && ! g_ascii_isspace (data[i]))
      return TRUE;

  return FALSE;
}

static gboolean
opens_with (const gchar *text, const gchar *words)
{
  return g_ascii_strncasecmp (text + strspn (text, " \t\r\n\f"), words,
                              strlen (words)) == 0;
}

static gboolean
is_json (const gchar *text)
{
  return strchr (text, ':') &&
         g_regex_match_simple ("\\A\\s*+\\[?\\s*+\\{", text, 0, 0);
}

/* From the surest sign to the weakest. */
static gboolean
guess_and_read (const guint8  *data,
                gsize          size,
                DapplePalette *palette,
                GError       **error)
{
  g_auto (DappleLines) lines = { 0 };
  gboolean             is_text = ! has_control_bytes (data, size);

  dapple_lines_init (&lines, data, size);

  if (opens_with (lines.text, "GIMP Palette"))
    return dapple_read_gpl (&lines, palette, error);
  if (opens_with (lines.text, "JASC-PAL"))
    return dapple_read_jasc (&lines, palette, error);
  if (is_text && is_json (lines.text))
    return dapple_read_json (&lines, palette, error);
  if (! dapple_check_not_foreign (data, size, error))
    return FALSE;
  if (dapple_may_be_aco (data, size))
    return dapple_read_aco (data, size, palette, error);
  if (is_text && dapple_may_be_css (lines.text))
    return dapple_read_css (&lines, palette, error);
  if (dapple_may_be_hex (data, size))
    return dapple_read_hex (&lines, palette, error);
  if (dapple_may_be_raw (data, size))
    return dapple_read_raw (data, size, palette, error);

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("It is not a palette in a format that Dapple knows. "
                        "Save it as a GIMP palette, as hex colours or "
                        "as a PNG image."));
}

gboolean
dapple_palette_read_data (DapplePalette *palette,
                          const guint8  *data,
                          gsize          size,
                          GError       **error)
{
  g_autofree gchar  *text = dapple_text_from_utf16 (data, size);
  DappleBytesReader *reader;

  /* Raw colours can start with the same two bytes, but they come out longer. */
  if (text && strlen (text) < size)
    {
      data = (const guint8 *) text;
      size = strlen (text);
    }

  palette->n_colors = 0;
  reader = find_by_signature (data, size);

  return (reader ? reader : guess_and_read) (data, size, palette, error) &&
         (palette->n_colors > 0 ||
          dapple_fail (error, DAPPLE_ERROR_INVALID,
                       _("The file has no colours.")));
}

gboolean
dapple_palette_read_file (DapplePalette *palette,
                          const gchar   *path,
                          GError       **error)
{
  g_autoptr (GBytes) bytes = dapple_file_read (path, error);

  return (bytes &&
          dapple_palette_read_data (palette, g_bytes_get_data (bytes, NULL),
                                    g_bytes_get_size (bytes), error)) ||
         dapple_fail_in_file (error, path);
}

gboolean
dapple_palette_read_table (DapplePalette *palette,
                           const gchar   *path,
                           GError       **error)
{
  g_autoptr (GBytes) bytes = dapple_file_read (path, error);

  palette->n_colors = 0;

  return (bytes &&
          dapple_read_image_table (g_bytes_get_data (bytes, NULL),
                                   g_bytes_get_size (bytes), palette, error)) ||
         dapple_fail_in_file (error, path);
}

gchar *
dapple_palette_find_table (const gchar *text)
{
  g_autofree gchar *path = dapple_path_from_text (text);
  g_autofree gchar *stripped = g_strchomp (g_strdup (text));

  /* The mark may be inside any quotes or after them. */
  gchar *name = g_str_has_suffix (stripped, DAPPLE_TABLE_MARK) ? stripped :
                                                                 path;

  if (! g_str_has_suffix (name, DAPPLE_TABLE_MARK))
    return NULL;

  name[strlen (name) - strlen (DAPPLE_TABLE_MARK)] = '\0';

  return dapple_file_find (name);
}

gchar *
dapple_palette_file_get_warning (const gchar *path)
{
  g_autoptr (GBytes) bytes = dapple_file_read (path, NULL);
  g_autofree gchar  *shown = g_filename_display_basename (path);
  gint               count = bytes ?
                                 dapple_image_count_if_untidy (g_bytes_get_data (bytes, NULL),
                                                               g_bytes_get_size (bytes)) :
                                 0;

  if (count == 0)
    return NULL;

  return g_strdup_printf (
      g_dngettext (
          GETTEXT_PACKAGE,
          "“%s” gives a palette of %d colour, with any labels, lines and noise. If that is too many, use an image of plain swatches.",
          "“%s” gives a palette of %d colours, with any labels, lines and noise. If that is too many, use an image of plain swatches.",
          count),
      shown, count);
}
