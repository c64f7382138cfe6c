/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the steps of one conversion share. Only core/tiles/ includes this. */

#pragma once

#include "core/plan.h"
#include "core/stop.h"
#include "core/tiles/tiled.h"
#include "core/view.h"

typedef struct
{
  const DappleSetup *setup;
  DappleTiled       *tiled;
  DappleTilePixels  *source; /* for each place; neither is owned */
  DappleRect         rect;
  DappleSettings     settings;
  DappleResources    resources;
  DapplePalette      usable; /* `palette` without `skip-colors` */

  /* The picture's colours fitted the machine as they were. */
  gboolean is_art;

  /* Made when first needed, with the slot of each of their entries. */
  DapplePlan *plans[DAPPLE_MAX_SUB_PALETTES];
  guint8      slots[DAPPLE_MAX_COLORS];

  const DappleStop *stop;
} DappleConversion;

/* Once this is TRUE, steps may skip what only makes the result better. */
static inline gboolean
dapple_conversion_is_stopped (const DappleConversion *conversion)
{
  return dapple_stop_is_set (conversion->stop);
}

/* Whether a tile is drawn as a whole, so that no mean of several will do. */
static inline gboolean
dapple_conversion_draws (const DappleConversion *conversion)
{
  return conversion->is_art ||
         (conversion->plans[0] && dapple_plan_has_steps (conversion->plans[0]));
}

/* The first slot that an opaque pixel can have. */
static inline gint
dapple_conversion_get_first_slot (const DappleConversion *conversion)
{
  return conversion->tiled->is_transparent ? 1 : 0;
}

/* The slots of a sub-palette that must stay in their order. */
static inline gint
dapple_conversion_count_fixed_slots (const DappleConversion *conversion,
                                     gint                    number)
{
  return MAX (conversion->tiled->palettes[number].n_locked,
              conversion->tiled->machine.shares_color ||
                  conversion->tiled->is_transparent);
}

const DapplePlan *dapple_conversion_get_plan (DappleConversion *conversion,
                                              gint              number);

/* Dithers a whole picture, each place with the sub-palette that it has. */
void dapple_conversion_dither (DappleConversion       *conversion,
                               const DappleTilePixels *pixels,
                               DappleTile             *tiles);

void dapple_conversion_clear (DappleConversion *conversion);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleConversion, dapple_conversion_clear)
