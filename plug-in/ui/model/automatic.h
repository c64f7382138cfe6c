/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a dialog remembers of its automatic choices from one time to the next.
 */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"

/* For dapple_procedure_add_arguments(). */
extern const DappleArgument dapple_automatic_arguments[];

/* If the mapping is `auto`, names the one that was @shown, so that Repeat keeps
 * to it. The next dialog makes it `auto` again.
 */
void dapple_config_pin_mapping (GimpProcedureConfig *config,
                                DappleMapping        shown);
void dapple_config_unpin_mapping (GimpProcedureConfig *config);

/* For @settings that come from an effect: makes the mapping `auto` if that
 * would pick it for the @survey, and otherwise names it. The pixels stay as
 * they are.
 */
void dapple_config_open_effect (GimpProcedureConfig   *config,
                                const DappleSettings  *settings,
                                const DappleResources *resources,
                                DappleSurvey          *survey);

/* Notes whether the ramps are now for a selection, and returns whether those of
 * last time would spoil the pictures of the @survey. With none, it only notes.
 */
gboolean dapple_config_renew_ramps (GimpProcedureConfig  *config,
                                    const DappleSettings *settings,
                                    DappleSurvey         *survey,
                                    gboolean              has_selection);
