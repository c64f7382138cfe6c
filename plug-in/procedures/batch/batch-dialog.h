/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The settings' dialog, with a page for a batch's files. */

#pragma once

#include "ui/dialog.h"

DappleDialog *dapple_batch_dialog_new (GimpProcedureConfig *config);
