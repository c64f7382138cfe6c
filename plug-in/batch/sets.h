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
#include "batch/likeness.h"

typedef struct
{
  const DappleInput *input;
  DappleLikeness    *likeness; /* with none, it stays alone */
  DappleTogether     together;
  const gchar       *kin; /* what its rules say that its set must agree on */
} DappleMember;

/* Of pointers to DappleMember, in an order that goes by their pixels. */
typedef GPtrArray DappleSet;

/* Sets `together` and the kin from the @values of its rules, and the batch's
 * own settings.
 */
void dapple_member_take_rules (DappleMember     *member,
                               const DappleLook *values,
                               DappleTogether    together,
                               gboolean          has_machine);

/* Returns each DappleSet of the @members, in the order of their first. */
GPtrArray *dapple_sets_find (const GPtrArray *members);

/* Puts it in the order of its pixels. */
void dapple_set_sort (DappleSet *set);

/* Those that a survey is shown: all, or as many as are quickly read, with every
 * colour among them.
 */
DappleSet *dapple_set_pick_surveyed (const DappleSet *set);

/* A short glob that matches the @set and no other of all the @members. */
gchar *dapple_set_make_glob (const DappleSet *set, const GPtrArray *members);
