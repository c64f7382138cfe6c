/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What has been found in a dialog's pictures, kept for as long as it holds. */

#pragma once

#include "core/plan.h"
#include "core/traits.h"
#include "render/render.h"

/* Start it as { 0 }. Each `sources` is an array of DappleSource whose buffers
 * never change.
 */
typedef struct
{
  DappleSampler *survey; /* NULL until `sprite` is used */

  /*< private >*/
  GPtrArray   *surveyed, *looked_at; /* buffers */
  DapplePlan  *question, *answer;
  DappleTraits traits;
} DappleFindings;

/* With no @sources, those of the last call. */
const DappleTraits *dapple_findings_get_traits (DappleFindings *findings,
                                                const GArray   *sources);

const DappleSampler *dapple_findings_get_survey (DappleFindings       *findings,
                                                 const DappleSettings *settings,
                                                 const GArray         *sources);

/* As dapple_plan_analyse(), with that survey. */
DapplePlan *dapple_findings_analyse (DappleFindings *findings,
                                     DapplePlan     *plan,
                                     const GArray   *sources);

void dapple_findings_clear (DappleFindings *findings);
