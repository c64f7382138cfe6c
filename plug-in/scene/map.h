/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A renderer's pass in a GEGL buffer, read as the numbers that it holds, and
 * the IDs in a material map.
 */

#pragma once

#include <gegl.h>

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

typedef struct
{
  DappleIds ids;
  DappleId  id;    /* the one of them to call it by */
  guint64   count; /* of pixels */
} DappleFoundId;

/* Part of a row, as four floats for each pixel. Grey fills the first three. */
void
dapple_map_read (GeglBuffer *map, gint x, gint y, gint count, gfloat *rgba);

DappleIdCoding dapple_map_get_id_coding (GeglBuffer *map);
DappleIds dapple_ids_from_pixel (const gfloat *rgba, DappleIdCoding coding);

/* The commonest IDs in a material map, up to the limit for materials, as an
 * array of DappleFoundId in the order of their IDs.
 */
GArray *dapple_find_ids (GeglBuffer *map);
