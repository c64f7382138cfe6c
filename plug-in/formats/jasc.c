/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Paint Shop Pro's .pal: a signature, a version, a count, then the rows. */

#include "formats/format.h"
#include "formats/lines.h"

static gboolean
claims_jasc (const guint8 *data, gsize size)
{
  return dapple_text_opens_with (data, size, "JASC-PAL");
}

static const gchar *
next_row (DappleLines *lines)
{
  const gchar *line;

  do
    line = dapple_lines_next (lines);
  while (line && *line == '#');

  return line;
}

static gboolean
read_number (DappleLines *lines, guint64 *number, GError **error)
{
  const gchar *line = next_row (lines);

  if (line && g_ascii_string_to_unsigned (line, 10, 0, G_MAXINT, number, NULL))
    return TRUE;

  g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
               _("After “JASC-PAL”, write a line with “0100” and a line with "
                 "the number of colours."));

  return dapple_fail_at_line (error, lines);
}

static gboolean
read_jasc (const guint8  *data,
           gsize          size,
           DapplePalette *palette,
           GError       **error)
{
  g_auto (DappleLines) lines = { 0 };
  DappleLines          at_count;
  const gchar         *row;
  guint64              version;
  guint64              count = 0;

  dapple_lines_init (&lines, data, size);
  next_row (&lines);

  if (! read_number (&lines, &version, error) ||
      ! read_number (&lines, &count, error))
    return FALSE;

  at_count = lines;

  while ((row = next_row (&lines)))
    if (! dapple_palette_append_row (palette, row, error))
      return dapple_fail_at_line (error, &lines);

  if (palette->n_colors == (gint) count)
    return TRUE;

  g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
               _("The number of colours is given as %d, but the file has %d. "
                 "Correct the number or the rows."),
               (gint) count, palette->n_colors);

  return dapple_fail_at_line (error, &at_count);
}

const DapplePaletteFormat dapple_jasc_format = { claims_jasc, read_jasc };
