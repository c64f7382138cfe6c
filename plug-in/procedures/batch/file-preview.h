/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A batch's files, as the frames of its dialog's preview. */

#pragma once

#include "ui/dialog.h"

void dapple_file_preview_add (DappleDialog *dialog);
