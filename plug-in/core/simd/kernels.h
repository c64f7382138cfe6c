/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The inner loops, as a table that each instruction set fills with its own.
 * Every version gives exactly the result of the plain one.
 */

#pragma once

#include "core/mapper.h"
#include "core/mix/lattice.h"
#include "core/ramp/rule.h"
#include "core/simd/adjustment.h"
#include "core/sprite/planes.h"

#define DAPPLE_LANES 8

/* See core/ramp/ramp.c. */
typedef struct
{
  gint     width; /* a multiple of the pattern's, and at least DAPPLE_LANES */
  gint     height;
  gint     n_cuts;
  gboolean has_exact;
  gint16   red, green, blue; /* the weights in a tone */
  guint32  colors[DAPPLE_LANES];
  DappleExactTable exact;

  /* The last tone before each cut, by row, cut and column. Rows run on for
   * DAPPLE_LANES columns, so that a vector can be loaded from any of them.
   */
  gint32 tones[];
} DappleCuts;

static inline const gint32 *
dapple_cuts_get_row (const DappleCuts *cuts, gint row)
{
  return cuts->tones +
         (gsize) row * cuts->n_cuts * (cuts->width + DAPPLE_LANES);
}

/* A lattice, and the palette in the forms that kernels need. */
typedef struct
{
  DappleLattice           *lattice;
  const DappleExactColors *exact;
  gint             n_exact_tables; /* -1 if the exact colours do not fit */
  DappleExactTable exact_tables[8];
  gint             n_colors;
  gfloat           cut; /* the `threshold` setting */
  guint32          words[DAPPLE_MAX_COLORS];
  DappleVector     points[DAPPLE_MAX_COLORS]; /* where errors are measured */
} DappleMixTables;

typedef struct
{
  const gchar *name;

  /* Dithers RGBA8 pixels from the given column and row of @cuts on, keeping
   * alpha. */
  void (*ramp) (const DappleCuts *cuts,
                gint              column,
                gint              row,
                const guint8     *source,
                gint              count,
                guint8           *dest);

  /* Ordered dithering with the lattice's mixes. */
  void (*mix) (DappleLattice     *lattice,
               const DapplePixel *pixels,
               const guint16     *thresholds,
               gint               count,
               guint16           *indices);

  /* Error diffusion among the colours of each pixel's mix. */
  void (*diffuse) (const DappleMixTables *tables, const DappleBand *band);

  /* mix() with its reading, exact colours and writing in one loop. */
  void (*mix_rgba8) (const DappleMixTables *tables,
                     const guint16         *thresholds,
                     const guint8          *source,
                     gint                   count,
                     guint8                *dest);

  DappleAdjustFunc adjust;

  /* Ordered dithering by a ramp's rule, for any pixels and thresholds. */
  void (*rule) (const DappleRule  *rule,
                const DapplePixel *pixels,
                const guint16     *thresholds,
                gint               count,
                guint16           *indices);

  DappleSpriteKernels sprite;
} DappleKernels;

void dapple_rule_plain (const DappleRule  *rule,
                        const DapplePixel *pixels,
                        const guint16     *thresholds,
                        gint               count,
                        guint16           *indices);
void dapple_diffuse_plain (const DappleMixTables *tables,
                           const DappleBand      *band);
void dapple_diffuse_avx2 (const DappleMixTables *tables,
                          const DappleBand      *band);

extern const DappleKernels dapple_kernels_plain;
extern const DappleKernels dapple_kernels_portable;
extern const DappleKernels dapple_kernels_avx2;

/* The tables that this CPU can run, from plain to fastest, then NULL. */
const DappleKernels *const *dapple_kernels_list (void);

/* The fastest table, or the one that DAPPLE_KERNELS names. */
const DappleKernels *dapple_kernels_choose (void);
