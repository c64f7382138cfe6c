/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a quick look at pictures tells of their kind. */

#pragma once

#include "core/settings.h"

#define DAPPLE_N_TRAIT_COLORS 1024

/* Counts over some rows of each layer. It is a plain value: start it as { 0 }.
 */
typedef struct
{
  gboolean    has_guide;
  gboolean    has_opaque_backdrop;
  DapplePixel corner; /* the colour of three corners, noise apart, or clear */

  gint64 n_visible;
  gint64 n_flat;  /* the same as the pixels to the right and below */
  gint64 n_soft;  /* nearly so */
  gint64 n_edges; /* very unlike one of those */

  gint64 n_small;    /* in layers or cells the size of a game's tile */
  gint64 n_seamless; /* in layers that can be laid side by side */

  /* A figure is what differs from the backdrop. */
  gint64 n_figure;
  gint64 n_boxed; /* in the smallest box round it */
  gint64 n_rim;   /* changes to or from the backdrop */

  DappleColor colors[DAPPLE_N_TRAIT_COLORS]; /* a fair sample */
} DappleTraits;

typedef void (*DapplePixelRowFunc) (gconstpointer layer,
                                    gint          y,
                                    DapplePixel  *row);

/* It reads only so many rows of @layer, however tall that is. */
void dapple_traits_add (DappleTraits      *traits,
                        gint               width,
                        gint               height,
                        DapplePixelRowFunc read,
                        gconstpointer      layer);

/* How many of the colours are filled. */
gint dapple_traits_count_samples (const DappleTraits *traits);

/* Whether there is a flat backdrop that could be a `key-color`. */
gboolean dapple_key_suggest (const DappleTraits *traits, DappleColor *key);

/* What `auto` comes to, by automatic.c. @palette holds the colours that may be
 * used. It is NULL if a machine is to choose them.
 */
DappleMapping dapple_pick_mapping (const DappleTraits   *traits,
                                   const DappleSettings *settings,
                                   const DapplePalette  *palette);
