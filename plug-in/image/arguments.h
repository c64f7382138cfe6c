/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Between a procedure's config and the structs of its tables of arguments. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"
#include "image/call.h"

/* A text is returned, for g_free(). Any other value is a @number. */
gchar *dapple_config_get_value (GimpProcedureConfig  *config,
                                const DappleArgument *row,
                                gdouble              *number);
void   dapple_config_set_value (GimpProcedureConfig  *config,
                                const DappleArgument *row,
                                gdouble               number,
                                const gchar          *text);

/* Free the strings in @values with dapple_arguments_clear(). */
void dapple_arguments_init_from_config (const DappleArgument *table,
                                        gpointer              values,
                                        GimpProcedureConfig  *config);

/* The same for the settings. */
void dapple_settings_init_from_config (DappleSettings      *settings,
                                       GimpProcedureConfig *config);
void dapple_settings_write_to_config (const DappleSettings *settings,
                                      GimpProcedureConfig  *config);

/* And for the size and the machine. With no @config, or one that lacks them,
 * they ask for nothing.
 */
void dapple_job_options_init_from_config (DappleJobOptions    *options,
                                          GimpProcedureConfig *config);
