/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which files of a batch share their mapping, ramps and sub-palettes.
 *
 * Frames are linked to the next by number, pictures by their colours, and tiles
 * by their sides and flat colours. A set is what links hold together. No link
 * depends on a third file or on any order, so a file that comes or goes changes
 * no set but its own.
 */

#pragma once

#include "batch/inputs.h"

/* Of DappleInput, in an order that goes by their pixels. */
typedef GPtrArray DappleSet;

/* Gives it what the @rules say of it, over the batch's own settings. */
void dapple_input_take_rules (DappleInput       *input,
                              const DappleRules *rules,
                              DappleTogether     together,
                              gboolean           has_machine);

/* Returns each DappleSet of the @inputs, in the order of their first. */
GPtrArray *dapple_sets_find (const GPtrArray *inputs);

/* Puts it in the order of its pixels. */
void dapple_set_sort (DappleSet *set);

/* Those that a survey is shown: all, or as many as are quickly read, with every
 * colour among them.
 */
DappleSet *dapple_set_pick_surveyed (const DappleSet *set);

/* A short glob that matches the @set and no other of all the @inputs. */
gchar *dapple_set_make_glob (const DappleSet *set, const GPtrArray *inputs);
