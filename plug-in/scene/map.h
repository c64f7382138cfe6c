/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A renderer's pass in a GEGL buffer, read as the numbers that it holds. */

#pragma once

#include <gegl.h>

#include "scene/ids.h"

/* Part of a row, as four floats for each pixel. Grey fills the first three. */
void
dapple_map_read (GeglBuffer *map, gint x, gint y, gint count, gfloat *rgba);

DappleIdCoding dapple_map_get_id_coding (GeglBuffer *map);
