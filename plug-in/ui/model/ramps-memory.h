/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What becomes of the artist's ramps when the palette changes. */

#pragma once

#include "core/sprite/ramps.h"

/* Start it as { 0 }. */
typedef struct
{
  /*< private >*/
  DapplePalette palette; /* the latest, and the text that went with it */
  gchar        *text;
  GHashTable   *texts; /* of the earlier ones, by their hex lists */
} DappleRampsMemory;

/* The `ramps` @text for another @palette of usable colours. Its materials stay.
 * Their ramps are left to be found anew, unless they had some in that palette
 * before, or only one colour differs.
 */
gchar *dapple_ramps_memory_carry (const DappleRampsMemory *memory,
                                  const gchar             *text,
                                  const DapplePalette     *palette);

/* The same for the palette that is now in use, which it notes. A @text that has
 * changed together with the palette is taken to suit it.
 */
gchar *dapple_ramps_memory_follow (DappleRampsMemory   *memory,
                                   const gchar         *text,
                                   const DapplePalette *palette);

void dapple_ramps_memory_clear (DappleRampsMemory *memory);

