/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* A procedure's config, as a dialog sees it. */

#pragma once

#include <libgimp/gimp.h>

#include "core/palette.h"

gboolean dapple_config_is_default (GObject *config, GParamSpec *pspec);

/* Gives a text argument these @colors as a hex list. */
void dapple_config_set_colors (GimpProcedureConfig *config,
                               const gchar         *name,
                               const DapplePalette *colors);

/* Whether it has the argument `output`, with that @name as its value. */
gboolean dapple_config_has_output (GimpProcedureConfig *config,
                                   const gchar         *name);

/* @message with the label of each argument and choice in place of its quoted
 * name for scripts. A name that the user may have typed stays.
 */
gchar *dapple_config_reword (GObject       *config,
                             GimpDrawable **drawables,
                             const gchar   *message);
