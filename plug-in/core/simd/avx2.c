/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Built with AVX2 enabled, and called only where the CPU has it. */

#include "core/simd/adjust-loops.h"
#include "core/simd/avx2-lattice.h"
#include "core/simd/sprite-loops.h"

/* How many bytes ahead each kernel asks for its rows. */
#define RAMP_PREFETCH 8192
#define MIX_PREFETCH  1024

static inline __m256i
load (gconstpointer address)
{
  return _mm256_loadu_si256 (address);
}

typedef struct
{
  __m256i words, factor;
} ExactTable;

static inline ExactTable
load_exact_table (const DappleExactTable *table)
{
  return (ExactTable) { load (table->words),
                        _mm256_set1_epi32 ((gint) table->factor) };
}

/* All ones in each lane whose colour is in the table. */
static inline __m256i
find_exact (ExactTable table, __m256i rgb)
{
  __m256i lanes = _mm256_srli_epi32 (_mm256_mullo_epi32 (rgb, table.factor),
                                     DAPPLE_EXACT_TABLE_SHIFT);

  return _mm256_cmpeq_epi32 (rgb,
                             _mm256_permutevar8x32_epi32 (table.words, lanes));
}

G_ALWAYS_INLINE static inline void
ramp_with (gint              n_cuts,
           const DappleCuts *cuts,
           gint              column,
           gint              row,
           const guint8     *source,
           gint              count,
           guint8           *dest)
{
  const gint32    *tones = dapple_cuts_get_row (cuts, row);
  const DappleCuts own = *cuts; /* which no store to dest can change */
  /* Comparisons give -1, so steps count backwards round the vector. */
  const __m256i colors = _mm256_permutevar8x32_epi32 (
      load (own.colors), _mm256_setr_epi32 (0, 7, 6, 5, 4, 3, 2, 1));
  const __m256i red_blue = _mm256_set1_epi32 (own.red | own.blue << 16);
  const __m256i green = _mm256_set1_epi32 (own.green);
  const __m256i alpha = _mm256_set1_epi32 ((gint) DAPPLE_WORD_ALPHA);
  ExactTable    exact = load_exact_table (&own.exact);

#pragma GCC unroll 2
  for (; count >= DAPPLE_LANES; count -= DAPPLE_LANES,
                                source += sizeof (__m256i),
                                dest += sizeof (__m256i))
    {
      __m256i words = load (source);
      __m256i tone = _mm256_add_epi32 (
          _mm256_madd_epi16 (words & _mm256_set1_epi16 (G_MAXUINT8), red_blue),
          _mm256_madd_epi16 (_mm256_srli_epi16 (words, 8), green));
      __m256i step = _mm256_setzero_si256 ();
      __m256i color;

      __builtin_prefetch (source + RAMP_PREFETCH);

      for (gssize cut = 0; cut < n_cuts; cut++)
        step = _mm256_add_epi32 (
            step, _mm256_cmpgt_epi32 (
                      tone, load (tones + cut * (own.width + DAPPLE_LANES) +
                                  column)));

      color = _mm256_permutevar8x32_epi32 (colors, step) | (words & alpha);
      if (own.has_exact)
        color = (__m256i) _mm256_blendv_ps (
            (Floats) color, (Floats) words,
            (Floats) find_exact (exact, words & ~alpha));

      _mm256_storeu_si256 ((gpointer) dest, color);

      column += DAPPLE_LANES;
      if (column >= own.width)
        column -= own.width;
    }

  dapple_kernels_plain.ramp (cuts, column, row, source, count, dest);
}

/* Four colours are common enough to have their loop unrolled. */
static void
ramp (const DappleCuts *cuts,
      gint              column,
      gint              row,
      const guint8     *source,
      gint              count,
      guint8           *dest)
{
  if (cuts->n_cuts == 3)
    ramp_with (3, cuts, column, row, source, count, dest);
  else
    ramp_with (cuts->n_cuts, cuts, column, row, source, count, dest);
}

static inline void
store_indices (guint16 *indices, __m256i entries)
{
  _mm_storeu_si128 ((gpointer) indices,
                    _mm_packus_epi32 (_mm256_castsi256_si128 (entries),
                                      _mm256_extracti128_si256 (entries, 1)));
}

