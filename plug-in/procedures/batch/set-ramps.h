/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The ramps that are mended in a batch's dialog, which are kept in `rules`. */

#pragma once

#include "procedures/batch/folder.h"
#include "ui/model/model.h"

/* Makes @text the ramps of a @set of the @folder, which is arranged by @rules.
 */
void dapple_set_ramps_keep (DappleModel        *model,
                            const DappleRules  *rules,
                            const DappleFolder *folder,
                            guint               set,
                            const gchar        *text);

/* Carries the ramps of the @rules over to the model's palette, as the model
 * does with its own, and returns whether `rules` has changed. @memories start
 * empty.
 */
gboolean    dapple_set_ramps_follow (DappleModel        *model,
                                     const DappleRules  *rules,
                                     const DappleFolder *folder,
                                     GHashTable         *memories);
GHashTable *dapple_set_ramps_memories_new (void);
