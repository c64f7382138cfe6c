/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Deciding for all the chosen layers together, so that they stay alike. */

#pragma once

#include "core/job.h"
#include "image/drawable.h"

/* dapple_job_decide(), for the @drawables as @read gives them. */
DappleJob *dapple_job_decide_for_drawables (DappleJob     *job,
                                            GimpDrawable **drawables,
                                            DappleReadFunc read);
