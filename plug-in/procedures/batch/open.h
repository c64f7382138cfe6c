/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Pixels that come from GIMP, for batches and fades. */

#pragma once

#include <libgimp/gimp.h>

#include "batch/pictures.h"

/* Reads any file that GIMP opens. */
DappleOpenFunc dapple_open_with_gimp;
