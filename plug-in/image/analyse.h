/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Analysing all the chosen layers together, so that they share one set of
 * ramps.
 */

#pragma once

#include "image/drawable.h"

/* dapple_plan_analyse(), for the @drawables as @read gives them. */
DapplePlan *dapple_plan_analyse_drawables (DapplePlan    *plan,
                                           GimpDrawable **drawables,
                                           DappleReadFunc read);
