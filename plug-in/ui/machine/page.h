/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The dialog's page for old machines. */

#pragma once

#include "ui/dialog.h"

/* The dialog has the size page too, whose painter runs the machine. */
void dapple_machine_page_add (DappleDialog *dialog);
