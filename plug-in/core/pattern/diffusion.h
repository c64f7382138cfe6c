/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Error diffusion: which neighbours get what share of a pixel's error.
 *
 * What an error is, and which colour it leads to, is the mapping's business.
 */

#pragma once

#include "core/color.h"
#include "core/rect.h"
#include "core/settings.h"

/* An index that error diffusion has yet to choose. */
#define DAPPLE_UNDECIDED G_MAXUINT16

/* The most rows in a band. */
#define DAPPLE_BAND_ROWS 8

typedef struct
{
  gfloat ahead[2]; /* the next two pixels */
  gfloat below[5]; /* in the next row, from two behind to two ahead */
  gfloat two_below[5];
} DappleShares;

typedef struct
{
  DapplePatternKind kind;
  gboolean     serpentine; /* whether odd rows should run from right to left */
  gfloat       divisor;
  DappleShares shares;
} DappleDiffusionKernel;

/* The errors of the last rows. Free it with g_free(). */
typedef struct
{
  DappleShares shares;
  gboolean     serpentine;
  gboolean     is_wide; /* it reaches farther below than Atkinson's kernel */
  gint         width;
  DappleVector errors[];
} DappleDiffuser;

/* The next rows for a diffuser. A mapping chooses each index that is
 * DAPPLE_UNDECIDED. The other pixels take no error and pass none on.
 */
typedef struct
{
  DappleDiffuser *diffuser;
  gint            first_row;
  gint            n_rows;
  gsize           stride; /* from one row to the next, in each array */
  DapplePixel    *pixels;
  const guint16  *thresholds;
  guint16        *indices;
} DappleBand;

/* A walk along one row of a band. At each pixel, a mapping adds
 * dapple_sweep_get_error(), chooses, and calls dapple_sweep_advance().
 */
typedef struct
{
  gint          count; /* of the pixels that are left */
  gsize         place; /* in the band's arrays */
  gssize        step;
  gfloat        ahead[2];
  DappleVector  recent[2]; /* the last error, and the one before */
  DappleVector *error;
} DappleSweep;

/* NULL for an ordered pattern. */
const DappleDiffusionKernel *
dapple_diffusion_kernel_find (DapplePatternKind kind);

DappleDiffuser *dapple_diffuser_new (const DappleSettings *settings,
                                     gint                  width);

/* A copy of this many bytes is a diffuser too. */
gsize dapple_diffuser_get_size (const DappleDiffuser *diffuser);

/* It keeps three rows, each with two zeros before and after. */
DappleVector *dapple_diffuser_get_errors (DappleDiffuser *diffuser, gint row);

/* Call it for one row of the band after another, from 0. */
DappleSweep dapple_band_start_sweep (const DappleBand *band, gint number);

static inline DappleVector
dapple_sweep_get_error (const DappleSweep *sweep)
{
  return *sweep->error + sweep->recent[1] * sweep->ahead[1] +
         sweep->recent[0] * sweep->ahead[0];
}

static inline void
dapple_sweep_advance (DappleSweep *sweep, DappleVector error)
{
  *sweep->error = error;
  sweep->recent[1] = sweep->recent[0];
  sweep->recent[0] = error;
  sweep->error += sweep->step;
  sweep->place += sweep->step;
  sweep->count--;
}