/* The positions where two buckets start and end. */
static inline __m128
load_ends (const DappleRule *rule, const gint32 *tones)
{
  const gint32 *positions = rule->positions;

  return _mm_loadh_pi (
      (__m128) _mm_loadl_epi64 (
          (gconstpointer) &positions[tones[0] >> DAPPLE_TONE_BUCKET_SHIFT]),
      (gconstpointer) &positions[tones[1] >> DAPPLE_TONE_BUCKET_SHIFT]);
}

static inline Lanes
find_steps (const DappleRule *rule,
            const gint32     *tones,
            const guint16    *thresholds)
{
  __m256 even = _mm256_set_m128 (load_ends (rule, tones + 4),
                                 load_ends (rule, tones));
  __m256 odd = _mm256_set_m128 (load_ends (rule, tones + 6),
                                load_ends (rule, tones + 2));
  Words  wide = (Words) _mm256_cvtepu16_epi32 (
      _mm_loadu_si128 ((gconstpointer) thresholds));
  Lanes push = rule->most_push -
               (Lanes) (wide * rule->push_range / DAPPLE_THRESHOLD_ONE);
  Lanes low = ((Lanes) _mm256_shuffle_ps (even, odd, 0x88) + push -
               DAPPLE_STEP_SLACK) >>
              DAPPLE_STEP_SHIFT;
  Lanes high = ((Lanes) _mm256_shuffle_ps (even, odd, 0xdd) + push +
                DAPPLE_STEP_SLACK) >>
               DAPPLE_STEP_SHIFT;

  if (G_UNLIKELY (_mm256_movemask_ps ((__m256) (low != high))))
    for (gint lane = 0; lane < DAPPLE_LANES; lane++)
      if (low[lane] != high[lane])
        low[lane] = dapple_rule_get_step (rule, tones[lane], thresholds[lane]);

  return (Lanes) _mm256_min_epi32 (
      _mm256_max_epi32 ((__m256i) low, _mm256_setzero_si256 ()),
      _mm256_set1_epi32 (rule->n_steps - 1));
}

static void
follow_rule (const DappleRule  *rule,
             const DapplePixel *pixels,
             const guint16     *thresholds,
             gint               count,
             guint16           *indices)
{
  __m256i first_entries =
      _mm256_cvtepu16_epi32 (_mm_loadu_si128 ((gconstpointer) rule->entries));

  while (count >= DAPPLE_LANES)
    {
      gint32 tones[BATCH * DAPPLE_LANES];
      gint   length = MIN (count / DAPPLE_LANES, BATCH) * DAPPLE_LANES;

      dapple_rule_get_tones (rule, pixels, length, tones);

      for (gint i = 0; i + DAPPLE_LANES <= length; i += DAPPLE_LANES)
        {
          Lanes steps = find_steps (rule, tones + i, thresholds + i);

          store_indices (
              indices + i,
              rule->n_steps <= DAPPLE_LANES ?
                  _mm256_permutevar8x32_epi32 (first_entries, (__m256i) steps) :
                  (__m256i) (Lanes) GATHER (rule->entries, steps));
        }

      pixels += length;
      thresholds += length;
      indices += length;
      count -= length;
    }

  dapple_rule_plain (rule, pixels, thresholds, count, indices);
}

static inline __m256i
choose_entries (const Lookup *lookup)
{
  __m256i results[5], past[3], pair;

  get_mixes (lookup, results);
  for (gint i = 0; i < 3; i++)
    past[i] = _mm256_cmpgt_epi32 (lookup->thresholds, results[i]);

  /* The count of cuts passed, in binary, picks a pair of entries and then one.
   */
  pair = _mm256_blendv_epi8 (results[3], results[4],
                             (past[0] & past[1]) |
                                 (past[2] & (past[0] | past[1])));

  return _mm256_srlv_epi32 (pair, (past[0] ^ past[1] ^ past[2]) &
                                      _mm256_set1_epi32 (16)) &
         _mm256_set1_epi32 (G_MAXUINT16);
}

static void
mix (DappleLattice     *lattice,
     const DapplePixel *pixels,
     const guint16     *thresholds,
     gint               count,
     guint16           *indices)
{
  gint done = 0;

  while (count - done >= DAPPLE_LANES)
    {
      Lookup lookups[BATCH];
      gsize  n_lookups = MIN ((count - done) / DAPPLE_LANES, BATCH);

      for (gsize i = 0; i < n_lookups; i++)
        locate_pixels (&lookups[i], pixels + done + i * DAPPLE_LANES,
                       thresholds + done + i * DAPPLE_LANES);
      fetch_nodes (lattice, lookups, n_lookups);

      for (gsize i = 0; i < n_lookups; i++, done += DAPPLE_LANES)
        store_indices (indices + done, choose_entries (&lookups[i]));
    }

  dapple_kernels_plain.mix (lattice, pixels + done, thresholds + done,
                            count - done, indices + done);
}

