/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Surveys of GEGL buffers, which are read a strip at a time. */

#pragma once

#include "core/survey.h"
#include "render/render.h"

/* It keeps references to the buffers. Only selected pixels are sampled. */
DappleSurvey *dapple_survey_new_for_sources (const DappleSource *sources,
                                             gint                n_sources);

/* For a DappleShowFunc. */
void dapple_survey_add_source (DappleSurvey       *survey,
                               const DappleSource *source);
