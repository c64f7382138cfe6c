/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finished art: flat colours that the machine can show, however they are
 * spelt. It maps colour for colour.
 */

#pragma once

#include "core/tiles/census.h"

/* Declare it with g_auto(). */
typedef struct
{
  /* NULL, unless the source is art if sub-palettes can be found to hold it. */
  DappleCensus *census;
  DapplePalette legal; /* for each of its bins, the machine's colour */

  gboolean is_flat; /* even if none can, dots would spoil it */
} DappleArt;

void dapple_art_init (DappleArt *art, const DappleConversion *conversion);
void dapple_art_clear (DappleArt *art);

/* Gives the source its legal colours, and brings the @art up to date. */
void dapple_art_respell (DappleArt *art, DappleConversion *conversion);

/* If the sub-palettes hold every area, fills the choices and the tiles. */
gboolean dapple_art_place (const DappleArt *art, DappleConversion *conversion);

/* Looks for sub-palettes that hold every area's colours as they are. If it
 * finds them, it fills the slots that are not locked. Each @attempt may find
 * others.
 */
gboolean dapple_pack_palettes (DappleConversion *conversion,
                               const DappleArt  *art,
                               gint              attempt);

/* Lists the source's colours, unless there are more than the @most. */
gboolean dapple_source_list_colors (const DappleConversion *conversion,
                                    gint                    most,
                                    DapplePalette          *colors);

/* Whether neighbours mostly differ so little that they make a gradient. */
gboolean dapple_source_is_gradient (const DappleConversion *conversion);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleArt, dapple_art_clear)
