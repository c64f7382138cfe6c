/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/bins.h"

#include "core/sprite/shade.h"

DappleBinTable *
dapple_bin_table_new (void)
{
  DappleBinTable *table = g_new0 (DappleBinTable, 1);

  table->count = 1;
  table->room = 1024;
  table->sums = g_new (DappleBinSums, table->room);
  table->sums[0] = (DappleBinSums) { 0 };

  return table;
}

void
dapple_bin_table_free (DappleBinTable *table)
{
  g_free (table->sums);
  g_free (table);
}

guint16
dapple_bin_table_add (DappleBinTable *table, guint32 key, guint32 guide)
{
  if (table->count > G_MAXUINT16)
    return 0;

  if (table->count == table->room)
    table->sums = g_renew (DappleBinSums, table->sums, table->room *= 2);

  table->sums[table->count] =
      (DappleBinSums) { .key = key,
                        .guide = guide,
                        .all_bits = G_MAXUINT32,
                        .next = table->firsts[dapple_bin_hash (key)] };

  return table->firsts[dapple_bin_hash (key)] = (guint16) table->count++;
}

static gint
compare_bins (gconstpointer one, gconstpointer other)
{
  const DappleBinSums *a = one, *b = other;

  return a->key != b->key ? (a->key < b->key ? -1 : 1) :
                            (a->guide < b->guide ? -1 : 1);
}

void
dapple_bin_table_sort (DappleBinTable *table, DappleSample *samples, gint count)
{
  g_autofree guint16 *numbers = g_new0 (guint16, table->count);

  for (gint i = 1; i < table->count; i++)
    table->sums[i].next = (guint16) i;

  qsort (table->sums + 1, table->count - 1, sizeof *table->sums, compare_bins);

  for (gint i = 1; i < table->count; i++)
    numbers[table->sums[i].next] = (guint16) i;

  for (gint i = 0; i < count; i++)
    {
      samples[i].bin = numbers[samples[i].bin];
      for (gint n = 0; n < DAPPLE_N_NEIGHBORS; n++)
        samples[i].neighbors[n] = numbers[samples[i].neighbors[n]];
    }
}

/* For a bin that was only met among the neighbours. */
static DappleVector
get_middle (guint32 key)
{
  gint level = (gint) key / DAPPLE_BIN_TINTS / DAPPLE_BIN_TINTS;
  gint u = (gint) key / DAPPLE_BIN_TINTS % DAPPLE_BIN_TINTS -
           DAPPLE_BIN_TINTS / 2;
  gint v = (gint) key % DAPPLE_BIN_TINTS - DAPPLE_BIN_TINTS / 2;

  return (DappleVector) { (gfloat) level * DAPPLE_BIN_LIGHTNESS,
                          ((gfloat) u + 0.5f) * DAPPLE_BIN_TINT,
                          ((gfloat) v + 0.5f) * DAPPLE_BIN_TINT };
}

DappleBin *
dapple_bin_table_finish (const DappleBinTable *table, gfloat scale)
{
  DappleBin *bins = g_new0 (DappleBin, table->count);

  for (gint i = 1; i < table->count; i++)
    {
      const DappleBinSums *sums = &table->sums[i];
      guint64              weight = MAX (sums->weight, 1);
      DapplePixel          mean = { (guint16) (sums->sums[0] / weight),
                                    (guint16) (sums->sums[1] / weight),
                                    (guint16) (sums->sums[2] / weight), DAPPLE_FULL };

      bins[i] = (DappleBin) {
        .shade = sums->weight > 0 ? dapple_pixel_to_shade (mean) :
                                    get_middle (sums->key),
        .color = (DappleVector) { mean.r, mean.g, mean.b, DAPPLE_LEVEL } /
                 DAPPLE_LEVEL,
        .guide = sums->guide,
        .weight = (gfloat) sums->weight * scale / 2,
        .trust = (gfloat) sums->trust * scale / 10,
        .is_firm = (guint8) sums->is_firm,
        .is_pure = sums->any_bits == sums->all_bits,
      };
    }

  return bins;
}
