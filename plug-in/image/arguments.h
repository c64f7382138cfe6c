/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Tables of arguments as GIMP's procedures and their configs have them. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"

/* Adds the rows of these tables, which end with NULL: all those of the first
 * revision in the tables' order, then those of the next.
 */
void dapple_procedure_add_arguments (GimpProcedure *procedure,
                                     ...) G_GNUC_NULL_TERMINATED;

/* Adds one row, whatever its revision. */
void dapple_procedure_add_argument (GimpProcedure        *procedure,
                                    const DappleArgument *argument);

/* Adds the rows of a table for the dialog alone. */
void dapple_procedure_add_dialog_arguments (GimpProcedure        *procedure,
                                            const DappleArgument *table);

/* Free the strings in @values with dapple_arguments_clear(). */
void dapple_arguments_init_from_config (const DappleArgument *table,
                                        gpointer              values,
                                        GimpProcedureConfig  *config);
void dapple_arguments_write_to_config (const DappleArgument *table,
                                       gconstpointer         values,
                                       GimpProcedureConfig  *config);

/* The same for the settings. */
void dapple_settings_init_from_config (DappleSettings      *settings,
                                       GimpProcedureConfig *config);
void dapple_settings_write_to_config (const DappleSettings *settings,
                                      GimpProcedureConfig  *config);

/* And for the size and the machine. */
void dapple_job_options_init_from_config (DappleJobOptions    *options,
                                          GimpProcedureConfig *config);
