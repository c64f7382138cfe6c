/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Ward's method, for the bins of a picture. */

#pragma once

#include "core/sprite/samples.h"

#define DAPPLE_MAX_CLUSTERS 96

/* Merges the @chosen bins into a few dozen clusters of like shades, and returns
 * how many. In @numbers, each of those bins gets its cluster's, and any other
 * that count.
 */
gint dapple_bins_cluster (const DappleSamples *samples,
                          const DappleBins    *chosen,
                          guint8              *numbers);
