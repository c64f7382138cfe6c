/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a plan is made of, for those who write it out in another form. */

#pragma once

#include "core/adjust.h"
#include "core/mapper.h"
#include "core/plan.h"

/* In the order that a pixel meets them. They belong to the plan. */
typedef struct
{
  const DappleExactColors *exact;
  const DappleAdjustment  *adjustment;
  const DappleMapper      *mapper;
} DapplePlanParts;

DapplePlanParts dapple_plan_get_parts (const DapplePlan *plan);
