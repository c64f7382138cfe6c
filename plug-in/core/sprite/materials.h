/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding materials among a sampler's samples. */

#pragma once

#include "core/sprite/ramps.h"
#include "core/sprite/sampler.h"

/* More are hard to keep track of in the dialog. */
#define DAPPLE_USUAL_MAX_MATERIALS 12

/* Some of a sampler's samples. */
typedef GPtrArray DappleSamples;

typedef gboolean (*DappleSampleFilter) (const DappleSample *sample,
                                        gconstpointer       data);

/* With no @sampler there are none, and with no @filter all are taken. */
DappleSamples *dapple_samples_select (const DappleSampler *sampler,
                                      DappleSampleFilter   filter,
                                      gconstpointer        data);

/* Appends the materials of the @samples as far as there is room, with no ramps.
 * @total is the weight of all the samples.
 */
void dapple_ramps_add_materials (DappleRamps         *ramps,
                                 const DappleSamples *samples,
                                 gfloat               total);

/* Sets the material's colours to those of the @samples, which are not none. */
void dapple_sprite_material_fit (DappleSpriteMaterial *material,
                                 const DappleSamples  *samples);

/* How much a sample says about its material's colour. */
static inline gfloat
dapple_sample_get_trust (const DappleSample *sample)
{
  return sample->weight * (sample->is_stray ? 0.1f : 1);
}
