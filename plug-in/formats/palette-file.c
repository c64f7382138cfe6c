/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/palette-file.h"

#include "formats/file.h"
#include "formats/format.h"

/* The first to claim a file reads it, so those with no signature come last. */
static const DapplePaletteFormat *const formats[] = {
  &dapple_gpl_format,   &dapple_jasc_format, &dapple_json_format,
  &dapple_riff_format,  &dapple_ase_format,  &dapple_aseprite_format,
  &dapple_image_format, &dapple_aco_format,  &dapple_hex_format,
  &dapple_raw_format,
};

gboolean
dapple_palette_read_data (DapplePalette *palette,
                          const guint8  *data,
                          gsize          size,
                          GError       **error)
{
  palette->n_colors = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->claims (data, size))
      return formats[i]->read (data, size, palette, error) &&
             (palette->n_colors > 0 || dapple_fail (error, DAPPLE_ERROR_INVALID,
                                                    _("The file has no "
                                                      "colours.")));

  return dapple_fail (error, DAPPLE_ERROR_INVALID,
                      _("It is not a palette in a format that Dapple knows. "
                        "Save it as a GIMP palette, as hex colours in UTF-8 "
                        "text, or as a PNG image."));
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
