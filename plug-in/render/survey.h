/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Showing layers to a plan that analyses them. */

#pragma once

#include "render/render.h"

/* Adds the pixels that the source's selection covers, a strip at a time. */
void dapple_survey_add_source (DappleSurvey       *survey,
                               const DappleSource *source);

/* dapple_plan_analyse() for one source. */
DapplePlan *dapple_plan_analyse_source (DapplePlan         *plan,
                                        const DappleSource *source);
