/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Error diffusion as a wavefront: eight rows at once, with a lane for each.
 *
 * A pixel needs the errors of the row above only up to its right-hand
 * neighbour. So each row can follow LAG pixels behind the one above, and at any
 * step the eight pixels are independent (loop skewing):
 *
 *     row 0   . . . . . . x
 *     row 1   . . . . x
 *     row 2   . . x
 *
 * Each step does for its eight pixels what diffuse_pixel() in plain.c does:
 *
 * 1. Find the mix of each in the lattice. That needs no error, so it is done
 * for a batch of steps ahead.
 * 2. Gather the neighbours' errors. They stay in registers, and move down a
 * lane for the next row. Only the last two rows' are stored, for the next band.
 * 3. Choose the mix's colour that is nearest to the mix plus that error.
 *
 * Nothing here is fitted. Sums are in plain.c's order, so the results are
 * equal.
 */

#include "core/simd/avx2-lattice.h"

#define LAG 2

G_STATIC_ASSERT (DAPPLE_BAND_ROWS == DAPPLE_LANES);

/* One channel of each lane's neighbours' errors. */
typedef struct
{
  Floats behind[2];
  Floats above[3]; /* from the right-hand neighbour leftwards */
} Errors;

typedef struct
{
  const DappleMixTables *tables;
  const DappleBand      *band;
  DappleShares           shares;
  gint                   width;
  const DappleVector    *rows_above[2];
  DappleVector          *last_rows[2];
  Errors                 errors[3];
} Wavefront;

static const Lanes rows = { 0, 1, 2, 3, 4, 5, 6, 7 };

/* Each lane's place in the band's arrays. One that is past an end waits there.
 */
static inline Lanes
get_places (const Wavefront *front, gint step, Lanes *inside)
{
  Lanes x = step - LAG * rows;
  Lanes held = (Lanes) _mm256_min_epi32 ((__m256i) (x & (x > 0)),
                                         _mm256_set1_epi32 (front->width - 1));

  *inside = held == x;

  return held + rows * (gint32) front->band->stride;
}

static inline void
locate_step (const Wavefront *front, gint step, Lookup *lookup)
{
  Lanes       inside;
  Lanes       at = get_places (front, step, &inside);
  guint16     thresholds[] = GATHER (front->band->thresholds, at);
  DapplePixel pixels[] = GATHER (front->band->pixels, at);

  locate_pixels (lookup, pixels, thresholds);
}

/* Hands each lane's value to the next row's. The first row's comes from
 * outside. */
static inline Floats
pass_down (Floats values, gfloat first)
{
  return _mm256_blend_ps (
      _mm256_permutevar8x32_ps (values, (__m256i) (rows - 1)),
      _mm256_set1_ps (first), 1);
}

/* The sum is in the order of dapple_band_start_sweep(), and so as exact. */
static inline Floats
collect_error (Wavefront *front, gint step, gint channel)
{
  const DappleShares *shares = &front->shares;
  Errors             *errors = &front->errors[channel];
  gint                x = MIN (step, front->width - 1);
  Floats              two_above = pass_down (errors->above[2],
                                             front->rows_above[1][x][channel]);

  errors->above[2] = errors->above[1];
  errors->above[1] = errors->above[0];
  errors->above[0] = pass_down (errors->behind[0],
                                front->rows_above[0][x + 1][channel]);

  return errors->above[2] * shares->below[3] +
         errors->above[1] * shares->below[2] +
         two_above * shares->two_below[2] +
         errors->above[0] * shares->below[1] +
         errors->behind[1] * shares->ahead[1] +
         errors->behind[0] * shares->ahead[0];
}

static inline Floats
get_sum (__m256i cut, gfloat middle)
{
  Floats sum = _mm256_min_ps (
      _mm256_cvtepi32_ps (_mm256_max_epi32 (cut, _mm256_setzero_si256 ())) *
          (1.0f / DAPPLE_CUT_ONE),
      _mm256_set1_ps (1));
  Floats upper;

  if (middle == 0.5f)
    return sum;

  upper = _mm256_max_ps (sum - middle, _mm256_setzero_ps ());

  return (sum - upper) * (0.5f / middle) + upper * (0.5f / (1 - middle));
}

/* One colour of each lane's mix, by channel. */
static inline void
get_points (const DappleMixTables *tables,
            const Lookup          *lookup,
            gint                   color,
            Floats                *points)
{
  __m256i pairs[4], channels[4];

  for (gint i = 0; i < 4; i++)
    pairs[i] = _mm256_loadu2_m128i (
        (gconstpointer) &tables->points[lookup->nodes[i + 4]->entries[color]],
        (gconstpointer) &tables->points[lookup->nodes[i]->entries[color]]);

  transpose_halves (pairs, channels);
  for (gint channel = 0; channel < 3; channel++)
    points[channel] = (Floats) channels[channel];
}

