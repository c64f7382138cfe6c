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

/* A line for each that is off its default in vain, or NULL. */
gchar *dapple_list_ignored (const DappleSettings   *settings,
                            const DappleJobOptions *options);
