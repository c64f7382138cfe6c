/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How a job makes pictures obey a machine.
 *
 * It first decides the purpose, the mapping, the ramps and the sub-palettes.
 * All are arguments, so they can be shown, edited and stored. Then it converts.
 * conversion.h lists the steps of both.
 */

#pragma once

#include "core/stop.h"
#include "core/survey.h"
#include "core/tiles/tiled.h"

typedef struct
{
  /* Copies of what was asked for, which are changed to what is decided. */
  DappleSettings       *settings;
  DappleMachineOptions *options;

  const DappleResources *resources;
  const GPtrArray       *pictures; /* DapplePrepared, all of one purpose */
  DappleSurvey          *survey;   /* of those, and perhaps of more */
  const DappleStop      *stop;
} DappleDecision;

/* Unless the pictures are finished art, `auto` becomes @mapping. Fails if the
 * settings do not suit their purpose.
 */
gboolean dapple_machine_decide (const DappleDecision *decision,
                                DappleMapping         mapping,
                                GError              **error);

/* Whether the pictures are finished art, which is all that this decides. Then
 * @is_indexed tells whether their own colormap is in the machine's order.
 */
gboolean dapple_machine_decide_art (const DappleDecision *decision,
                                    gboolean             *is_indexed);

/* Returns a DappleTiled for each layer of the DapplePrepared @pictures, and may
 * add to their warnings. Equal tiles stay equal. The tile limit is for all of
 * them if they @share_tiles, and otherwise for each layer.
 *
 * Once @stop is set, this soon returns NULL with no error.
 */
GPtrArray *dapple_tiled_convert (const DappleSetup *setup,
                                 const GPtrArray   *pictures,
                                 gboolean           share_tiles,
                                 const DappleStop  *stop,
                                 GError           **error);

/* Whether the @pictures would come through colour for colour. */
gboolean dapple_tiled_keeps_colors (const DappleSetup *setup,
                                    const GPtrArray   *pictures);
