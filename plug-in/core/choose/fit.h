/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How well a palette serves a picture.
 *
 * Without dither, the loss is the mean squared distance in CIELAB from each bin
 * to its nearest colour. With it, each bin gets the mixer's own mix at the
 * default settings, and the loss is the tone error plus a price for the grain,
 * as docs/patterns.md defines them.
 */

#pragma once

#include "core/choose/histogram.h"
#include "core/palette.h"

typedef struct _DapplePaletteFit DapplePaletteFit;

/* @histogram and @palette outlive it. Only dapple_palette_fit_try() may change
 * @palette. */
DapplePaletteFit *dapple_palette_fit_new (const DappleHistogram *histogram,
                                          gboolean               dithers,
                                          DapplePalette         *palette);
void              dapple_palette_fit_free (DapplePaletteFit *fit);

/* Puts @color at the palette's @entry if that lowers the loss, and tells
 * whether it did. If it @is_near the old one, only the bins which used that are
 * asked.
 */
gboolean dapple_palette_fit_try (DapplePaletteFit *fit,
                                 gint              entry,
                                 DappleColor       color,
                                 gboolean          is_near);

/* Asks every bin again, as some may have come to use a colour that moved. */
void dapple_palette_fit_refresh (DapplePaletteFit *fit);

/* Whether the trials have used up their second or so. It goes by a count of
 * their work, so that every machine gets the same palette.
 */
gboolean dapple_palette_fit_is_spent (const DapplePaletteFit *fit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePaletteFit, dapple_palette_fit_free)
