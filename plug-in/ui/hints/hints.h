/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The hints that every dialog gives about its picture and settings. */

#pragma once

#include "ui/dialog.h"

void dapple_hints_add (DappleDialog *dialog);
