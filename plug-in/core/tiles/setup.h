/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Settings and a machine's options, checked and made ready. */

#pragma once

#include "core/plan.h"
#include "core/tiles/legal.h"
#include "core/tiles/options.h"

typedef struct
{
  DappleColor colors[DAPPLE_MAX_SLOTS];
  gint        n_locked; /* the first slots, which were given */

  /* The same as the art spells them, which may not be as the machine does. */
  DappleColor spellings[DAPPLE_MAX_SLOTS];
} DappleSubPalette;

/* It never changes, and is safe from any thread. */
typedef struct
{
  DappleMachine     machine; /* with the tile limit that was asked for */
  DappleLegalColors legal;
  DappleSubPalette  locks[DAPPLE_MAX_SUB_PALETTES];
  GArray           *spared; /* of DappleRect */

  gboolean    is_sprite;
  gboolean    has_veils; /* soft alpha becomes dots */
  gboolean    has_key;   /* transparency shows as this colour */
  DappleColor key;

  /* For a monochrome machine: the lightest first, with no key. */
  DapplePalette shades;
  gboolean      skips_shades; /* the artist does, and not just a sprite */

  /* Suited to the machine. One that chooses its colours has no use for the
   * palette, and gets those that the settings name in its place.
   */
  DappleSettings  settings;
  DappleResources resources;
  DapplePlan     *plan;
} DappleSetup;

/* The custom pattern of the @resources must outlive the setup. */
DappleSetup *dapple_setup_new (const DappleMachineOptions *options,
                               const DappleSettings       *settings,
                               const DappleResources      *resources,
                               GError                    **error);
void         dapple_setup_free (DappleSetup *setup);

/* With no palette, `dark` is black and `light` white. */
DappleColor dapple_settings_get_outline_color (const DappleSettings *settings);

/* Adds the colours of `ramps`, the outline and the background to @colors. */
void dapple_settings_list_colors (const DappleSettings *settings,
                                  DapplePalette        *colors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleSetup, dapple_setup_free)
