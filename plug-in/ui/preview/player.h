/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* Steps through the frames, and plays them or else a sheet's cells. It is
 * hidden while there is nothing to play.
 */

#pragma once

#include "ui/preview/preview.h"

GtkWidget *dapple_player_new (DappleModel *model, DapplePreview *preview);
