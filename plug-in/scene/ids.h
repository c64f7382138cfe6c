/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The IDs in a material map. */

#pragma once

#include "scene/materials.h"

/* How a map's raw floats are meant. */
typedef struct
{
  gboolean is_linear;
  gfloat   unit; /* the number that 1.0 stands for: 255 in an 8-bit map */
} DappleIdCoding;

/* A grey pixel can be both a number and a colour: 1.0 is also #ffffff. A
 * transparent one is neither.
 */
typedef struct
{
  DappleId number;
  DappleId color;
} DappleIds;

DappleIds dapple_ids_from_pixel (const gfloat *rgba, DappleIdCoding coding);
