/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/palette-file.h"

#include "formats/bytes.h"
#include "formats/color-table.h"
#include "formats/file.h"
#include "formats/format.h"
#include "formats/path.h"

/* The first to claim a file reads it, so those with no signature come last. */
static const DapplePaletteFormat *const formats[] = {
  &dapple_gpl_format,      &dapple_jasc_format, &dapple_json_format,
  &dapple_riff_format,     &dapple_ase_format,  &dapple_aseprite_format,
  &dapple_animator_format, &dapple_zip_format,  &dapple_image_format,
  &dapple_foreign_format,  &dapple_aco_format,  &dapple_css_format,
  &dapple_hex_format,      &dapple_raw_format,
};

/* As PowerShell and Excel write text. A raw colour can start with the same
 * mark, but is not followed by so many zeros.
 */
static gboolean
is_utf16 (const guint8 *data, gsize size)
{
  gsize n_zeros = 0;

  if (size % 2 != 0 || (! dapple_has_magic (data, size, 0, "\xff\xfe") &&
                        ! dapple_has_magic (data, size, 0, "\xfe\xff")))
    return FALSE;

  for (gsize i = 2; i < size; i += 2)
    {
      if (data[i] == 0 && data[i + 1] == 0)
        return FALSE;
      n_zeros += data[i + (data[0] == 0xff)] == 0;
    }

  return n_zeros >= 4 && n_zeros > size / 8;
}

gboolean
dapple_palette_read_data (DapplePalette *palette,
                          const guint8  *data,
                          gsize          size,
                          GError       **error)
{
  g_autofree gchar *text = NULL;

  if (is_utf16 (data, size))
    {
      text = g_convert ((const gchar *) data + 2, (gssize) size - 2, "UTF-8",
                        data[0] == 0xff ? "UTF-16LE" : "UTF-16BE", NULL, &size,
                        error);
      if (! text)
        return FALSE;
      data = (const guint8 *) text;
    }

  palette->n_colors = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->claims (data, size))
      return formats[i]->read (data, size, palette, error) &&
             (palette->n_colors > 0 || dapple_fail (error, DAPPLE_ERROR_INVALID,
                                                    _("The file has no "
                                                      "colours.")));

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("It is not a palette in a format that Dapple knows. "
                        "Save it as a GIMP palette, as hex colours or "
                        "as a PNG image."));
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

  return (bytes &&
          dapple_color_table_read (g_bytes_get_data (bytes, NULL),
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
