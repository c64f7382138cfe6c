/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/palette-file.h"

#include "formats/color-table.h"
#include "formats/file.h"
#include "formats/format.h"
#include "formats/lines.h"
#include "formats/path.h"

/* The first to claim a file reads it, so those with no signature come last. */
static const DapplePaletteFormat *const formats[] = {
  &dapple_gpl_format,      &dapple_jasc_format, &dapple_json_format,
  &dapple_riff_format,     &dapple_ase_format,  &dapple_aseprite_format,
  &dapple_animator_format, &dapple_zip_format,  &dapple_image_format,
  &dapple_foreign_format,  &dapple_aco_format,  &dapple_css_format,
  &dapple_hex_format,      &dapple_raw_format,
};

gboolean
dapple_palette_read_data (DapplePalette *palette,
                          const guint8  *data,
                          gsize          size,
                          GError       **error)
{
  g_autofree gchar *text = dapple_text_from_utf16 (data, size);

  /* Raw colours can start with the same two bytes, but they come out longer. */
  if (text && strlen (text) < size)
    {
      data = (const guint8 *) text;
      size = strlen (text);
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
