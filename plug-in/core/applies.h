/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which arguments make a difference. The dialogs hide the others, scripts are
 * warned of them, and `auto` picks a mapping that honours those that are set.
 */

#pragma once

#include "core/prepare.h"

/* @row is of the settings, the size or the machine. @options may be NULL. */
gboolean dapple_argument_applies (const DappleArgument   *row,
                                  const DappleSettings   *settings,
                                  const DappleJobOptions *options);

/* The mapping that alone honours a setting that is off its default, or `auto`.
 */
DappleMapping dapple_settings_ask_for_mapping (const DappleSettings *settings,
                                               gboolean              has_guide);

/* FALSE if something is set that `sprite` would ignore and both others use. */
gboolean dapple_settings_allow_sprite (const DappleSettings *settings);

/* A line for each that is off its default in vain, or NULL. */
gchar *dapple_list_ignored (const DappleSettings   *settings,
                            const DapplePalette    *palette,
                            const DappleJobOptions *options);
