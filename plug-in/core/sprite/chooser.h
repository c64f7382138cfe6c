/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing the ramps of materials that are known. */

#pragma once

#include "core/sprite/aims.h"

typedef struct
{
  const DappleSampler  *sampler; /* with none, materials go by their colours */
  const DapplePalette  *palette; /* only the colours that may be used */
  const DappleSettings *settings;
} DappleRampsInput;

typedef struct _DappleChooser DappleChooser;

/* It changes @ramps, which with all of the @input must outlive it. */
DappleChooser *dapple_chooser_new (DappleRamps            *ramps,
                                   const DappleRampsInput *input);
void           dapple_chooser_free (DappleChooser *chooser);

/* Gives material @number the best ramp beside those that the others have now.
 * Unless it is NULL, @dislikes has an extra cost for each palette entry.
 */
void dapple_chooser_choose (DappleChooser *chooser,
                            gint           number,
                            const gfloat  *dislikes);

/* From now on, the ramp of material @number goes through the palette's @color.
 */
void
dapple_chooser_recolor (DappleChooser *chooser, gint number, DappleColor color);

/* Chooses for each material that has no ramp. */
void dapple_ramps_choose_missing (DappleRamps            *ramps,
                                  const DappleRampsInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleChooser, dapple_chooser_free)