static inline void
take_step (Wavefront *front, gint step, const Lookup *lookup)
{
  guint16 *indices = front->band->indices;
  Lanes    inside;
  Lanes    at = get_places (front, step, &inside);
  Lanes    given = GATHER (indices, at);
  Lanes    open = inside & (given == DAPPLE_UNDECIDED);
  Floats   points[DAPPLE_MIX_SIZE][3], sums[3], goal[3];
  __m256i  mix[5], least = _mm256_set1_epi32 (G_MAXINT32);
  Floats   is_odd, is_late;
  Lanes    passes_on, chosen;

  get_mixes (lookup, mix);
  passes_on = open & (((Lanes) mix[3] & G_MAXUINT16) !=
                      (Lanes) ((Words) mix[4] >> 16));

  for (gint i = 0; i < 3; i++)
    sums[i] = get_sum (mix[i], front->tables->cut);
  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    get_points (front->tables, lookup, i, points[i]);

  for (gint c = 0; c < 3; c++)
    goal[c] = points[3][c] + (points[0][c] - points[1][c]) * sums[0] +
              (points[1][c] - points[2][c]) * sums[1] +
              (points[2][c] - points[3][c]) * sums[2] +
              collect_error (front, step, c);

  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    {
      Floats *miss = points[i];

      for (gint c = 0; c < 3; c++)
        miss[c] = goal[c] - miss[c];

      least = _mm256_min_epi32 (
          least, (__m256i) (((Lanes) (miss[0] * miss[0] + miss[1] * miss[1] +
                                      miss[2] * miss[2]) &
                             ~3) |
                            i));
    }

  is_odd = (Floats) ((Words) least << 31);
  is_late = (Floats) ((Words) least << 30);

  for (gint c = 0; c < 3; c++)
    {
      Floats miss = _mm256_blendv_ps (
          _mm256_blendv_ps (points[0][c], points[1][c], is_odd),
          _mm256_blendv_ps (points[2][c], points[3][c], is_odd), is_late);

      front->errors[c].behind[1] = front->errors[c].behind[0];
      front->errors[c].behind[0] = (Floats) ((Lanes) miss & passes_on);
    }

  chosen = (Lanes) ((Words) _mm256_blendv_ps ((Floats) mix[3], (Floats) mix[4],
                                              is_late) >>
                    ((Words) is_odd >> 27));
  chosen = (chosen & open) | (given & ~open);
  for (gint lane = 0; lane < DAPPLE_LANES; lane++)
    indices[at[lane]] = (guint16) chosen[lane];

  /* The last rows are far enough behind to overwrite what the first has read.
   */
  for (gint i = 0, lane = DAPPLE_LANES - 1; i < 2; i++, lane--)
    if (inside[lane])
      front->last_rows[i][step - LAG * lane] =
          (DappleVector) { front->errors[0].behind[0][lane],
                           front->errors[1].behind[0][lane],
                           front->errors[2].behind[0][lane], 0 };
}

void
dapple_diffuse_avx2 (const DappleMixTables *tables, const DappleBand *band)
{
  DappleDiffuser *diffuser = band->diffuser;
  Wavefront       front = { .tables = tables,
                            .band = band,
                            .shares = diffuser->shares,
                            .width = diffuser->width };
  gint            n_steps = front.width + LAG * (DAPPLE_LANES - 1);

  if (band->n_rows < DAPPLE_LANES || diffuser->is_wide)
    {
      dapple_diffuse_plain (tables, band);
      return;
    }

  for (gint i = 0; i < 2; i++)
    {
      front.rows_above[i] =
          dapple_diffuser_get_errors (diffuser, band->first_row - 1 - i);
      front.last_rows[i] = dapple_diffuser_get_errors (
          diffuser, band->first_row + DAPPLE_LANES - 1 - i);
    }

  for (gint channel = 0; channel < 3; channel++)
    front.errors[channel].above[0][0] = front.rows_above[0][0][channel];

  for (gint step = 0; step < n_steps; step += BATCH)
    {
      gint   length = MIN (BATCH, n_steps - step);
      Lookup lookups[BATCH];

      for (gint i = 0; i < length; i++)
        locate_step (&front, step + i, &lookups[i]);

      fetch_nodes (tables->lattice, lookups, length);

      for (gint i = 0; i < length; i++)
        take_step (&front, step + i, &lookups[i]);
    }
}
