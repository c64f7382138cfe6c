/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Running a machine, and asking the checker about the result. */

#pragma once

#include "checker.h"
#include "job-kit.h"

#define GREYS "000000 555555 aaaaaa ffffff"

/* The first layer's. */
const DappleTiled *outcome_get_tiled (const DappleOutcome *outcome);
gint outcome_get_index (const DappleOutcome *outcome, gint x, gint y);

void outcome_assert_obeys (const DappleOutcome *outcome, const Rules *rules);

/* With the machine's own rules, and more @words as a job takes them. */
DappleOutcome *machine_run (const gchar   *name,
                            const gchar   *palette,
                            const gchar   *words,
                            const Picture *picture);

/* Slopes that wrap round, with noise and perhaps with holes. */
void picture_paint (Picture *picture, GRand *rand, gboolean with_holes);

/* Upright stripes 2 pixels wide, in each of the hex @colors in turn. */
Picture picture_new_stripes (const gchar *colors, gint width, gint height);
