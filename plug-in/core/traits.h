/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What kind of picture this is, and so which mapping suits it and a palette.
 * The dialog goes by this until the artist chooses. Scripts never do.
 */

#pragma once

#include "core/palette.h"
#include "core/settings.h"

#define DAPPLE_N_TRAIT_COLORS 1024

/* Counts over some rows of each layer. It is a plain value: start it as { 0 }.
 */
typedef struct
{
  gboolean has_guide;

  /*< private >*/
  gint64 n_visible;
  gint64 n_flat;  /* the same as the pixels to the right and below */
  gint64 n_edges; /* very unlike one of those */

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

/* `sprite`, `ramp` or `color`. @palette holds the colours that may be used. */
DappleMapping dapple_traits_pick_mapping (const DappleTraits  *traits,
                                          const DapplePalette *palette);
