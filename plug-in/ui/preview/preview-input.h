/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Lets the mouse and the keyboard work the preview. */

#pragma once

#include "ui/preview/preview.h"

void dapple_preview_take_input (DapplePreview *preview);
