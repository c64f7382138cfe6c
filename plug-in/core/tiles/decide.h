/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a machine's job decides: the purpose, the mapping, the ramps and the
 * sub-palettes. All are arguments, so they can be shown, edited and stored.
 */

#pragma once

#include "core/stop.h"
#include "core/survey.h"
#include "core/tiles/setup.h"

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
