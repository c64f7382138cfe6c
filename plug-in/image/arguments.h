/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Between a procedure's config and the structs of its tables of arguments. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"
#include "image/call.h"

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
