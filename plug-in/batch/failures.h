/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The one error that tells of all the inputs that failed. */

#pragma once

#include "batch/item.h"

gboolean
dapple_items_check (const DappleItem *items, guint count, GError **error);
