/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What plug-in-dapple shares with plug-in-dapple-new-image. */

#pragma once

#include "image/drawable.h"
#include "procedures/procedure.h"

/* The config has the settings, the size and the machine. Unless the run is
 * non-interactive, the image gets a window.
 */
GimpImage *dapple_make_new_image (const DappleCall *call,
                                  DappleReadFunc    read,
                                  GError          **error);
