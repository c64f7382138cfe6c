/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Improving a palette by how well it serves a picture.
 *
 * Without dither, the loss is the mean squared distance in CIELAB from each bin
 * to its nearest colour. With it, each bin gets the mixer's own mix at the
 * default settings, and the loss is the tone error plus a price for the grain,
 * as docs/patterns.md defines them.
 */

#pragma once

#include "core/choose/histogram.h"
#include "core/palette.h"

/* Both leave the first @n_kept colours alone. They stop after a second or so,
 * by a count of their work, so that every machine gets the same palette.
 */

/* A compass search for colours that dither well. */
void dapple_palette_search (DapplePalette         *palette,
                            gint                   n_kept,
                            const DappleHistogram *histogram);

/* Swaps colours for others of those that are on @offer. */
void dapple_palette_swap (DapplePalette         *palette,
                          gint                   n_kept,
                          const DappleHistogram *histogram,
                          const DapplePalette   *offer,
                          gboolean               dithers);
