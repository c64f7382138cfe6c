/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which IDs a material map holds, for the dialog to list. */

#pragma once

#include <gegl.h>

#include "scene/ids.h"

typedef struct
{
  DappleIds ids;
  DappleId  id;    /* the one of them to call it by */
  guint64   count; /* of pixels */
} DappleFoundId;

/* The commonest IDs in a material map, up to the limit for materials, as an
 * array of DappleFoundId in the order of their IDs.
 */
GArray *dapple_find_ids (GeglBuffer *map);
