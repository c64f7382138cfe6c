/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The bins while a sampler fills them. Their sums are whole numbers, so the
 * order of the pixels makes no difference.
 */

#pragma once

#include "core/sprite/samples.h"

/* A bin's size, in lightness and in each lane of the tint. */
#define DAPPLE_BIN_LIGHTNESS 2
#define DAPPLE_BIN_TINT      1.5f

#define DAPPLE_BIN_TINTS     46
#define DAPPLE_BIN_HASH_BITS 13

typedef struct
{
  guint64 sums[3], weight, trust;
  guint32 key, guide;
  guint32 any_bits, all_bits; /* of its colours */
  guint16 next;               /* with the same hash */
  guint16 is_firm;
} DappleBinSums;

typedef struct
{
  gint           count, room;
  DappleBinSums *sums;
  guint16        firsts[1 << DAPPLE_BIN_HASH_BITS];
} DappleBinTable;

DappleBinTable *dapple_bin_table_new (void);
void            dapple_bin_table_free (DappleBinTable *table);

/* Returns the new bin's number, or 0 if the table is full. */
guint16
dapple_bin_table_add (DappleBinTable *table, guint32 key, guint32 guide);

/* Puts the bins in an order of their own, and tells the @samples. */
void dapple_bin_table_sort (DappleBinTable *table,
                            DappleSample   *samples,
                            gint            count);

/* A new array, in which a pixel's weight is its own times @scale. */
DappleBin *dapple_bin_table_finish (const DappleBinTable *table, gfloat scale);

/* Of four shades, given as a vector for each lane. */
static inline DappleLanes
dapple_bin_get_keys (const DappleVector *planes)
{
  const gfloat middle = DAPPLE_BIN_TINTS / 2.0f;

  return (__builtin_convertvector (planes[0] / DAPPLE_BIN_LIGHTNESS,
                                   DappleLanes) *
              DAPPLE_BIN_TINTS +
          __builtin_convertvector (planes[1] * (1 / DAPPLE_BIN_TINT) + middle,
                                   DappleLanes)) *
             DAPPLE_BIN_TINTS +
         __builtin_convertvector (planes[2] * (1 / DAPPLE_BIN_TINT) + middle,
                                  DappleLanes);
}

static inline guint
dapple_bin_hash (guint32 key)
{
  return key * 0x9e3779b1u >> (32 - DAPPLE_BIN_HASH_BITS);
}

static inline guint16
dapple_bin_table_find (DappleBinTable *table, guint32 key, guint32 guide)
{
  guint16 number = table->firsts[dapple_bin_hash (key)];

  while (number && ((table->sums[number].key ^ key) |
                    (table->sums[number].guide ^ guide)))
    number = table->sums[number].next;

  return number ? number : dapple_bin_table_add (table, key, guide);
}

static inline void
dapple_bin_sums_add (DappleBinSums *bin,
                     DapplePixel    pixel,
                     guint64        weight,
                     gboolean       is_stray)
{
  guint32 word = dapple_color_to_word (
      (DappleColor) { pixel.r >> 8, pixel.g >> 8, pixel.b >> 8 });

  bin->trust += weight * (10 - 9 * is_stray);
  weight *= 2 - is_stray;
  bin->weight += weight;
  bin->sums[0] += weight * pixel.r;
  bin->sums[1] += weight * pixel.g;
  bin->sums[2] += weight * pixel.b;
  bin->any_bits |= word;
  bin->all_bits &= word;
}