static inline __m256i
apply_exact (const DappleMixTables *tables, __m256i rgb, __m256i colors)
{
  Words buckets;
  Lanes firsts;

  for (gint i = 0; i < tables->n_exact_tables; i++)
    colors = _mm256_blendv_epi8 (
        colors, rgb,
        find_exact (load_exact_table (&tables->exact_tables[i]), rgb));

  if (tables->n_exact_tables >= 0)
    return colors;

  buckets = (Words) rgb * DAPPLE_EXACT_FACTOR >> DAPPLE_EXACT_BUCKET_SHIFT;
  firsts = (Lanes) GATHER (tables->exact->first, buckets);

  for (guint lanes = _mm256_movemask_ps ((__m256) (firsts > 0)); lanes;
       lanes &= lanes - 1)
    {
      guint32 word = ((Words) rgb)[__builtin_ctz (lanes)];
      gint    index = dapple_exact_find (tables->exact, word, -1);

      if (index >= 0)
        colors = _mm256_blendv_epi8 (
            colors, _mm256_set1_epi32 ((gint) tables->words[index]),
            (__m256i) ((Words) rgb == word));
    }

  return colors;
}

static inline __m256i
get_colors (const DappleMixTables *tables, __m256i entries)
{
  if (tables->n_colors > 2 * DAPPLE_LANES)
    return (__m256i) (Words) GATHER (tables->words, (Lanes) entries);

  return (__m256i) _mm256_blendv_ps (
      (__m256) _mm256_permutevar8x32_epi32 (load (tables->words), entries),
      (__m256) _mm256_permutevar8x32_epi32 (load (tables->words + DAPPLE_LANES),
                                            entries),
      (__m256) _mm256_slli_epi32 (entries, 28));
}

static void
mix_rgba8 (const DappleMixTables *tables,
           const guint16         *thresholds,
           const guint8          *source,
           gint                   count,
           guint8                *dest)
{
  /* A byte twice over is its 16-bit value. */
  const __m256i red_green = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 (0, 0, 1, 1, 4, 4, 5, 5, 8, 8, 9, 9, 12, 12, 13, 13));
  const __m256i blue = _mm256_broadcastsi128_si256 (_mm_setr_epi8 (
      2, 2, -1, -1, 6, 6, -1, -1, 10, 10, -1, -1, 14, 14, -1, -1));

  while (count >= DAPPLE_LANES)
    {
      Lookup lookups[BATCH];
      gsize  n_lookups = MIN (count / DAPPLE_LANES, BATCH);

      for (gsize i = 0; i < n_lookups; i++, thresholds += DAPPLE_LANES)
        {
          __m256i words = load (source + i * sizeof (__m256i));

          locate (&lookups[i], _mm256_shuffle_epi8 (words, red_green),
                  _mm256_shuffle_epi8 (words, blue), thresholds);
        }

      fetch_nodes (tables->lattice, lookups, n_lookups);

      for (gsize i = 0; i < n_lookups; i++, count -= DAPPLE_LANES,
                 source += sizeof (__m256i), dest += sizeof (__m256i))
        {
          __m256i words = load (source);
          __m256i rgb = words & _mm256_set1_epi32 (~DAPPLE_WORD_ALPHA);
          __m256i colors = get_colors (tables, choose_entries (&lookups[i]));

          __builtin_prefetch (source + MIX_PREFETCH);
          __builtin_prefetch (dest + MIX_PREFETCH);

          _mm256_storeu_si256 ((gpointer) dest,
                               apply_exact (tables, rgb, colors) |
                                   (words ^ rgb));
        }
    }

  dapple_kernels_plain.mix_rgba8 (tables, thresholds, source, count, dest);
}

const DappleKernels dapple_kernels_avx2 = { "avx2",      ramp,
                                            mix,         dapple_diffuse_avx2,
                                            mix_rgba8,   adjust,
                                            follow_rule, SPRITE_KERNELS };
