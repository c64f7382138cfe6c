/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Choosing the ramps of materials that are known. */

#pragma once

#include "core/sprite/aims.h"
#include "core/sprite/input.h"

typedef struct _DappleChooser DappleChooser;

/* It works on a copy of @ramps. The @input must outlive it. */
DappleChooser *dapple_chooser_new (const DappleRamps      *ramps,
                                   const DappleRampsInput *input);
void           dapple_chooser_free (DappleChooser *chooser);

/* From now on, the ramp of material @number goes through the palette's @color.
 */
void
dapple_chooser_recolor (DappleChooser *chooser, gint number, DappleColor color);

/* Gives material @number the best ramp beside those that the others have now.
 * Unless it is NULL, @dislikes has an extra cost for each palette entry.
 */
void dapple_chooser_choose (DappleChooser *chooser,
                            gint           number,
                            const gfloat  *dislikes);

/* Copies the materials that were chosen for to @ramps, with their lines. */
void dapple_chooser_apply (const DappleChooser *chooser, DappleRamps *ramps);

/* Chooses for each material that has no ramp. */
void dapple_ramps_choose_missing (DappleRamps            *ramps,
                                  const DappleRampsInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleChooser, dapple_chooser_free)
