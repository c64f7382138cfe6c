/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The argument and the result that the palette procedures share. */

#pragma once

#include <libgimp/gimp.h>

#include "core/palette.h"

/* The `palette` setting, without the others. */
void     dapple_procedure_add_palette (GimpProcedure *procedure);
gboolean dapple_config_get_palette (GimpProcedureConfig *config,
                                    DapplePalette       *palette,
                                    GError             **error);

/* A hex list as the return value. */
void            dapple_procedure_add_colors_result (GimpProcedure *procedure);
GimpValueArray *dapple_procedure_return_colors (GimpProcedure       *procedure,
                                                const DapplePalette *palette);
