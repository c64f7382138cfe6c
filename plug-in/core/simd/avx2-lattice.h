/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Looking eight pixels up in the lattice at once. */

#pragma once

#include <immintrin.h>

#include "core/simd/kernels.h"

typedef gint32  Lanes __attribute__ ((vector_size (32)));
typedef guint32 Words __attribute__ ((vector_size (32)));
typedef gfloat  Floats __attribute__ ((vector_size (32)));

/* Eight items of an array. On many CPUs this beats the gather instruction. */
#define GATHER(array, at)                                                      \
  { (array)[(at)[0]], (array)[(at)[1]], (array)[(at)[2]], (array)[(at)[3]],    \
    (array)[(at)[4]], (array)[(at)[5]], (array)[(at)[6]], (array)[(at)[7]] }

/* Eight pixels on their way through the lattice. */
typedef struct
{
  __m256i           red_green; /* distances from the node */
  __m256i           blue_base;
  __m256i           thresholds;
  gint32            numbers[DAPPLE_LANES];
  const DappleNode *nodes[DAPPLE_LANES];
} Lookup;

/* Each stage runs over a batch, so that many loads from the lattice overlap. */
#define BATCH 16

/* Each lane of @red_green holds both channels. */
static inline void
locate (Lookup        *lookup,
        __m256i        red_green,
        __m256i        blue,
        const guint16 *thresholds)
{
  const __m256i strides = _mm256_set1_epi32 (
      DAPPLE_LATTICE_SIDE << 16 | DAPPLE_LATTICE_SIDE * DAPPLE_LATTICE_SIDE);
  __m256i threshold =
      _mm256_cvtepu16_epi32 (_mm_loadu_si128 ((gconstpointer) thresholds));
  __m256i jitter = (__m256i) DAPPLE_JITTER ((Lanes) threshold);
  __m256i steps, blue_steps;

  red_green = _mm256_srli_epi16 (red_green, 1);
  blue = _mm256_srli_epi16 (blue, 1);
  steps = _mm256_srli_epi16 (
      _mm256_add_epi16 (red_green, jitter | _mm256_slli_epi32 (jitter, 16)),
      DAPPLE_NODE_SHIFT);
  blue_steps = _mm256_srli_epi16 (_mm256_add_epi16 (blue, jitter),
                                  DAPPLE_NODE_SHIFT);

  lookup->red_green = _mm256_sub_epi16 (
      red_green, _mm256_slli_epi16 (steps, DAPPLE_NODE_SHIFT));
  lookup->blue_base =
      _mm256_sub_epi16 (blue,
                        _mm256_slli_epi16 (blue_steps, DAPPLE_NODE_SHIFT)) |
      _mm256_set1_epi32 (DAPPLE_CUT_BASE_UNIT << 16);
  lookup->thresholds = _mm256_slli_epi32 (threshold, DAPPLE_THRESHOLD_TO_CUT);
  _mm256_storeu_si256 (
      (gpointer) lookup->numbers,
      _mm256_add_epi32 (_mm256_madd_epi16 (steps, strides), blue_steps));
}

static inline void
locate_pixels (Lookup            *lookup,
               const DapplePixel *pixels,
               const guint16     *thresholds)
{
  __m256 even = (__m256) _mm256_loadu2_m128i ((gconstpointer) (pixels + 4),
                                              (gconstpointer) pixels);
  __m256 odd = (__m256) _mm256_loadu2_m128i ((gconstpointer) (pixels + 6),
                                             (gconstpointer) (pixels + 2));

  locate (lookup, (__m256i) _mm256_shuffle_ps (even, odd, 0x88),
          (__m256i) _mm256_shuffle_ps (even, odd, 0xdd) &
              _mm256_set1_epi32 (G_MAXUINT16),
          thresholds);
}

static inline void
fetch_nodes (DappleLattice *lattice, Lookup *lookups, gsize n_lookups)
{
  for (gsize i = 0; i < n_lookups; i++)
#pragma GCC unroll 8
    for (gint lane = 0; lane < DAPPLE_LANES; lane++)
      lookups[i].nodes[lane] =
          dapple_lattice_get_node (lattice, lookups[i].numbers[lane]);
}

/* Transposes the low halves of four vectors, and their high halves. */
static inline void
transpose_halves (const __m256i *rows, __m256i *columns)
{
  __m256i pairs[4];

  for (gint i = 0; i < 4; i += 2)
    {
      pairs[i] = _mm256_unpacklo_epi32 (rows[i], rows[i + 1]);
      pairs[i + 1] = _mm256_unpackhi_epi32 (rows[i], rows[i + 1]);
    }

  columns[0] = _mm256_unpacklo_epi64 (pairs[0], pairs[2]);
  columns[1] = _mm256_unpackhi_epi64 (pairs[0], pairs[2]);
  columns[2] = _mm256_unpacklo_epi64 (pairs[1], pairs[3]);
  columns[3] = _mm256_unpackhi_epi64 (pairs[1], pairs[3]);
}

/* Turns one half of each of eight nodes into a vector for each of its words. */
static inline void
transpose (const DappleNode *const *nodes, gint half, __m256i *columns)
{
  __m256i rows[4];

  for (gint i = 0; i < 4; i++)
    rows[i] = _mm256_loadu2_m128i ((const __m128i *) nodes[i + 4] + half,
                                   (const __m128i *) nodes[i] + half);

  transpose_halves (rows, columns);
}

/* Gives the three cuts, then the first and the second pair of entries. */
static inline void
get_mixes (const Lookup *lookup, __m256i *results)
{
  __m256i columns[8];

  transpose (lookup->nodes, 0, columns);
  transpose (lookup->nodes, 1, columns + 4);

  for (gsize i = 0; i < 3; i++)
    results[i] = _mm256_add_epi32 (
        _mm256_madd_epi16 (columns[2 * i], lookup->red_green),
        _mm256_madd_epi16 (columns[2 * i + 1], lookup->blue_base));

  results[3] = columns[6];
  results[4] = columns[7];
}
