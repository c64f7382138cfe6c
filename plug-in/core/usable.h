/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The palette without the colours of `skip-colors`. */

#pragma once

#include "core/palette.h"

/* Mappers count the usable colours from 0. The skipped ones follow them in both
 * arrays, past `palette.n_colors`, so that a setting can still name one.
 */
typedef struct
{
  DapplePalette palette;
  gint          n_entries;
  guint16 entries[DAPPLE_MAX_COLORS]; /* where each is in the whole palette */
} DappleUsable;

/* Fails if @skip_colors is no hex list, or leaves nothing of @whole. */
gboolean dapple_usable_init (DappleUsable        *usable,
                             const DapplePalette *whole,
                             const gchar         *skip_colors,
                             GError             **error);

/* The number of @color, be it usable or skipped, or -1. */
gint dapple_usable_find (const DappleUsable *usable, DappleColor color);

/* Turns numbers into entries of the whole palette, in place. */
void dapple_usable_to_entries (const DappleUsable *usable,
                               guint16            *numbers,
                               gint                count);
