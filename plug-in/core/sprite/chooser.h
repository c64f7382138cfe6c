/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing the ramps of materials that are known. */

#pragma once

#include "core/sprite/ramps.h"
#include "core/sprite/sampler.h"

typedef struct _DappleChooser DappleChooser;

/* It changes @ramps, which with @palette must outlive it. @sampler may be NULL.
 */
DappleChooser *dapple_chooser_new (DappleRamps         *ramps,
                                   const DappleSampler *sampler,
                                   const DapplePalette *palette);
void           dapple_chooser_free (DappleChooser *chooser);

/* Gives material @number the best ramp beside those that the others have now.
 * Unless it is NULL, @dislikes has an extra cost for each palette entry.
 */
void dapple_chooser_choose (DappleChooser *chooser,
                            gint           number,
                            const gfloat  *dislikes);

/* Chooses for each material that has no ramp. */
void dapple_ramps_choose_missing (DappleRamps         *ramps,
                                  const DappleSampler *sampler,
                                  const DapplePalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleChooser, dapple_chooser_free)
