/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/pattern/diffusion.h"

/* The row being dithered, and the two above it. */
#define N_ROWS 3

static const DappleDiffusionKernel kernels[] = {
  { DAPPLE_PATTERN_FLOYD_STEINBERG, TRUE, 16, { { 7, 0 }, { 3, 5, 1 }, 0 } },
  { DAPPLE_PATTERN_ATKINSON, FALSE, 8, { { 1, 1 }, { 1, 1, 1 }, 1 } },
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
  return sizeof (DappleDiffuser) + sizeof (DappleVector) * N_ROWS * (width + 2);
}

DappleDiffuser *
dapple_diffuser_new (const DappleDiffusionKernel *kernel,
                     gfloat                       strength,
                     gint                         width)
{
  DappleDiffuser     *diffuser = g_malloc0 (count_bytes (width));
  const DappleShares *shares = &kernel->shares;
  gfloat              scale = strength / kernel->divisor;

  diffuser->serpentine = kernel->serpentine;
  diffuser->width = width;
  diffuser->shares = (DappleShares) {
    { scale * shares->ahead[0], scale * shares->ahead[1] },
    { scale * shares->below[0], scale * shares->below[1],
      scale * shares->below[2] },
    scale * shares->two_below,
  };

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
         (gsize) dapple_wrap (row, N_ROWS) * (diffuser->width + 2) + 1;
}

static gint
get_step (const DappleDiffuser *diffuser, gint row)
{
  return diffuser->serpentine && row % 2 ? -1 : 1;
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
  gfloat from_left = shares.below[1 + get_step (diffuser, row - 1)];
  gfloat from_right = shares.below[1 - get_step (diffuser, row - 1)];
  gint   width = diffuser->width;
  gint   first = get_step (diffuser, row) > 0 ? 0 : width - 1;

  for (gint x = 0; x < width; x++)
    errors[x] = above[x - 1] * from_left + above[x] * shares.below[1] +
                two_above[x] * shares.two_below + above[x + 1] * from_right;

  return (DappleSweep) {
    .count = width,
    .place = number * band->stride + first,
    .step = get_step (diffuser, row),
    .ahead = { shares.ahead[0], shares.ahead[1] },
    .error = errors + first,
  };
}
