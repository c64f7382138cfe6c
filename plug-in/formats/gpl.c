/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* GIMP's .gpl, also as Aseprite, Krita and Lospec write it. */

#include "formats/format.h"
#include "formats/lines.h"

static gboolean
claims_gpl (const guint8 *data, gsize size)
{
  return dapple_text_opens_with (data, size, "GIMP Palette");
}

static gboolean
is_heading (const gchar *line)
{
  static const gchar *const labels[] = { "#", "GIMP Palette",
                                         "Name:", "Columns:", "Channels:" };

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_ascii_strncasecmp (line, labels[i], strlen (labels[i])) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
read_gpl (const guint8  *data,
          gsize          size,
          DapplePalette *palette,
          GError       **error)
{
  g_auto (DappleLines) lines = { 0 };
  const gchar         *line;

  dapple_lines_init (&lines, data, size);

  while ((line = dapple_lines_next (&lines)))
    if (! is_heading (line) &&
        ! dapple_palette_append_row (palette, line, error))
      return dapple_fail_at_line (error, &lines);

  return TRUE;
}

const DapplePaletteFormat dapple_gpl_format = { claims_gpl, read_gpl };
