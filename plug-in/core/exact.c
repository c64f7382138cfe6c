/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/exact.h"

#define MAX_TRIES 20000

void
dapple_exact_add (DappleExactColors *exact, DappleColor color, gint index)
{
  guint32  word = dapple_color_to_word (color);
  guint16 *first = &exact->first[dapple_exact_get_bucket (word)];

  if (dapple_exact_find (exact, word, -1) >= 0)
    return;

  exact->colors[exact->count++] = (DappleExactColor) { word, (guint16) index,
                                                       *first };
  *first = (guint16) exact->count;
}

static gboolean
fill_table (DappleExactTable *table, const DappleExactColor *exact, gint count)
{
  memset (table->words, 0xff, sizeof table->words);

  for (gint i = 0; i < count; i++)
    {
      guint lane = exact[i].word * table->factor >> DAPPLE_EXACT_TABLE_SHIFT;

      if (table->words[lane] != G_MAXUINT32)
        return FALSE;

      table->words[lane] = exact[i].word;
    }

  return TRUE;
}

gboolean
dapple_exact_has_swaps (const DappleExactColors *exact,
                        const DapplePalette     *palette)
{
  for (gint i = 0; i < exact->count; i++)
    if (exact->colors[i].word !=
        dapple_color_to_word (palette->colors[exact->colors[i].index]))
      return TRUE;

  return FALSE;
}

gint
dapple_exact_pack (const DappleExactColors *exact,
                   const DapplePalette     *palette,
                   DappleExactTable        *tables,
                   gint                     max_tables)
{
  gint n_tables = 0;

  if (exact->count > max_tables * DAPPLE_EXACT_PER_TABLE ||
      dapple_exact_has_swaps (exact, palette))
    return -1;

  for (gint done = 0; done < exact->count; done += DAPPLE_EXACT_PER_TABLE)
    {
      DappleExactTable *table = &tables[n_tables++];
      guint32           tries = 0;

      /* About one factor in 400 gives eight words a lane each. */
      do
        {
          if (++tries > MAX_TRIES)
            return -1;

          table->factor = tries * DAPPLE_EXACT_FACTOR << 8;
        }
      while (! fill_table (table, exact->colors + done,
                           MIN (DAPPLE_EXACT_PER_TABLE, exact->count - done)));
    }

  return n_tables;
}

void
dapple_exact_apply (const DappleExactColors *exact,
                    const DapplePixel       *pixels,
                    gint                     count,
                    guint16                 *indices)
{
  for (gint i = 0; i < count; i++)
    {
      DapplePixel pixel = pixels[i];
      DappleColor color = { pixel.r >> 8, pixel.g >> 8, pixel.b >> 8 };
      gint index = dapple_exact_find (exact, dapple_color_to_word (color), -1);

      if (index >= 0 && pixel.r % DAPPLE_LEVEL == 0 &&
          pixel.g % DAPPLE_LEVEL == 0 && pixel.b % DAPPLE_LEVEL == 0)
        indices[i] = (guint16) index;
    }
}
