/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* Between looks and a procedure's config. */

#pragma once

#include <libgimp/gimp.h>

#include "core/resources.h"
#include "lookup/look.h"

/* The `look` argument, for dapple_procedure_add_arguments(). */
extern const DappleArgument dapple_look_arguments[];

/* The config that a procedure works with: the defaults, then the look that
 * `look` names, then what the @call passed. It warns of what the procedure
 * cannot take of the look.
 */
GimpProcedureConfig *dapple_config_new_for_call (GimpProcedureConfig *call,
                                                 GimpRunMode          run_mode,
                                                 GError             **error);

/* The palette, and whatever is off its default. Colours and patterns are spelt
 * out from the @resources, unless that is NULL, so that the look needs no other
 * file.
 */
DappleLook *dapple_look_new_from_config (GimpProcedureConfig   *config,
                                         const DappleResources *resources);

/* Gives the argument of @row the look's value, or else its default. Nothing
 * happens if the procedure lacks it.
 */
void dapple_config_set_from_look (GimpProcedureConfig  *config,
                                  const DappleArgument *row,
                                  const DappleLook     *look);

/* Says which of the look's values the procedure has no use for, or is NULL. */
gchar *dapple_look_describe_unused (const DappleLook    *look,
                                    GimpProcedureConfig *config,
                                    GimpRunMode          run_mode);
