/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Rows that have more than colours: CSV files, and lists with names. */

#pragma once

#include <glib.h>

/* What the rows so far have shown. Start it as { 0 }. */
typedef struct
{
  gint     n_headings;
  gboolean has_colors;

  /* Of the last heading. Columns count from 1, and 0 is none. */
  guint    n_columns;
  guint    hex_column;
  guint    rgb_columns[3];
  gboolean has_other_model; /* the heading names HSL or the like */
  gint     n_with_levels;   /* rows that gave three numbers */
  gint     highest_level;
} DappleTable;

/* The colours of the next @row as a hex list, which is empty for a heading or a
 * comment. NULL if it has none, or if it is unclear which they are.
 */
gchar *
dapple_table_read_row (DappleTable *table, const gchar *row, GError **error);

/* After the last row. Fails if the numbers may have another top than 255. */
gboolean dapple_table_check_scale (const DappleTable *table, GError **error);
