/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A procedure's arguments as GIMP publishes them, and as they really are.
 *
 * GIMP tells a plug-in neither which arguments were passed nor that a choice
 * was misspelt. So a choice is published as a text, and every default as a
 * value that nobody passes, though a boolean has none. That config is the
 * "call". The rest of Dapple sees only a config with the true types, ranges and
 * defaults.
 */

#pragma once

#include <libgimp/gimp.h>

#include "core/argument.h"

/* Adds the rows of these tables, which end with NULL: all those of the first
 * revision in the tables' order, then those of the next.
 */
void dapple_procedure_add_arguments (GimpProcedure               *procedure,
                                     const DappleArgument *const *tables);

/* Adds one row, whatever its revision. */
void dapple_procedure_add_argument (GimpProcedure        *procedure,
                                    const DappleArgument *argument);

/* NULL if the config's procedure has no such row. */
const DappleArgument *dapple_config_find_argument (GimpProcedureConfig *config,
                                                   const gchar         *name);

/* With the arguments of the @call, at their defaults. */
GimpProcedureConfig *dapple_config_new (GimpProcedureConfig *call);

/* The type of a GimpConfig for a @table that is no procedure's. Call it once
 * for a @name. */
GType dapple_config_type_register (const gchar          *name,
                                   const DappleArgument *table);

/* Sets what was passed, and fails on what is out of range or no choice. Among
 * the last values, which their user cannot mend, that is passed over.
 */
gboolean dapple_config_take_call (GimpProcedureConfig *config,
                                  GimpProcedureConfig *call,
                                  GimpRunMode          run_mode,
                                  GError             **error);

/* GIMP saves the @call as the last values. */
void dapple_config_remember (GimpProcedureConfig *config,
                             GimpProcedureConfig *call);

/* For g_free(). It is never NULL, as GIMP's empty strings may be. */
gchar *dapple_config_get_text (gpointer config, const gchar *name);
