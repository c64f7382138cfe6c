/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The exact colours of pictures that have few, and which of them touch. */

#pragma once

#include "core/color.h"

#define DAPPLE_MAX_TALLIED 256

typedef struct _DappleColorTally DappleColorTally;

DappleColorTally *dapple_tally_new (void);
void              dapple_tally_free (DappleColorTally *tally);

void dapple_tally_begin_layer (DappleColorTally *tally, gint width);

/* Leaves out clear pixels, and those that @guide paints unless it is NULL.
 * Returns FALSE once there are too many colours, or one between 8-bit levels.
 */
gboolean dapple_tally_add_row (DappleColorTally  *tally,
                               const DapplePixel *pixels,
                               const guint32     *guide);

/* Colours are numbered as they were met. Returns how many there are. */
gint dapple_tally_get_colors (const DappleColorTally *tally,
                              const DappleColor     **colors);

/* The number of @color, or -1. */
gint dapple_tally_find (const DappleColorTally *tally, DappleColor color);

guint64 dapple_tally_count_pixels (const DappleColorTally *tally, gint number);

/* Whether few of its pixels touch each other. */
gboolean dapple_tally_is_scattered (const DappleColorTally *tally, gint number);

/* The sides that pixels of two different colours share. */
guint32 dapple_tally_count_contacts (const DappleColorTally *tally,
                                     gint                    one,
                                     gint                    other);
