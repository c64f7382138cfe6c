/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pattern/diffusion.h"

/* The row being dithered, and the two above it. */
#define N_ROWS 3

/* Zeros on each side of a row. */
#define BORDER 2

static const DappleDiffusionKernel kernels[] = {
  { DAPPLE_PATTERN_FLOYD_STEINBERG,
    TRUE,
    16,
    { { 7, 0 }, { 0, 3, 5, 1, 0 }, { 0 } } },
  { DAPPLE_PATTERN_ATKINSON,
    FALSE,
    8,
    { { 1, 1 }, { 0, 1, 1, 1, 0 }, { 0, 0, 1, 0, 0 } } },
  { DAPPLE_PATTERN_JARVIS,
    TRUE,
    48,
    { { 7, 5 }, { 3, 5, 7, 5, 3 }, { 1, 3, 5, 3, 1 } } },
  { DAPPLE_PATTERN_STUCKI,
    TRUE,
    42,
    { { 8, 4 }, { 2, 4, 8, 4, 2 }, { 1, 2, 4, 2, 1 } } },
  { DAPPLE_PATTERN_SIERRA,
    TRUE,
    32,
    { { 5, 3 }, { 2, 4, 5, 4, 2 }, { 0, 2, 3, 2, 0 } } },
};

const DappleDiffusionKernel *
dapple_diffusion_kernel_find (DapplePatternKind kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kernels); i++)
    if (kernels[i].kind == kind)
      return &kernels[i];

  return NULL;
}

static gsize
count_bytes (gint width)
{
  return sizeof (DappleDiffuser) +
         sizeof (DappleVector) * N_ROWS * (width + 2 * BORDER);
}

DappleDiffuser *
dapple_diffuser_new (const DappleSettings *settings, gint width)
{
  const DappleDiffusionKernel *kernel =
      dapple_diffusion_kernel_find (settings->pattern);
  DappleDiffuser     *diffuser = g_malloc0 (count_bytes (width));
  const DappleShares *shares = &kernel->shares;
  gfloat              scale = (gfloat) settings->strength / kernel->divisor;

  diffuser->serpentine = kernel->serpentine;
  diffuser->width = width;

  for (gint i = 0; i < 2; i++)
    diffuser->shares.ahead[i] = scale * shares->ahead[i];

  for (gint i = 0; i < 5; i++)
    {
      diffuser->shares.below[i] = scale * shares->below[i];
      diffuser->shares.two_below[i] = scale * shares->two_below[i];
      diffuser->is_wide |= (i % 4 == 0 && shares->below[i] > 0) ||
                           (i != 2 && shares->two_below[i] > 0);
    }

  return diffuser;
}

gsize
dapple_diffuser_get_size (const DappleDiffuser *diffuser)
{
  return count_bytes (diffuser->width);
}

DappleVector *
dapple_diffuser_get_errors (DappleDiffuser *diffuser, gint row)
{
  return diffuser->errors +
         (gsize) dapple_wrap (row, N_ROWS) * (diffuser->width + 2 * BORDER) +
         BORDER;
}

static gint
get_step (const DappleDiffuser *diffuser, gint row)
{
  return diffuser->serpentine && row % 2 ? -1 : 1;
}

static void
add_outer_shares (DappleDiffuser *diffuser, gint row)
{
  DappleVector *errors = dapple_diffuser_get_errors (diffuser, row);

  for (gint up = 1; up <= 2; up++)
    {
      const DappleVector *given = dapple_diffuser_get_errors (diffuser,
                                                              row - up);
      const gfloat       *shares = up == 1 ? diffuser->shares.below :
                                             diffuser->shares.two_below;
      gint                step = get_step (diffuser, row - up);

      for (gint side = 3 - up; side <= 2; side++)
        {
          gfloat from_left = shares[2 + side * step];
          gfloat from_right = shares[2 - side * step];

          for (gint x = 0; x < diffuser->width; x++)
            errors[x] += given[x - side] * from_left +
                         given[x + side] * from_right;
        }
    }
}

DappleSweep
dapple_band_start_sweep (const DappleBand *band, gint number)
{
  DappleDiffuser     *diffuser = band->diffuser;
  const DappleShares  shares = diffuser->shares;
  gint                row = band->first_row + number;
  const DappleVector *above = dapple_diffuser_get_errors (diffuser, row - 1);
  const DappleVector *two_above = dapple_diffuser_get_errors (diffuser,
                                                              row - 2);
  DappleVector       *errors = dapple_diffuser_get_errors (diffuser, row);
  gfloat from_left = shares.below[2 + get_step (diffuser, row - 1)];
  gfloat from_right = shares.below[2 - get_step (diffuser, row - 1)];
  gint   width = diffuser->width;
  gint   first = get_step (diffuser, row) > 0 ? 0 : width - 1;

  for (gint x = 0; x < width; x++)
    errors[x] = above[x - 1] * from_left + above[x] * shares.below[2] +
                two_above[x] * shares.two_below[2] + above[x + 1] * from_right;

  if (diffuser->is_wide)
    add_outer_shares (diffuser, row);

  return (DappleSweep) {
    .count = width,
    .place = number * band->stride + first,
    .step = get_step (diffuser, row),
    .ahead = { shares.ahead[0], shares.ahead[1] },
    .error = errors + first,
  };
}
