/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/reduce/enlarged.h"

#include "core/picture.h"

static gint
get_common_divisor (gint a, gint b)
{
  return b == 0 ? a : get_common_divisor (b, a % b);
}

/* Hidden colours do not count. */
static void
read_words (const DappleView *source, DappleRect row, guint32 *words)
{
  DappleRect inside = dapple_rect_intersect (row, source->rect);

  memset (words, 0, row.width * sizeof (guint32));
  if (inside.width > 0 && inside.height > 0)
    dapple_view_read_rgba8 (source, inside.x, inside.y, inside.width,
                            (guint8 *) (words + inside.x - row.x));

  for (gint x = 0; x < row.width; x++)
    words[x] = GUINT32_FROM_LE (words[x]) & DAPPLE_WORD_ALPHA ? words[x] : 0;
}

void
dapple_find_blocks (const DappleView *source,
                    DappleRect        from,
                    gint             *width,
                    gint             *height)
{
  gsize               length = from.width;
  g_autofree guint32 *rows = g_new0 (guint32, 2 * length);

  *width = from.width;
  *height = from.height;

  for (gint y = 0; y < from.height && (*width > 1 || *height > 1); y++)
    {
      guint32 *row = rows + y % 2 * length;

      read_words (source, (DappleRect) { from.x, from.y + y, from.width, 1 },
                  row);

      if (y > 0 && memcmp (rows, rows + length, length * sizeof (guint32)) == 0)
        continue;

      *height = get_common_divisor (*height, y);
      for (gint x = 1; x < from.width; x++)
        if (row[x] != row[x - 1])
          *width = get_common_divisor (*width, x);
    }
}

gint
dapple_find_enlargement (const DappleView *source, DappleRect from)
{
  gint width, height;

  dapple_find_blocks (source, from, &width, &height);

  return width == from.width && height == from.height ?
             1 :
             get_common_divisor (width, height);
}
