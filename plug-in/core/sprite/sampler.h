/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What `sprite` learns from pictures: a sample of their pixels, each with some
 * of its neighbours. It does not depend on the palette, so one sampler serves
 * many.
 */

#pragma once

#include "core/settings.h"
#include "core/view.h"

/* Of these neighbours, the first two touch the pixel. */
#define DAPPLE_N_NEIGHBORS 6
#define DAPPLE_N_TOUCHING  2

typedef struct
{
  DappleVector shade;
  DappleVector neighbors[DAPPLE_N_NEIGHBORS]; /* all zeros where none shows */
  DappleColor  color;

  /* Its colour may be an accident: a mix on an edge, or like no neighbour. */
  guint8 is_blend;
  guint8 is_stray;

  gfloat  weight;
  guint32 lot; /* the higher it is, the sooner the sample is dropped */
} DappleSample;

typedef struct _DappleSampler DappleSampler;

/* It sees the pixels as blocks of `pixel-size`, with their tones adjusted. */
DappleSampler *dapple_sampler_new (const DappleSettings *settings);
DappleSampler *dapple_sampler_ref (DappleSampler *sampler);
void           dapple_sampler_unref (DappleSampler *sampler);

/* Whether a sampler made with @settings would be the same. */
gboolean dapple_sampler_suits (const DappleSampler  *sampler,
                               const DappleSettings *settings);

/* Adds a whole layer. @selection may be NULL, or empty. */
void dapple_sampler_add (DappleSampler    *sampler,
                         const DappleView *layer,
                         const DappleView *selection);

/* The same for a layer too large to hold: each @strip is as wide as the layer
 * and lies right below the last, and all but the last are a multiple of
 * the block size high.
 */
void dapple_sampler_add_strip (DappleSampler    *sampler,
                               const DappleView *strip,
                               const DappleView *selection,
                               const DappleView *guide);
void dapple_sampler_end_layer (DappleSampler *sampler);
gint dapple_sampler_get_block_size (const DappleSampler *sampler);

const DappleSample *dapple_sampler_get_samples (const DappleSampler *sampler,
                                                gint                *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleSampler, dapple_sampler_unref)
