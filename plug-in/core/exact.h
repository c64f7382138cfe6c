/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Colours that go straight to a palette entry, whatever the pattern says:
 * palette colours that must stay, and the colours of a palette swap.
 */

#pragma once

#include "core/palette.h"

#define DAPPLE_EXACT_BUCKET_SHIFT 17
#define DAPPLE_EXACT_FACTOR       0x9e3779b1u
#define DAPPLE_EXACT_PER_TABLE    8
#define DAPPLE_EXACT_TABLE_SHIFT  29

typedef struct
{
  guint32 word;
  guint16 index;
  guint16 next; /* the number of the next colour in the bucket, from 1 */
} DappleExactColor;

/* Start it as all zeros. */
typedef struct
{
  gint             count;
  DappleExactColor colors[2 * DAPPLE_MAX_COLORS];
  guint16          first[(G_MAXUINT32 >> DAPPLE_EXACT_BUCKET_SHIFT) + 1];
} DappleExactColors;

/* A few colours that stay as they are, in the form of a vector. A word's only
 * possible lane is the top three bits of its product with the factor, which
 * ignores the word's top byte.
 */
typedef struct
{
  guint32 words[DAPPLE_EXACT_PER_TABLE];
  guint32 factor;
} DappleExactTable;

/* The first index given for a colour wins. */
void dapple_exact_add (DappleExactColors *exact, DappleColor color, gint index);

/* Whether a colour goes to an entry of another colour. */
gboolean dapple_exact_has_swaps (const DappleExactColors *exact,
                                 const DapplePalette     *palette);

/* Returns how many @tables it filled, or -1 if @max_tables are too few or a
 * colour is swapped for another.
 */
gint dapple_exact_pack (const DappleExactColors *exact,
                        const DapplePalette     *palette,
                        DappleExactTable        *tables,
                        gint                     max_tables);

/* Overwrites the index of each pixel that has one of the colours. */
void dapple_exact_apply (const DappleExactColors *exact,
                         const DapplePixel       *pixels,
                         gint                     count,
                         guint16                 *indices);

static inline guint
dapple_exact_get_bucket (guint32 word)
{
  return word * DAPPLE_EXACT_FACTOR >> DAPPLE_EXACT_BUCKET_SHIFT;
}

/* The index that @word goes to, or @otherwise. */
static inline gint
dapple_exact_find (const DappleExactColors *exact, guint32 word, gint otherwise)
{
  for (guint number = exact->first[dapple_exact_get_bucket (word)];
       G_UNLIKELY (number); number = exact->colors[number - 1].next)
    if (exact->colors[number - 1].word == word)
      return exact->colors[number - 1].index;

  return otherwise;
}
