/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Takes the samples that `sprite` works from. They depend on neither the
 * palette, the tone adjustments nor the order of the layers.
 */

#pragma once

#include "core/settings.h"
#include "core/view.h"

typedef struct _DappleSampler DappleSampler;
typedef struct _DappleSamples DappleSamples; /* see samples.h */

/* It sees the pixels as blocks of `pixel-size`. */
DappleSampler *dapple_sampler_new (const DappleSettings *settings);
DappleSampler *dapple_sampler_ref (DappleSampler *sampler);
void           dapple_sampler_unref (DappleSampler *sampler);

/* Whether a sampler made with @settings would be the same. */
gboolean dapple_sampler_suits (const DappleSampler  *sampler,
                               const DappleSettings *settings);

/* Adds a whole layer. @guide may be NULL, or empty. */
void dapple_sampler_add (DappleSampler    *sampler,
                         const DappleView *layer,
                         const DappleView *guide);

/* The same for a layer too large to hold: each @strip is as wide as the layer
 * and lies right below the last, and all but the last are a multiple of
 * the block size high.
 */
void dapple_sampler_begin_layer (DappleSampler *sampler, DappleRect bounds);
void dapple_sampler_add_strip (DappleSampler    *sampler,
                               const DappleView *strip,
                               const DappleView *selection,
                               const DappleView *guide);
void dapple_sampler_end_layer (DappleSampler *sampler);
gint dapple_sampler_get_block_size (const DappleSampler *sampler);

/* Nothing may be added after this, which is safe from any thread. The @sampler
 * must outlive the samples. If it is NULL, there are none.
 */
DappleSamples dapple_sampler_get_samples (const DappleSampler *sampler);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleSampler, dapple_sampler_unref)
