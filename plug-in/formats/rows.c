/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Text files with a row of three numbers for each colour. */

#include "formats/format.h"

#define GAPS " \t,;"

/* A row such as "255 0 77 Red". Whatever follows the three numbers is an alpha,
 * a name or a comment.
 */
static gboolean
append_row (DapplePalette *palette, const gchar *row, GError **error)
{
  const gchar *next = row;
  guint32      rgb = 0;

  for (gint i = 0; i < 3; i++)
    {
      gsize   n_digits = strspn (next, "0123456789");
      guint64 level = g_ascii_strtoull (next, NULL, 10);

      next += n_digits;
      if (n_digits == 0 || level > 255 ||
          (*next && ! strchr (GAPS "#/", *next)))
        {
          g_autofree gchar *shown = dapple_excerpt (row);

          return dapple_fail (error, DAPPLE_ERROR_INVALID,
                              _("“%s” is not a colour. Write three whole "
                                "numbers from 0 to 255."),
                              shown);
        }

      rgb = rgb << 8 | (guint32) level;
      next += strspn (next, GAPS);
    }

  return dapple_palette_append (palette, dapple_color_unpack (rgb), error);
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

/* GIMP's .gpl, also as Aseprite, Krita and Lospec write it. */
gboolean
dapple_read_gpl (DappleLines *lines, DapplePalette *palette, GError **error)
{
  const gchar *line;

  while ((line = dapple_lines_next (lines)))
    if (! is_heading (line) && ! append_row (palette, line, error))
      return dapple_fail_at_line (error, lines->number);

  return TRUE;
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

  return dapple_fail_at_line (error, lines->number);
}

/* Paint Shop Pro's .pal: a signature, a version, a count, then the rows. */
gboolean
dapple_read_jasc (DappleLines *lines, DapplePalette *palette, GError **error)
{
  const gchar *row;
  guint64      version, count = 0;
  gint         count_line;

  next_row (lines);
  if (! read_number (lines, &version, error) ||
      ! read_number (lines, &count, error))
    return FALSE;

  count_line = lines->number;
  while ((row = next_row (lines)))
    if (! append_row (palette, row, error))
      return dapple_fail_at_line (error, lines->number);

  if (palette->n_colors == (gint) count)
    return TRUE;

  g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_INVALID,
               _("The number of colours is given as %d, but the file has %d. "
                 "Correct the number or the rows."),
               (gint) count, palette->n_colors);

  return dapple_fail_at_line (error, count_line);
}
