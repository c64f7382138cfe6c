/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/gimp-palette.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/drawable.h"

#define MAX_COLUMNS 16

gboolean
dapple_palette_read_gimp (DapplePalette *palette,
                          GimpPalette   *source,
                          GError       **error)
{
  gint               n_colors = gimp_palette_get_color_count (source);
  g_autofree guint8 *bytes = NULL;

  if (n_colors < 1 || n_colors > DAPPLE_MAX_COLORS)
    {
      g_autofree gchar *name = gimp_resource_get_name (GIMP_RESOURCE (source));

      if (n_colors < 1)
        return dapple_fail (error, DAPPLE_ERROR_INVALID,
                            _("The GIMP palette “%s” has no colours. Add some "
                              "in the Palette Editor."),
                            name);

      return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                          _("The GIMP palette “%s” has more than %d colours, "
                            "which is the limit. Use a smaller one."),
                          name, DAPPLE_MAX_COLORS);
    }

  bytes = gimp_palette_get_colormap (source, babl_format ("R'G'B' u8"),
                                     &n_colors, NULL);
  if (! bytes)
    return dapple_fail_as_gimp_did (error);

  palette->n_colors = MIN (n_colors, DAPPLE_MAX_COLORS);
  memcpy (palette->colors, bytes, palette->n_colors * sizeof (DappleColor));

  return TRUE;
}

GimpPalette *
dapple_palette_save_to_gimp (const DapplePalette *palette,
                             const gchar         *name,
                             GError             **error)
{
  GimpPalette *saved = gimp_palette_new (name);

  if (! saved)
    {
      dapple_fail_as_gimp_did (error);
      return NULL;
    }

  gimp_palette_set_columns (saved, MIN (palette->n_colors, MAX_COLUMNS));

  for (gint i = 0; i < palette->n_colors; i++)
    {
      g_autofree gchar *hex =
          g_strdup_printf ("%06x", dapple_color_pack (palette->colors[i]));
      gint       entry;
      GeglColor *color = gegl_color_new (NULL);

      gegl_color_set_pixel (color, babl_format ("R'G'B' u8"),
                            &palette->colors[i]);
      gimp_palette_add_entry (saved, hex, color, &entry);
      g_object_unref (color);
    }

  return saved;
}
