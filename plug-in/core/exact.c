/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/exact.h"

#define MAX_TRIES 20000

/* Pixels that are worked on at a time, on the stack. */
#define BATCH 256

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

static void
apply_to_batch (const DappleExactColors *exact,
                const DapplePixel       *pixels,
                gint                     count,
                guint16                 *indices)
{
  guint32 words[BATCH];

  for (gint i = 0; i < count; i++)
    words[i] = dapple_pixels_get_channel (pixels, i, 0) >> 8 |
               (dapple_pixels_get_channel (pixels, i, 1) & 0xff00) |
               dapple_pixels_get_channel (pixels, i, 2) >> 8 << 16;

#pragma GCC unroll 8
  for (gint i = 0; i < count; i++)
    if (G_UNLIKELY (exact->first[dapple_exact_get_bucket (words[i])]) &&
        pixels[i].r % DAPPLE_LEVEL == 0 && pixels[i].g % DAPPLE_LEVEL == 0 &&
        pixels[i].b % DAPPLE_LEVEL == 0)
      indices[i] = (guint16) dapple_exact_find (exact, words[i], indices[i]);
}

void
dapple_exact_apply (const DappleExactColors *exact,
                    const DapplePixel       *pixels,
                    gint                     count,
                    guint16                 *indices)
{
  for (gint done = 0; done < count; done += BATCH)
    apply_to_batch (exact, pixels + done, MIN (BATCH, count - done),
                    indices + done);
}
