/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading PNG files, still or animated, with no GIMP image and on any thread.
 */

#pragma once

#include "batch/pictures.h"

/* Fails for a damaged file, of which GIMP would open a part without a word. */
DappleOpenFunc dapple_png_read;
