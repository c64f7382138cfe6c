/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What `sprite` has found in a dialog's pictures, kept for as long as it holds.
 */

#pragma once

#include "core/plan.h"
#include "render/render.h"

/* Start it as { 0 }. */
typedef struct
{
  DappleSurvey *survey; /* NULL until `sprite` is used */

  /*< private >*/
  GPtrArray  *buffers; /* those that were surveyed */
  DapplePlan *question, *answer;
} DappleFindings;

/* As dapple_plan_analyse(), with one survey of @sources, an array of
 * DappleSource whose buffers never change.
 */
DapplePlan *dapple_findings_analyse (DappleFindings *findings,
                                     DapplePlan     *plan,
                                     const GArray   *sources);

/* A plan for the same materials in another palette, or NULL. */
DapplePlan *dapple_findings_try_palette (const DappleFindings  *findings,
                                         const DappleSettings  *settings,
                                         const DappleResources *resources);

void dapple_findings_clear (DappleFindings *findings);

gboolean dapple_palettes_agree (const DapplePalette *a, const DapplePalette *b);
